"""What the commands that change classes, students and essays share."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

from entrelinhas.errors import UsageError
from entrelinhas.ingest.cleaning import clean_line
from entrelinhas.ingest.essays.dates import as_date
from entrelinhas.ingest.school import placement
from entrelinhas.schema.database import Connection
from entrelinhas.translation import Message
from entrelinhas.workspace.session import Session

log = logging.getLogger(__name__)

LONGEST_NAME = 200
YEARS = range(1990, 2101)


@contextmanager
def changing(session: Session) -> Iterator[Connection]:
    """All or nothing, and with no load under way."""
    with session.connection.transaction():
        placement.lock(session.connection)
        yield session.connection


def required_name(name: str) -> str:
    if not (name := optional_name(name) or ""):
        raise UsageError(Message("The name is empty."))
    return name


def optional_name(name: str | None) -> str | None:
    if len(name := clean_line(name or "")) > LONGEST_NAME:
        raise UsageError(Message("A name may have up to {limit} characters.", limit=LONGEST_NAME))
    return name or None


def checked_year(year: int | None) -> int | None:
    if year is not None and year not in YEARS:
        raise UsageError(Message("Write the year in full, as in 2026."))
    return year


def checked_day(day: date | str | None) -> date | None:
    if day is None:
        return None
    if (found := as_date(str(day), "day first")) is None or found.year not in YEARS:
        raise UsageError(
            Message("{day!r} is not a date. Write it as 2026-03-15 or 15/03/2026.", day=str(day)[:30])
        )
    return found


def report(session: Session, problems: list[str]) -> None:
    session.problems += problems
    for problem in problems:
        warn(session, problem)


def warn(session: Session, message: str) -> None:
    """A page has its own words for it, and must keep students' names out of the log."""
    if not session.runner.is_quiet:
        log.warning("%s", message)
