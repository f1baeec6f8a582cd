"""One consistent state of Postgres, copied into DuckDB a relation at a time, as queries ask for them."""

from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import adbc_driver_manager
import adbc_driver_postgresql
import duckdb
import pyarrow
from psycopg import ClientCursor, sql
from psycopg.conninfo import make_conninfo

from entrelinhas.errors import DatabaseError, InputError
from entrelinhas.queries import custom
from entrelinhas.queries.custom import Parameters, run_cancellably, unique_names
from entrelinhas.queries.pseudonyms import disguise
from entrelinhas.queries.rows import Rows
from entrelinhas.queries.table_names import table_names
from entrelinhas.schema import database
from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)
OFFLINE = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
}
# What ADBC would hand over as text or as opaque bytes.
CASTS = {"numeric": "float8", "halfvec": "real[]", "vector": "real[]", "jsonb": "text"}


@contextmanager
def snapshot(connection: Connection, pseudonyms: bool = False) -> Iterator["Snapshot"]:
    """Inside the block, `connection` sees the same state as DuckDB."""
    uri = make_conninfo(connection.info.dsn, password=connection.info.password or None)
    with (
        connection.transaction(),
        TemporaryDirectory() as spill,
        duckdb.connect(config={**OFFLINE, "temp_directory": spill}) as duck,
    ):
        connection.execute(SQL["begin"])
        shared = scalar(connection, SQL["export"])
        try:
            with (
                adbc_driver_postgresql.connect(uri) as server,
                adbc_driver_manager.AdbcConnection(server) as source,
            ):
                taken = Snapshot(connection, source, duck, pseudonyms)
                taken.join(shared)
                yield taken
        except adbc_driver_manager.Error as error:
            raise DatabaseError(f"The database could not be read ({error}).") from error


class Snapshot:
    def __init__(
        self, connection: Connection, source: Any, duck: duckdb.DuckDBPyConnection, pseudonyms: bool
    ) -> None:
        self.connection, self._source, self.duck, self.pseudonyms = connection, source, duck, pseudonyms
        self._asked: set[str] = set()

    def join(self, shared: str) -> None:
        """Has ADBC's own session read the exported snapshot."""
        adopt = sql.SQL("SET TRANSACTION SNAPSHOT {}").format(shared).as_string()
        settings = database.SQL["configure_session"], custom.SQL["end_with_client"]
        for query in ("BEGIN READ ONLY", SQL["begin"], adopt, *settings):
            with adbc_driver_manager.AdbcStatement(self._source) as statement:
                statement.set_sql_query(query)
                statement.execute_update()

    @cached_property
    def relations(self) -> list[str]:
        """The names of the public relations."""
        return [name for (name,) in self.connection.execute(SQL["relations"])]

    def load(self, name: str, query: str | None = None, parameters: Mapping[str, Any] | None = None) -> None:
        """Makes a DuckDB table of a Postgres query, or else of the public relation of that name."""
        query = ClientCursor(self.connection).mogrify(query or f"TABLE {name}", parameters).removesuffix(";")
        kinds = self._column_types(query)
        shown = [
            f"({disguise(name, column) if self.pseudonyms else f'r.{column}'})"
            f'::{CASTS.get(kind, kind)} AS "{column}"'
            for column, kind in kinds.items()
        ]
        documents = [f'"{column}"::JSON AS "{column}"' for column, kind in kinds.items() if kind == "jsonb"]
        with adbc_driver_manager.AdbcStatement(self._source) as statement:
            statement.set_sql_query(f"SELECT {', '.join(shown)} FROM ({query}) r")
            stream, _ = statement.execute_query()
            with closing(pyarrow.RecordBatchReader.from_stream(stream)) as batches:
                self.add(name, batches, f"REPLACE ({', '.join(documents)})" if documents else "")

    def add(self, name: str, arrow: Any, changes: str = "") -> None:
        self.duck.register("incoming", arrow)
        self.duck.execute(f'CREATE TABLE "{name}" AS SELECT * {changes} FROM incoming')
        self.duck.unregister("incoming")

    def ask(self, query: str, parameters: Parameters = None) -> Rows:
        """Runs an analyst's query, which may read their own files too."""
        return run_cancellably(lambda: self._answer(query, parameters), self._cancel)

    def _cancel(self) -> None:
        self.duck.interrupt()
        self.connection.cancel_safe()
        with suppress(adbc_driver_manager.Error):
            self._source.cancel()

    def _answer(self, query: str, parameters: Parameters) -> Rows:
        try:
            kinds = [statement.type for statement in self.duck.extract_statements(query)]
            if kinds == [duckdb.StatementType.MULTI]:
                # Any statement with a PIVOT is of this kind. Only a query can stand in brackets.
                query = f"FROM ({query.strip().removesuffix(';')}\n)"
            elif kinds != [duckdb.StatementType.SELECT]:
                raise InputError(
                    "DuckDB takes one query, which only reads. `entrelinhas export` writes files."
                )
            for name in table_names(self.duck, query).intersection(self.relations) - self._asked:
                self.load(name)
                self._asked.add(name)
            return as_rows(self.duck.sql(query, params=parameters or None))
        except duckdb.Error as error:
            raise InputError(f"The query failed: {error}") from error

    def save_database(self, path: Path) -> dict[str, int]:
        """Returns each relation's number of rows."""
        self.duck.execute(f"ATTACH {duckdb.ConstantExpression(str(path))} AS saved; USE saved")
        for name in self.relations:
            self.load(name)
        counts = {name: len(self.duck.table(name)) for name in self.relations}
        self.duck.execute("USE memory; DETACH saved")
        return counts

    def save_parquet(self, relation: str, path: Path) -> int:
        self.load(relation)
        table = self.duck.table(relation)
        table.write_parquet(str(path))
        count = len(table)
        self.duck.execute(f"DROP TABLE {relation}")
        return count

    def _column_types(self, query: str) -> dict[str, str]:
        columns = self.connection.execute(f"SELECT * FROM ({query}) r LIMIT 0").description or []
        names = scalar(self.connection, SQL["type_names"], oids=[column.type_code for column in columns])
        return {column.name: name for column, name in zip(columns, names, strict=True)}


def as_rows(result: duckdb.DuckDBPyRelation) -> Rows:
    table = result.to_arrow_table()
    columns = [column.to_pylist() for column in table.columns]
    return Rows(unique_names(table.column_names), list(zip(*columns, strict=True)))
