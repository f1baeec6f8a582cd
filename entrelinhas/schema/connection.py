"""A connection as the whole project uses it."""

from pathlib import Path
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import namedtuple_row

from entrelinhas.schema.faults import DiskFullError, database_error

Connection = psycopg.Connection[Any]

SCHEMA = "entrelinhas"
DEFAULTS = {
    "connect_timeout": 10,
    "keepalives_idle": 60,
    "keepalives_interval": 10,
    "application_name": "entrelinhas",
}


class WatchedConnection(Connection):
    """Reports a full disk as one, whichever statement meets it."""

    data: Path | None = None
    """The embedded server's folder."""
    lost_to: DiskFullError | None = None

    def wait(self, *arguments: Any, **options: Any) -> Any:
        """psycopg does all its exchanges with the server through this method."""
        try:
            return super().wait(*arguments, **options)
        except psycopg.OperationalError as error:
            # psycopg also raises one to itself, when no notification has come.
            is_real = self.closed or error.sqlstate
            if not is_real or not isinstance(fault := database_error(error, self.data), DiskFullError):
                raise
            self.lost_to = fault if self.closed else None
            raise fault from None


def open_connection(url: str, data: Path | None = None) -> WatchedConnection:
    parts: dict[str, Any] = DEFAULTS | conninfo_to_dict(url)
    parts["client_encoding"] = "UTF8"
    # Prepared statements get generic plans, which suit neither the queue nor the optional filters.
    connection = WatchedConnection.connect(
        **parts,
        autocommit=True,
        row_factory=namedtuple_row,
        prepare_threshold=None,
    )
    connection.data = data
    return connection


def scalar(connection: Connection, query: str, **parameters: object) -> Any:
    """The first value of the first row, or None."""
    row = connection.execute(query, parameters or None).fetchone()
    return row[0] if row else None
