"""Running the workers, and the database itself."""

import logging
from collections.abc import Iterable
from pathlib import Path

from entrelinhas.errors import InputError, UsageError
from entrelinhas.queries import service
from entrelinhas.queries.custom import Parameters, run_sql
from entrelinhas.queries.rows import Rows, fetch
from entrelinhas.schema.embedded import EmbeddedServer
from entrelinhas.schema.statements import Statements
from entrelinhas.workers.signals import stop_on_signals
from entrelinhas.workers.stages import BY_NAME
from entrelinhas.workspace.base import Base, File, T, listed, resolve

log = logging.getLogger(__name__)

SQL = Statements(__file__)
STAGE_NAMES = list(BY_NAME)


class Service(Base[T]):
    def work(self, follow: bool = False, stages: str | Iterable[str] | None = None) -> T:
        """Process what is pending. With `follow`, keep waiting for more."""
        return self._present(self._work_until_stopped(stage_names(stages), follow))

    def stop(self) -> None:
        """Have `work` or `serve`, running in another thread, return after the batch at hand."""
        self._context.stopping.set()

    def status(self) -> T:
        """Show each stage's backlog, workers, rate, time left and failures."""
        for source in service.sources(self._connection).records():
            if source["last_problem"] or source["bad_files"]:
                log.warning(
                    "Source %(source_id)s (%(location)s) has problems. The view source_runs lists them.",
                    source,
                )
        return self._present(service.status(self._connection, STAGE_NAMES))

    def retry(self) -> T:
        """Queue again the rows that were set aside."""
        return self._present(fetch(self._connection, SQL["retry"]))

    def sql(
        self, query: str, parameters: Parameters = None, write: bool = False, engine: str = "postgres"
    ) -> T:
        """Run one SQL statement. It cannot change anything unless `write` is set."""
        if resolve(engine, ("postgres", "duckdb"), "engine") == "postgres":
            return self._present(run_sql(self._connection, query, parameters, write))
        if write:
            raise UsageError(
                "DuckDB works on a copy, so --write would change nothing. Use --engine postgres."
            )
        from entrelinhas.queries.snapshot import snapshot

        with snapshot(self._connection) as taken:
            return self._present(taken.ask(query, parameters))

    def db_url(self) -> str:
        """A URL that psql and other clients accept."""
        return self._context.database.url()

    def db_stop(self) -> T:
        """Stop the embedded Postgres. The next command starts it again."""
        return self._present(Rows.one(was_running=self._leave_server().stop()))

    def db_backup(self, file: File, replace: bool = False) -> T:
        """Write everything, trained models included, to one file."""
        from entrelinhas.schema.backup import back_up

        path = Path(file).expanduser()
        rows = back_up(self._connection, path, replace)
        return self._present(Rows.one(file=str(path), rows=rows, bytes=path.stat().st_size))

    def db_restore(self, file: File, replace: bool = False) -> T:
        """Fill an empty database from a backup. With `replace`, lose what it holds."""
        from entrelinhas.schema.backup import restore

        if not (path := Path(file).expanduser()).is_file():
            raise InputError(f"There is no file {file}.")
        rows = restore(self._connection, path, replace)
        return self._present(Rows.one(file=str(path), rows=rows))

    def db_reader(self, name: str = "analyst", port: int | None = None) -> str:
        """Make a read-only role, or renew its password, and return its URL."""
        from entrelinhas.schema.readers import add_reader

        if port is not None:
            if port and not 1024 <= port <= 65535:
                raise UsageError("--port is from 1024 to 65535, or 0 to close it.")
            self._leave_server().listen(port)
        return self._context.database.url(name, add_reader(self._connection, name))

    def _leave_server(self) -> EmbeddedServer:
        if (server := self._context.database.server) is None:
            raise InputError("This workspace uses an external database, which Entrelinhas does not manage.")
        self.close()
        return server

    def _work_until_stopped(self, stages: list[str], follow: bool, greeting: str = "") -> Rows:
        stopping, rows = self._context.stopping, Rows(["stage", "done", "failed"], [])
        with stop_on_signals(stopping):
            # Only now, since whoever reads it may send a signal at once.
            if greeting:
                log.info("%s", greeting)
            rows = self._work(stages, follow)
        if stopping.is_set():
            stopping.clear()
            self.close()
            log.info("Stopped. Whatever is left stays pending.")
            # For a service, being stopped is the normal end.
            self._problems = [] if follow else [*self._problems, "It was stopped before the end."]
        return rows


def stage_names(stages: str | Iterable[str] | None) -> list[str]:
    """The stages named, or all of them."""
    names = [name.strip() for each in listed(stages) for name in each.split(",")]
    return [resolve(name, STAGE_NAMES, "stage") for name in names] or STAGE_NAMES
