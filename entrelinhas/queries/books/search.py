"""Token queries, and the words that set one subcorpus apart from another."""

from dataclasses import replace
from typing import Literal

from psycopg import errors

from entrelinhas.errors import UsageError
from entrelinhas.queries.books.close_reading import BRIEF_LINE
from entrelinhas.queries.rows import Rows, fetch
from entrelinhas.schema.database import Connection
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)

Answer = Literal["lines", "count", "frequencies", "distribution"]
BRIEF = {"lines": BRIEF_LINE}


def search(connection: Connection, answer: Answer, **parameters: object) -> Rows:
    """Postgres reads the query, so it is Postgres that finds its faults."""
    try:
        return replace(fetch(connection, SQL[answer], **parameters), brief=BRIEF.get(answer))
    except errors.InvalidParameterValue as error:
        raise UsageError(str(error.diag.message_primary)) from None
    except errors.InvalidRegularExpression as error:
        cause = str(error.diag.message_primary).rpartition(": ")[2]
        raise UsageError(
            f'The query has a faulty regular expression: {cause}. Write "escrav.*" for any ending, '
            'and "\\?" for a question mark.'
        ) from None


def keywords(connection: Connection, **parameters: object) -> Rows:
    rows = fetch(connection, SQL["keywords"], **parameters)
    return replace(rows, brief=["phrase", "focus_count", "reference_count", "log_likelihood", "log_ratio"])
