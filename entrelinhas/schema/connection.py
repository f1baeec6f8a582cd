"""A connection as the whole project uses it."""

from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import namedtuple_row

Connection = psycopg.Connection[Any]

SCHEMA = "entrelinhas"
DEFAULTS = {
    "connect_timeout": 10,
    "keepalives_idle": 60,
    "keepalives_interval": 10,
    "application_name": "entrelinhas",
}


def open_connection(url: str) -> Connection:
    parts: dict[str, Any] = DEFAULTS | conninfo_to_dict(url)
    parts["client_encoding"] = "UTF8"
    # Prepared statements get generic plans, which suit neither the queue nor the optional filters.
    return psycopg.connect(
        **parts,
        autocommit=True,
        row_factory=namedtuple_row,
        prepare_threshold=None,
    )


def scalar(connection: Connection, query: str, **parameters: object) -> Any:
    """The first value of the first row, or None."""
    row = connection.execute(query, parameters or None).fetchone()
    return row[0] if row else None
