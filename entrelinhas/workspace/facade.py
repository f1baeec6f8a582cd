"""One flat object with every command as a method."""

from collections.abc import Callable
from typing import Any, Self

from pydantic import ValidationError

from entrelinhas.errors import UsageError
from entrelinhas.queries.rows import Rows
from entrelinhas.schema.database import Database
from entrelinhas.settings import Settings
from entrelinhas.workers.context import Context
from entrelinhas.workspace.commands.base import T
from entrelinhas.workspace.commands.books import Books
from entrelinhas.workspace.commands.essays import Essays
from entrelinhas.workspace.commands.grading import Grading
from entrelinhas.workspace.commands.patterns import Patterns
from entrelinhas.workspace.commands.people import People
from entrelinhas.workspace.commands.reading import Reading
from entrelinhas.workspace.commands.results import Results
from entrelinhas.workspace.commands.service import Service
from entrelinhas.workspace.commands.themes import Themes
from entrelinhas.workspace.commands.topics import Topics
from entrelinhas.workspace.session import Runner, RunNow, Session


class Workspace(
    Essays[T],
    Grading[T],
    Results[T],
    Books[T],
    Topics[T],
    Patterns[T],
    Reading[T],
    People[T],
    Service[T],
    Themes[T],
):
    """One database, and everything that can be done with it."""

    def __init__(self, present: Callable[[Rows], T], runner: Runner | None = None, **settings: Any) -> None:
        """`present` turns rows into what the caller wants. By default, missing results are computed here."""
        try:
            self.settings = Settings(**{name: value for name, value in settings.items() if value is not None})
        except ValidationError as error:
            (name, *_), cause = error.errors()[0]["loc"], error.errors()[0]["msg"]
            raise UsageError(
                f"The setting ENTRELINHAS_{str(name).upper()} cannot be used. {cause}."
            ) from None
        self.present, self.runner = present, runner or RunNow()
        self._context = Context(self.settings, Database(self.settings))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Frees the connection and the models. The embedded server stays up until `db_stop`."""
        self._context.close()

    def stop(self) -> None:
        """Have `work` or `serve`, running in another thread, return after the batch at hand."""
        self._context.stopping.set()

    def session(self) -> Session:
        return Session(self._context, self.runner)
