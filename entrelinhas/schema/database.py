"""Connections to the embedded or an external Postgres, ready to use."""

import re
import time
from urllib.parse import quote, urlencode

import psycopg
from psycopg.conninfo import conninfo_to_dict

from entrelinhas.errors import DatabaseError
from entrelinhas.schema.connection import Connection, open_connection, scalar
from entrelinhas.schema.embedded import EmbeddedServer
from entrelinhas.schema.statements import Statements
from entrelinhas.schema.upgrades.history import needs_upgrade
from entrelinhas.schema.upgrades.migrate import migrate
from entrelinhas.schema.upgrades.requirements import prepare_server
from entrelinhas.settings import Settings

__all__ = ["WORK_CHANNEL", "Connection", "Database", "scalar"]

SQL = Statements(__file__)
WORK_CHANNEL = "entrelinhas_work"
RECOVERY_SECONDS = 60


class Database:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.server = None if settings.database_url else EmbeddedServer(settings)

    def connect(self) -> Connection:
        """A new connection in autocommit mode. The server is started and the schema migrated as needed."""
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
        return connection

    def url(self, reader: str | None = None, password: str | None = None) -> str:
        """A URL that psql accepts, with the public relations on the search path; the owner's by default."""
        with self.connect() as connection:
            search_path = scalar(connection, "SHOW search_path").replace(" ", "")
        parts = conninfo_to_dict(self.server.url() or "" if self.server else self._external_url())
        if reader:
            parts |= {"user": reader, "password": password}
            parts = {name: value for name, value in parts.items() if value is not None}
            if self.server and self.server.open_port:
                parts["host"] = "localhost"
        parts["options"] = f"{parts.get('options', '')} -csearch_path={search_path}".strip()
        user, name = (quote(str(parts.pop(key, "")), safe="") for key in ("user", "dbname"))
        return f"postgresql://{user and user + '@'}/{name}?{urlencode(parts, safe='/', quote_via=quote)}"

    def _external_url(self) -> str:
        # SQLAlchemy's spelling, with a driver's name, is a common thing to paste.
        return re.sub(r"^postgresql\+\w+:", "postgresql:", self._settings.database_url or "")

    def _connect_external(self) -> Connection:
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
            cause = str(error).partition("\n")[0]
            raise DatabaseError(
                f"The database cannot be reached ({cause}). Check --database-url or ENTRELINHAS_DATABASE_URL."
            ) from error

    def _connect_embedded(self, server: EmbeddedServer) -> Connection:
        deadline = time.monotonic() + RECOVERY_SECONDS
        while True:
            cause = "it has no socket"
            try:
                if url := server.url():
                    return open_connection(url)
            except psycopg.OperationalError as error:
                cause = str(error).partition("\n")[0]
                time.sleep(0.1)
            if time.monotonic() > deadline:
                raise DatabaseError(
                    f"Postgres does not answer ({cause}). Run `entrelinhas db stop` and retry."
                )
            try:
                server.start()
            except DatabaseError:
                if not server.is_draining() or time.monotonic() > deadline:
                    raise
                time.sleep(0.5)
