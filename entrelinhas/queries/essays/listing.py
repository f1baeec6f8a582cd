"""Essays as the pages and the JSON API list them."""

from datetime import date
from typing import Any, Literal, NamedTuple

from entrelinhas.queries.essays.graded import no_essay
from entrelinhas.queries.essays.selection import EVERY_ESSAY, Selection
from entrelinhas.schema.database import Connection
from entrelinhas.schema.records import records
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)


class ListedEssay(NamedTuple):
    """Its marks are those of its final grade."""

    essay_id: int
    collection: str
    source_key: str
    student_id: int | None
    student: str | None
    class_id: int | None
    class_name: str | None
    assignment_id: int | None
    title: str | None
    given_key: str | None
    """The id that its file gave it, if any."""
    day: date
    prompt_title: str | None
    c1: int | None
    c2: int | None
    c3: int | None
    c4: int | None
    c5: int | None
    total: int | None
    source: Literal["human", "model"] | None
    grader: str | None
    annulled: str | None
    verdict: str | None
    review_reasons: str | None
    scores: dict[str, Any] | None
    """Its row of `essay_scores`."""
    status: Literal["graded", "waiting", "failed", "pending"]

    @property
    def is_with_workers(self) -> bool:
        return self.status in ("pending", "failed")


def essay_list(
    connection: Connection,
    limit: int,
    selection: Selection = EVERY_ESSAY,
    *,
    essay_id: int | None = None,
    before: int | None = None,
) -> list[ListedEssay]:
    """The newest first."""
    page = {"limit": limit, "essay_id": essay_id, "before": before}
    return records(connection, ListedEssay, selection.narrow(SQL["essays"]), **selection._asdict(), **page)


def listed_essay(connection: Connection, essay_id: int) -> ListedEssay:
    if not (found := essay_list(connection, 1, essay_id=essay_id)):
        raise no_essay(essay_id)
    return found[0]
