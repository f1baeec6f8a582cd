"""What every group of operations shares."""

import difflib
import logging
from collections.abc import Callable, Collection, Iterable
from os import PathLike
from typing import Any, Generic, Self, TypeVar

from pydantic import ValidationError

from entrelinhas.errors import InputError, UsageError
from entrelinhas.ingest.cleaning import fold
from entrelinhas.ingest.outcome import Outcome
from entrelinhas.queries.rows import Rows
from entrelinhas.schema.database import Connection, Database
from entrelinhas.settings import Settings
from entrelinhas.workers.claims import is_pending
from entrelinhas.workers.context import Context

log = logging.getLogger(__name__)

T = TypeVar("T")
File = str | PathLike[str]


class Base(Generic[T]):
    """`present` turns rows into what the caller wants: DataFrames in Python, plain rows in the CLI."""

    def __init__(self, present: Callable[[Rows], T], **settings: Any) -> None:
        try:
            self.settings = Settings(**{name: value for name, value in settings.items() if value is not None})
        except ValidationError as error:
            (name, *_), cause = error.errors()[0]["loc"], error.errors()[0]["msg"]
            raise UsageError(
                f"The setting ENTRELINHAS_{str(name).upper()} cannot be used. {cause}."
            ) from None
        self._context = Context(self.settings, Database(self.settings))
        self._convert = present
        self._problems: list[str] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Frees the connection and the models. The embedded server stays up until `db_stop`."""
        self._context.close()

    @property
    def _connection(self) -> Connection:
        return self._context.connection

    def _present(self, rows: Rows) -> T:
        """Every operation ends here, and hands over the problems that it met on the way."""
        rows.problems, self._problems = self._problems, []
        return self._convert(rows)

    def _work(
        self, stages: Collection[str] | None, follow: bool = False, only: list[int] | None = None
    ) -> Rows:
        """With `only`, it returns as soon as those rows of its one stage are done."""
        from entrelinhas.workers.leader import Leader
        from entrelinhas.workers.progress import Tally

        with Tally() as tally:
            Leader(self._context, tally, stages, follow, only).run()
        self._problems += tally.problems
        names = dict.fromkeys([*tally.done, *tally.failed])
        return Rows(
            ["stage", "done", "failed"], [(name, tally.done[name], tally.failed[name]) for name in names]
        )

    def _catch_up(self, *stages: str, only: list[int] | None = None) -> None:
        if is_pending(self._connection, *stages):
            self._work(stages, only=only)

    def _note_backlog(self, *stages: str) -> None:
        if is_pending(self._connection, *stages):
            log.warning("Some work is pending, so these results are incomplete. Run `entrelinhas work`.")

    def _loaded(self, outcome: Outcome) -> Rows:
        for problem in outcome.problems:
            log.warning("%s", problem)
        self._problems += outcome.problems
        if outcome.removed:
            log.warning(
                "Left out, because removed before: %d. Pass --force to `ingest` to load them.",
                outcome.removed,
            )
        counts = {name: getattr(outcome, name) for name in ("added", "updated", "unchanged")}
        return Rows.one(**counts, problems=len(outcome.problems))


def listed(values: object) -> list[Any]:
    """Lets Python callers pass one value where a command takes several."""
    if values is None:
        return []
    return list(values) if isinstance(values, Iterable) and not isinstance(values, str) else [values]


def resolve(name: str, known: Collection[str], what: str) -> str:
    """The known name that the user means, whatever its letter case or accents."""
    matches = [name] if name in known else [each for each in known if fold(each) == fold(name)]
    if len(matches) == 1:
        return matches[0]
    choices = matches or (list(known) if len(known) <= 12 else difflib.get_close_matches(name, known, 5, 0))
    if not (options := ", ".join(choices)):
        raise InputError(f"There is no {what} {name!r}. There are none yet.", f"Não encontramos {name!r}.")
    raise InputError(
        f"There is no {what} {name!r}. Choose from: {options}.",
        f"Não encontramos {name!r}. Escolha entre: {options}.",
    )


def row_limit(limit: int | None) -> int | None:
    """0 means all the rows."""
    if limit is not None and limit < 0:
        raise UsageError("--limit cannot be negative. Use 0 for all the rows.")
    return limit or None
