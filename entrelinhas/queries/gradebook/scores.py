"""The model's scores, beside the grades that count."""

from entrelinhas.queries.rows import Rows, fetch
from entrelinhas.queries.selection import EVERY_ESSAY, Selection
from entrelinhas.schema.database import Connection
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)


def scores(
    connection: Connection,
    selection: Selection = EVERY_ESSAY,
    essay_ids: list[int] | None = None,
    limit: int | None = None,
) -> Rows:
    rows = fetch(
        connection, selection.narrow(SQL["scores"]), **selection._asdict(), ids=essay_ids, limit=limit
    )
    rows.brief = _telling(rows)
    return rows


def _telling(rows: Rows) -> list[str]:
    """Who wrote each essay, its marks, and whatever else these rows have to say."""

    def values(name: str) -> set[object]:
        at = rows.columns.index(name)
        return {row[at] for row in rows.values}

    is_telling = {
        "essay_id": True,
        "student": any(values("student")),
        "source_key": None in values("student"),
        "class_name": len(values("class_name")) > 1,
        **dict.fromkeys(("c1", "c2", "c3", "c4", "c5", "total"), True),
        "final_total": "human" in values("final_source"),
        "to_review": any(values("to_review")),
        "final_annulled": any(values("final_annulled")),
    }
    return [name for name, is_shown in is_telling.items() if is_shown]
