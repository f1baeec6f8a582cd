"""Where word groups and families occur."""

from entrelinhas.queries.rows import Rows, fetch
from entrelinhas.schema.database import Connection
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)


def distribution(connection: Connection, **parameters: object) -> Rows:
    return _named(fetch(connection, SQL["distribution"], **parameters), parameters["mining_id"] is None)


def keyness(connection: Connection, **parameters: object) -> Rows:
    return _named(fetch(connection, SQL["keyness"], **parameters), parameters["mining_id"] is None)


def _named(rows: Rows, of_groups: bool) -> Rows:
    """The first two columns are the feature and its pattern_id, which a word group lacks."""
    if of_groups:
        return Rows(["word_group", *rows.columns[2:]], [(row[0], *row[2:]) for row in rows.values])
    return Rows(["template", *rows.columns[1:]], rows.values)
