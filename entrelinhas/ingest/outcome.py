"""What loading some files did."""

from dataclasses import dataclass, field

from entrelinhas.errors import InputError, UnavailableError
from entrelinhas.ingest.school.upload import Entry

COUNTS = ("added", "updated", "unchanged", "removed")


@dataclass
class Outcome:
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    removed: int = 0
    """Left out, because they had been removed."""
    editions: int = 0
    """Books that were not counted again, being other editions of stored ones."""
    problems: list[str] = field(default_factory=list)
    ids: list[int] = field(default_factory=list)
    """Of everything that the files hold, new or not."""
    is_worth_retrying: bool = False
    notes: list[str] = field(default_factory=list)
    """What the user should know, though nothing failed."""
    held: int = 0
    """Essays that came under another theme, and were left under their own."""
    entries: list[Entry] = field(default_factory=list)
    """One for each essay, where there is a preview."""

    def include(self, other: "Outcome") -> None:
        for name in (*COUNTS, "held", "editions"):
            setattr(self, name, getattr(self, name) + getattr(other, name))
        for name in ("problems", "ids", "notes", "entries"):
            getattr(self, name).extend(getattr(other, name))

    def fail(self, error: InputError) -> None:
        self.problems.append(str(error))
        self.is_worth_retrying |= isinstance(error, UnavailableError)
