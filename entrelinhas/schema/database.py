"""Connections to the embedded or an external Postgres, ready to use."""

import logging
import re
import time
from urllib.parse import quote, urlencode

import psycopg
from psycopg.conninfo import conninfo_to_dict

from entrelinhas.errors import DatabaseError
from entrelinhas.schema.connection import Connection, WatchedConnection, open_connection, scalar
from entrelinhas.schema.embedded import EmbeddedServer
from entrelinhas.schema.faults import NO_SPACE, DiskFullError, database_error, is_out_of_space
from entrelinhas.schema.statements import Statements
from entrelinhas.schema.upgrades.history import needs_upgrade
from entrelinhas.schema.upgrades.migrate import migrate
from entrelinhas.schema.upgrades.requirements import prepare_server
from entrelinhas.settings import Settings

__all__ = ["WORK_CHANNEL", "Connection", "Database", "scalar"]

log = logging.getLogger(__name__)

SQL = Statements(__file__)
WORK_CHANNEL = "entrelinhas_work"
RECOVERY_SECONDS = 60
# Four public views can unfold into twenty tables. Past these limits, which are 8 by default, Postgres joins
# them in the order written, and a filter on the last view cannot narrow the first.
ANALYSTS_PLANNING = {"join_collapse_limit": 32, "from_collapse_limit": 32}


def plan_for_analysts(connection: Connection) -> None:
    """Until the transaction ends."""
    for name, value in ANALYSTS_PLANNING.items():
        connection.execute("SELECT set_config(%s, %s, true)", (name, str(value)))


class Database:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.server = None if settings.database_url else EmbeddedServer(settings)
        self._last: WatchedConnection | None = None
        self._has_filled_disk = False

    def connect(self) -> Connection:
        """A new connection in autocommit mode. The server is started and the schema migrated as needed."""
        self._require_space()
        connection = self._connect_embedded(self.server) if self.server else self._connect_external()
        try:
            connection.execute(SQL["configure_session"])
            if needs_upgrade(connection):
                prepare_server(connection)
                # Only now is it known which schema has pgvector.
                connection.execute(SQL["configure_session"])
                migrate(connection)
        except BaseException:
            connection.close()
            raise
        self._last = connection
        return connection

    def url(self, reader: str | None = None, password: str | None = None) -> str:
        """A URL that psql accepts, with the public relations on the search path; the owner's by default."""
        with self.connect() as connection:
            search_path = scalar(connection, "SHOW search_path").replace(" ", "")
            is_on_port = self.server and scalar(connection, "SHOW listen_addresses")
        parts = conninfo_to_dict(self.server.url() or "" if self.server else self._external_url())
        if reader:
            parts |= {"user": reader, "password": password}
            parts = {name: value for name, value in parts.items() if value is not None}
            if is_on_port:
                parts["host"] = "localhost"
        planning = " ".join(f"-c{name}={value}" for name, value in ANALYSTS_PLANNING.items())
        parts["options"] = f"{parts.get('options', '')} -csearch_path={search_path} {planning}".strip()
        user, name = (quote(str(parts.pop(key, "")), safe="") for key in ("user", "dbname"))
        return f"postgresql://{user and user + '@'}/{name}?{urlencode(parts, safe='/', quote_via=quote)}"

    def _require_space(self) -> None:
        """A worker that went straight back to a full disk would crash the server again and again."""
        if self._last and self._last.lost_to:
            log.warning("%s", self._last.lost_to)
            self._last, self._has_filled_disk = None, True
        if self._has_filled_disk and self.server and is_out_of_space(self.server.data):
            raise DiskFullError(self.server.data)
        self._has_filled_disk = False

    def _external_url(self) -> str:
        # SQLAlchemy's spelling, with a driver's name, is a common thing to paste.
        return re.sub(r"^postgresql\+\w+:", "postgresql:", self._settings.database_url or "")

    def _connect_external(self) -> WatchedConnection:
        try:
            parts = conninfo_to_dict(self._external_url())
            # An unescaped @ or / puts part of the password where messages would show it.
            if "@" in "".join(str(parts.get(name)) for name in ("host", "port", "dbname")):
                raise psycopg.ProgrammingError
            return open_connection(self._external_url())
        except psycopg.ProgrammingError:
            # The driver's message would repeat the URL, password included.
            raise DatabaseError(
                "The database URL is malformed. Write it as postgresql://user:password@host:5432/database, "
                "with @ in the password as %40 and / as %2F."
            ) from None
        except psycopg.OperationalError as error:
            if isinstance(fault := database_error(error), DiskFullError):
                raise fault from error
            cause = str(error).partition("\n")[0]
            raise DatabaseError(
                f"The database cannot be reached ({cause}). Check --database-url or ENTRELINHAS_DATABASE_URL."
            ) from error

    def _connect_embedded(self, server: EmbeddedServer) -> WatchedConnection:
        deadline = time.monotonic() + RECOVERY_SECONDS
        while True:
            cause = "it has no socket"
            try:
                if url := server.url():
                    return open_connection(url, server.data)
            except psycopg.OperationalError as error:
                # A server that is up, but has no room for a new session's files.
                if NO_SPACE.search(str(error)):
                    raise DiskFullError(server.data) from error
                cause = str(error).partition("\n")[0]
                time.sleep(0.1)
            if time.monotonic() > deadline:
                raise DatabaseError(
                    f"Postgres does not answer ({cause}). Run `entrelinhas db stop` and retry."
                )
            try:
                server.start()
            except DatabaseError as error:
                if (
                    isinstance(error, DiskFullError)
                    or not server.is_draining()
                    or time.monotonic() > deadline
                ):
                    raise
                time.sleep(0.5)
