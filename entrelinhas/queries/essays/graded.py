"""One essay, with its score, its marks and its reasons."""

from collections.abc import Sequence
from typing import NamedTuple

from entrelinhas.analysis.essays.evidence import Evidence, StoredFinding
from entrelinhas.errors import NotFoundError
from entrelinhas.queries.essays import marks
from entrelinhas.queries.essays.marks import StoredMark
from entrelinhas.queries.grading import comments
from entrelinhas.queries.grading.comments import Comment
from entrelinhas.schema.database import Connection
from entrelinhas.schema.records import records
from entrelinhas.schema.statements import Statements
from entrelinhas.translation import Message

SQL = Statements(__file__)


class Score(NamedTuple):
    """What the model found in an essay, and the grade that counts."""

    essay_id: int
    model_id: int
    model_name: str
    fingerprint: str
    c1: int
    c2: int
    c3: int
    c4: int
    c5: int
    total: int
    total_low: int
    total_high: int
    annulled: str | None
    perplexity: float | None
    c2_zero_probability: float
    findings: list[StoredFinding]
    evidence: Evidence
    corrected_words: int | None
    """None if the grader had no corrector."""
    is_calibrated: bool
    final_total: int
    grader: str | None
    """The person who gave the final grade, if one did."""
    verdict: str | None
    """That person's."""
    final_marks: Sequence[int | None]


class StoredReason(NamedTuple):
    competence: int
    level: int
    reason: str
    next_step: str
    reason_en: str
    next_step_en: str

    def worded(self, language: str) -> tuple[str, str]:
        """The reason and the next step."""
        return (self.reason, self.next_step) if language == "pt" else (self.reason_en, self.next_step_en)


class GradedEssay(NamedTuple):
    text: str
    prompt_id: int | None
    score: Score | None
    marks: list[StoredMark]
    reasons: Sequence[StoredReason] = ()
    """A grader of an earlier release gave none."""
    comments: Sequence[Comment] = ()


def no_essay(essay_id: int) -> NotFoundError:
    return NotFoundError(
        Message(
            "There is no essay {id}. It may have been removed, or corrected since. `entrelinhas scores` "
            "lists the ids.",
            id=essay_id,
        )
    )


def marked_essay(connection: Connection, essay_id: int) -> GradedEssay:
    """Only its text and its marks."""
    found = abs(essay_id) < 2**31 and connection.execute(SQL["essay"], {"essay_id": essay_id}).fetchone()
    if not found:
        raise no_essay(essay_id)
    return GradedEssay(found.text, found.prompt_id, None, marks.shown(connection, essay_id))


def graded_essay(connection: Connection, essay_id: int) -> GradedEssay:
    return marked_essay(connection, essay_id)._replace(
        score=scores_of(connection, [essay_id]).get(essay_id),
        reasons=records(connection, StoredReason, SQL["reasons"], essay_id=essay_id),
        comments=comments.of_essay(connection, essay_id),
    )


def scores_of(connection: Connection, essay_ids: list[int]) -> dict[int, Score]:
    """The scores that they show, for those that have one yet."""
    return {each.essay_id: each for each in records(connection, Score, SQL["scores"], ids=essay_ids)}
