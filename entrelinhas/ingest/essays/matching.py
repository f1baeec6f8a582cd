"""Decides whether an essay in a file is one already stored, a new version of one, or new."""

import math
from itertools import pairwise

from entrelinhas.ingest.cleaning import fold
from entrelinhas.ingest.essays.source_essay import SourceEssay
from entrelinhas.ingest.essays.stored_essay import StoredEssay
from entrelinhas.ingest.values import agree


class Matcher:
    """Each stored essay stands for one of the file's at most."""

    def __init__(self) -> None:
        self.is_copy = False
        self.first_new_id: float = math.inf
        self._taken: set[int] = set()

    def match(
        self, essay: SourceEssay, stored: list[StoredEssay], twins: list[StoredEssay], any_theme: bool = False
    ) -> StoredEssay | None:
        """The stored essay that this one is: in this file, or in a file that this one is a copy of."""
        same = [row for row in stored if row.sha256 == essay.sha256]
        # Blank essays are all alike, so they say nothing about where a file came from.
        copies = [row for row in twins if is_twin(essay, row) and (essay.text or self.is_copy)]
        for row in same or ([] if stored else copies):
            fits = row.is_current if any_theme else agree(row.prompt_id, essay.prompt_id)
            if fits and self._take(row):
                return row
        return None

    def match_renumbered(
        self, essay: SourceEssay, same_text: list[StoredEssay], any_author: bool
    ) -> StoredEssay | None:
        """This file's essay with the same text, whose key has changed with its row, sheet or student."""
        for row in same_text if essay.text else ():
            is_same_task = agree(row.prompt_id, essay.prompt_id) or "theme" in row.corrected
            if is_same_task and (any_author or may_be_renamed(essay, row)) and self._take(row):
                return row
        return None

    def earlier_version(self, essay: SourceEssay, stored: list[StoredEssay]) -> StoredEssay | None:
        """A new text is a correction. With another prompt or student, the file was reused."""
        for row in stored:
            # With no prompt to tell by, only the wording shows that this is not next week's essay.
            is_unsure = "theme" in row.corrected or (essay.prompt_id is None and row.prompt_id is not None)
            is_same_task = (
                resembles(essay.text, row.text) if is_unsure else agree(row.prompt_id, essay.prompt_id)
            )
            if is_same_task and _has_same_author(essay, row) and self._take(row):
                return row
        return None

    def match_rewritten(self, essay: SourceEssay, left: list[StoredEssay]) -> StoredEssay | None:
        """In a table without ids, the row that has left the file, and of which this is a retouched text."""
        for row in left if essay.student and not essay.has_id else ():
            is_alike = row.student_name and may_be_renamed(essay, row) and resembles(essay.text, row.text)
            if is_alike and row.prompt_id == essay.prompt_id and self._take(row):
                return row
        return None

    def _take(self, row: StoredEssay) -> bool:
        if is_free := row.essay_id < self.first_new_id and row.essay_id not in self._taken:
            self._taken.add(row.essay_id)
        return is_free


def is_twin(essay: SourceEssay, row: StoredEssay) -> bool:
    """The same text under the same key or by the same student, with no column against it."""
    columns = {"class": "class_id", "date": "written_on"}
    return (
        (row.source_key == essay.key or (row.student_id is not None and row.student_id == essay.student_id))
        and _has_same_author(essay, row)
        and all(
            name in row.corrected or agree(getattr(row, column), getattr(essay, column))
            for name, column in columns.items()
        )
        and all(
            str(row.metadata.get(name, value)) == str(value)
            for name, value in essay.metadata.items()
            if name not in essay.interpreted
        )
    )


def may_be_renamed(essay: SourceEssay, row: StoredEssay) -> bool:
    """A document's new name may spell its student's anew. Another first name is a classmate's copy."""
    names = (essay.written_name, row.student_name or row.written_name)
    is_same_student = "student" in row.corrected or (essay.student_id or 0) == row.student_id
    return is_same_student or agree(*(name and fold(name.split()[0]) for name in names))


def resembles(text: str, other: str) -> bool:
    first, second = (set(pairwise(each.lower().split())) for each in (text, other))
    return 2 * len(first & second) > min(len(first), len(second))


def _has_same_author(essay: SourceEssay, row: StoredEssay) -> bool:
    if "student" in row.corrected or essay.choice.student is not None:
        return True
    is_doubtful = essay.doubt or row.written_name
    return may_be_renamed(essay, row) if is_doubtful else agree(row.student_id, essay.student_id)
