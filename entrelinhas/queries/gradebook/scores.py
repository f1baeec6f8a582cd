"""The model's scores, beside the grades that count."""

from entrelinhas.queries.essays.selection import EVERY_ESSAY, Selection
from entrelinhas.queries.rows import Rows, fetch
from entrelinhas.schema.database import Connection
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)


def scores(
    connection: Connection,
    selection: Selection = EVERY_ESSAY,
    essay_ids: list[int] | None = None,
    limit: int | None = None,
) -> Rows:
    return fetch(
        connection, selection.narrow(SQL["scores"]), **selection._asdict(), ids=essay_ids, limit=limit
    )
