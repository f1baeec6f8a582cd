"""One load of essays: where the teacher sends it, and what she has said of each essay."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Origin = Literal["command", "source", "page", "api"]
Action = Literal["skip", "move", "replace", "add", "restore"]
State = Literal["new", "version", "updated", "unchanged", "other_theme", "removed", "skipped"]


class Choice(NamedTuple):
    """A correction made in the preview. An id names what exists, a name what is new, and "" nothing."""

    student: int | str | None = None
    school_class: int | str | None = None
    action: Action | None = None
    """Leave it out, move it here, replace the earlier text or add to it, or undo its removal."""


class Entry(NamedTuple):
    """What became of one document or row."""

    place: str
    state: State
    essay_id: int | None
    written_name: str | None
    opening: str
    left_out: tuple[str, ...]
    """The lines of an answer sheet that are not the essay."""


@dataclass(frozen=True)
class Destination:
    """For the essays that do not say where they belong."""

    class_name: str | None = None
    school: str | None = None
    year: int | None = None
    class_id: int | None = None
    assignment_id: int | None = None


@dataclass
class Upload:
    collection: str
    origin: Origin
    force: bool
    destination: Destination
    moves: bool
    """Whether a stored essay that comes under another theme goes there, with nobody asked."""
    choices: Mapping[str, Choice] | None
    """By place. It is None unless there is a preview, for which each essay's entry is kept."""
    upload_id: int | None = None
    turn: int = 0
    class_ids: list[int] = field(default_factory=list)
    """The chosen class, or those of the chosen assignment."""
