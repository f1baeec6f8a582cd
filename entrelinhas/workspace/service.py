"""Running the workers, and the database itself."""

from collections.abc import Iterable

from entrelinhas.errors import InputError
from entrelinhas.queries import service
from entrelinhas.queries.custom import Parameters, run_sql
from entrelinhas.queries.rows import Rows, fetch
from entrelinhas.schema.statements import Statements
from entrelinhas.workers.stages import STAGES
from entrelinhas.workspace.base import Base, T, listed, resolve

SQL = Statements(__file__)
STAGE_NAMES = [stage.name for stage in STAGES]


class Service(Base[T]):
    def work(self, follow: bool = False, stages: str | Iterable[str] | None = None) -> T:
        """Process what is pending. With `follow`, keep waiting for more."""
        names = [resolve(name, STAGE_NAMES, "stage") for name in listed(stages)]
        return self._present(self._work(names or None, follow))

    def status(self) -> T:
        """Show what each stage has done, has yet to do, and has set aside."""
        return self._present(service.status(self._connection, STAGE_NAMES))

    def retry(self) -> T:
        """Queue again the rows that were set aside."""
        return self._present(fetch(self._connection, SQL["retry"]))

    def sql(self, query: str, parameters: Parameters = None, write: bool = False) -> T:
        """Run one SQL statement. It cannot change anything unless `write` is set."""
        return self._present(run_sql(self._connection, query, parameters, write))

    def db_url(self) -> str:
        """A URL that psql and other clients accept."""
        return self._context.database.url()

    def db_stop(self) -> T:
        """Stop the embedded Postgres. The next command starts it again."""
        if (server := self._context.database.server) is None:
            raise InputError("This workspace uses an external database, which Entrelinhas does not stop.")
        self.close()
        return self._present(Rows.one(was_running=server.stop()))
