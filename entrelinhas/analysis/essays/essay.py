"""An essay with its prompt, and the exam's scale."""

from collections.abc import Sequence
from dataclasses import dataclass

COMPETENCES = ("c1", "c2", "c3", "c4", "c5")
STEP = 40
TOP_LEVEL = 200
TOP_TOTAL = TOP_LEVEL * len(COMPETENCES)


@dataclass(frozen=True)
class Prompt:
    title: str
    text: str = ""
    """The instructions and supporting texts; empty for a one-line theme."""


@dataclass(frozen=True, repr=False)
class Essay:
    """Has no repr, so that a student's text cannot reach a log by accident."""

    text: str
    title: str | None
    prompt_title: str
    prompt_text: str
    supporting_text: str
    has_lost_breaks: bool = False
    """No essay of its file has a line break, so the export and not the student made it one block."""
    theme_parts: Sequence[str] | None = None
    """Those that a teacher wrote, if she did."""

    @property
    def prompt(self) -> Prompt:
        return Prompt(self.prompt_title, f"{self.prompt_text}\n{self.supporting_text}".strip())
