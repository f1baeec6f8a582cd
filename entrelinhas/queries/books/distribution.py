"""Where word groups and families occur."""

from entrelinhas.queries.rows import Rows, fetch
from entrelinhas.schema.database import Connection
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)


def distribution(connection: Connection, **parameters: object) -> Rows:
    rows = fetch(connection, SQL["distribution"], **parameters)
    return _named(rows, parameters["mining_id"] is None, ["value", "count", "per_10k", "dispersion"])


def keyness(connection: Connection, **parameters: object) -> Rows:
    brief = [
        "focus_count",
        "reference_count",
        "log_likelihood",
        "log_ratio",
        "log_ratio_low",
        "log_ratio_high",
    ]
    return _named(fetch(connection, SQL["keyness"], **parameters), parameters["mining_id"] is None, brief)


def _named(rows: Rows, of_groups: bool, brief: list[str]) -> Rows:
    """The first two columns are the feature and its pattern_id, which a word group lacks."""
    if of_groups:
        values = [(row[0], *row[2:]) for row in rows.values]
        return Rows(["word_group", *rows.columns[2:]], values, brief=["word_group", *brief])
    return Rows(["template", *rows.columns[1:]], rows.values, brief=["template", *brief])
