"""An essay's marks as a student reads them: numbered, named and in their context."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from entrelinhas.analysis.essays.corrector.marks import KIND_NAMES
from entrelinhas.queries.essays.marks import StoredMark
from entrelinhas.queries.rows import Rows
from entrelinhas.translation import Message

OTHER = "other"
"""A kind that only teachers give."""
KINDS: dict[str, Message] = {kind.value: name for kind, name in KIND_NAMES.items()} | {
    OTHER: Message("Other error")
}
NOT_CORRECTED = Message(
    "The earlier grader that read this essay did not look for errors. "
    "`entrelinhas models upgrade` marks them."
)
CONTEXT = 32
EMPHASIS = re.compile(r"\*([^*]+)\*")
"""An explanation quotes words between asterisks."""
FROM_A_WORD = re.compile(r"(?<!\S)\S.*", re.DOTALL)


class Correction(NamedTuple):
    number: int
    mark: StoredMark
    name: str
    """Of its kind."""
    before: str
    passage: str
    after: str
    explanation: str | None
    nothing: str
    """What stands for the correction of words that are to be taken out."""

    @property
    def span(self) -> tuple[int, int]:
        return self.mark.start_offset, self.mark.end_offset

    @property
    def change(self) -> str:
        """Such as "obrigassão → obrigação". A sign that comes or goes is shown with the word before it."""
        lead = "" if any(map(str.isalnum, self.passage)) else "".join(re.findall(r"\S+\s*$", self.before))
        old = f"{lead}{self.passage}".strip()
        if self.mark.suggestion is None:
            return old
        return f"{old} → {f'{lead}{self.mark.suggestion}'.strip() or self.nothing}"

    @property
    def context(self) -> str:
        return f"{self.before}[{self.passage}]{self.after}"


def corrections(text: str, marks: Sequence[StoredMark], language: str) -> list[Correction]:
    return [correction(text, mark, language, number) for number, mark in enumerate(marks, 1)]


def correction(text: str, mark: StoredMark, language: str, number: int = 1) -> Correction:
    start, end = mark.start_offset, mark.end_offset
    # Whole words only, of those within reach on each side.
    before = FROM_A_WORD.search(text, max(0, start - CONTEXT), start)
    after = text[end : end + CONTEXT]
    if end + CONTEXT < len(text):
        after = re.sub(r"\s+\S*$", "", after)
    parts = (before[0] if before else "", text[start:end], after)
    lead, passage, rest = (re.sub(r"\s+", " ", part) for part in parts)
    name = KINDS.get(mark.kind, KINDS[OTHER]).translated(language)
    nothing = Message("(take out)").translated(language)
    return Correction(number, mark, name, lead, passage, rest, mark.explained(language), nothing)


def listing(text: str, marks: Sequence[StoredMark], language: str) -> Rows:
    columns = "mark_id kind passage suggestion explanation context start_offset end_offset source"
    rows = [
        (
            mark.mark_id,
            mark.kind,
            text[mark.start_offset : mark.end_offset],
            mark.suggestion,
            each.explanation,
            each.context,
            mark.start_offset,
            mark.end_offset,
            "teacher" if mark.model_id is None else "model",
        )
        for mark, each in zip(marks, corrections(text, marks, language), strict=True)
    ]
    return Rows(columns.split(), rows)
