"""An essay as its file gives it, on its way into the tables."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import Any

from entrelinhas.ingest.cleaning import digest
from entrelinhas.ingest.essays.grades import Grade
from entrelinhas.ingest.essays.prompts import Prompt
from entrelinhas.ingest.school.rosters import Doubt
from entrelinhas.ingest.school.students import Student
from entrelinhas.ingest.school.upload import Choice, State

LONGEST_ESSAY = 50_000
NO_CHOICE = Choice()


@dataclass
class SourceEssay:
    place: str
    key: str
    has_id: bool
    text: str
    title: str | None
    prompt: Prompt | None
    grade: Grade | None
    student: Student | None
    class_name: str | None
    school: str | None
    year: int | None
    written_on: date | None
    metadata: dict[str, Any]
    interpreted: tuple[str, ...]
    """The columns of `metadata` that the class and the date were read from."""
    left_out: tuple[str, ...]
    path: str | None = None
    """A document's, within its upload."""
    doubt: Doubt | None = None
    why_it_waits: str = ""
    has_default_prompt: bool = False
    is_repeat: bool = False
    """The file has already given this essay, and here gives another grader's marks."""

    # What the teacher and the tables say of it.
    choice: Choice = NO_CHOICE
    corrected: list[str] = field(default_factory=list)
    corrected_text: str | None = None
    was_removed: bool = False
    listed_name: str | None = None
    """The name on the roster for which its own was taken."""
    student_id: int | None = None
    class_id: int | None = None
    prompt_id: int | None = None
    assignment_id: int | None = None
    previous_id: int | None = None
    essay_id: int | None = None
    state: State | None = None

    def __post_init__(self) -> None:
        self.written_name = self.student.name if self.student else self.doubt and self.doubt.written_name

    @cached_property
    def sha256(self) -> str:
        return digest(self.title, self.text)

    @property
    def is_stored(self) -> bool:
        return self.state in ("new", "version", "updated", "unchanged")

    def choose(self, choices: Mapping[str, Choice] | None) -> None:
        self.choice = choice = (choices or {}).get(self.place, NO_CHOICE)
        given = {"class": choice.school_class, "student": choice.student}
        self.corrected = [name for name, value in given.items() if value is not None]
