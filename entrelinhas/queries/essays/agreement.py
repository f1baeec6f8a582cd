"""People's grades beside the model's, and beside one another's."""

from typing import NamedTuple

from entrelinhas.queries.rows import Rows, fetch
from entrelinhas.schema.database import Connection
from entrelinhas.schema.records import records
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)


class GradePair(NamedTuple):
    """A person's grade and a model's, whose fields are None where it has not scored the essay."""

    essay_id: int
    prompt_title: str
    human: list[int | None]
    """The five competences and the total."""
    human_off_topic: bool | None
    model: list[int | None]
    total_low: int | None
    total_high: int | None
    annulled: bool
    off_topic: bool | None
    word_salad: bool | None
    c2_zero_probability: float | None
    c2_low_probability: float | None
    perplexity: float | None
    words: int | None
    group_name: str | None
    is_prompt_seen: bool | None


def comparisons(
    connection: Connection, model_id: int, collection: str | None, grader: str | None, by: str | None
) -> list[GradePair]:
    chosen = {"model_id": model_id, "collection": collection, "grader": grader, "by": by}
    return records(connection, GradePair, SQL["comparisons"], **chosen)


def disagreements(connection: Connection, collection: str | None, limit: int | None) -> Rows:
    return fetch(connection, SQL["disagreements"], collection=collection, limit=limit)
