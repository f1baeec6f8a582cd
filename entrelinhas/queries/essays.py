"""Essay results."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from entrelinhas.analysis.essays.evidence import Evidence, StoredFinding
from entrelinhas.errors import InputError
from entrelinhas.queries import marks
from entrelinhas.queries.grading import comments
from entrelinhas.queries.grading.comments import Comment
from entrelinhas.queries.marks import StoredMark
from entrelinhas.queries.rows import Rows, fetch
from entrelinhas.schema.database import Connection
from entrelinhas.schema.records import record, records
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)


class Score(NamedTuple):
    """What the model found in an essay, and the grade that counts."""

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


def essay(connection: Connection, essay_id: int) -> GradedEssay:
    """Its text, with its marks, and the score that it shows if it has one yet."""
    found = abs(essay_id) < 2**31 and connection.execute(SQL["essay"], {"essay_id": essay_id}).fetchone()
    if not found:
        raise InputError(f"There is no essay {essay_id}. `entrelinhas scores` lists the ids, under essay_id.")
    score = record(connection, Score, SQL["score"], essay_id=essay_id)
    reasons = records(connection, StoredReason, SQL["reasons"], essay_id=essay_id)
    return GradedEssay(
        found.text,
        found.prompt_id,
        score,
        marks.shown(connection, essay_id),
        reasons,
        comments.of_essay(connection, essay_id),
    )


def final_grade(connection: Connection, essay_id: int) -> Rows:
    return fetch(connection, SQL["final_grade"], essay_id=essay_id)


def copies(connection: Connection, collection: str | None) -> Rows:
    return fetch(connection, SQL["copies"], collection=collection)


def disagreements(connection: Connection, collection: str | None) -> Rows:
    return fetch(connection, SQL["disagreements"], collection=collection)


def comparisons(
    connection: Connection, model_id: int, collection: str | None, grader: str | None, by: str | None
) -> list[Any]:
    """Each human grade beside the model's, whose columns are null where it has not scored the essay."""
    parameters = {"model_id": model_id, "collection": collection, "grader": grader, "by": by}
    return connection.execute(SQL["comparisons"], parameters).fetchall()


def collections(connection: Connection) -> list[str]:
    return _names(connection, SQL["collections"])


def graders(connection: Connection) -> list[str]:
    return _names(connection, SQL["graders"])


def metadata_columns(connection: Connection) -> list[str]:
    return _names(connection, SQL["metadata_columns"])


def _names(connection: Connection, query: str) -> list[str]:
    return [name for (name,) in connection.execute(query)]
