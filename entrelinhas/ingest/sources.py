"""One run of a watched source, recorded with its counts and problems."""

import logging
import socket
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from typing import Any

import psycopg

from entrelinhas.errors import EntrelinhasError
from entrelinhas.ingest.books.loader import BookLoader
from entrelinhas.ingest.changes import Loader, changed, list_source, signature
from entrelinhas.ingest.cleaning import digest
from entrelinhas.ingest.downloads import is_url
from entrelinhas.ingest.essays.loader import EssayLoader
from entrelinhas.ingest.finding import fixed_part
from entrelinhas.ingest.outcome import COUNTS, Outcome
from entrelinhas.ingest.schedules import next_run
from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.statements import Statements

log = logging.getLogger(__name__)

SQL = Statements(__file__)
OWN_HOST_FIRST = timedelta(minutes=1)
MOST_PROBLEMS = 1000


def make_loader(kind: str, collection: str, options: Mapping[str, Any]) -> Loader:
    return EssayLoader(collection, origin="source", **options) if kind == "essays" else BookLoader(**options)


def due_sources(connection: Connection) -> list[int]:
    return [source_id for (source_id,) in connection.execute(SQL["due"])]


def run_source(connection: Connection, source_id: int) -> None:
    """Does nothing unless the source is due and free. The lock lasts until the connection is closed."""
    if not scalar(connection, SQL["lock"], id=source_id):
        return
    source = connection.execute(SQL["if_due"], {"id": source_id}).fetchone()
    if source is None or _is_for_another_host(source):
        return
    run_id = scalar(connection, SQL["start"], id=source_id)
    files, outcome = _load_changes(connection, source)
    counts = {name: getattr(outcome, name) for name in COUNTS}
    # Only now does the source stop being due, so that a killed run is done again at once.
    now = scalar(connection, SQL["now"])
    following = next_run(now, source.every_seconds, source.cron, source.time_zone)
    ending = {"files": files, "problems": outcome.problems[:MOST_PROBLEMS], "next_run_at": following}
    connection.execute(SQL["finish"], {"id": source_id, "run_id": run_id, **counts, **ending})
    if files or outcome.problems:
        # The messages themselves name files, and so students: they stay in the database.
        told = ", ".join(f"{count} {name}" for name, count in counts.items())
        log.info("Source %d: %s, %d problems.", source_id, told, len(outcome.problems))


def _is_for_another_host(source: Any) -> bool:
    """A server that cannot see the folder gives the one that can some time to take the run."""
    is_in_reach = is_url(source.location) or fixed_part(Path(source.location)).exists()
    return not is_in_reach and source.host != socket.gethostname() and source.overdue < OWN_HOST_FIRST


def _load_changes(connection: Connection, source: Any) -> tuple[int, Outcome]:
    count, outcome, own = 0, Outcome(), {"id": source.source_id}
    with _recording(connection, outcome, source.label):
        loader = make_loader(source.kind, source.collection, source.options)
        known = dict(connection.execute(SQL["seen"], own).fetchall())
        files = list_source(source.location, loader, known)
        connection.execute(
            SQL["forget"], own | {"paths": [*known.keys() - {digest(each.origin) for each in files}]}
        )
        for file in changed(files, loader, known):
            loaded = Outcome(is_worth_retrying=True)
            with _recording(connection, loaded, file.origin):
                loaded = loader.load(connection, [file])
            outcome.include(replace(loaded, ids=[], notes=[]))
            seen = {"path": digest(file.origin), "problems": len(loaded.problems)}
            seen["signature"] = "" if loaded.is_worth_retrying else signature(file, loader)
            connection.execute(SQL["see"], own | seen)
            count += 1
    return count, outcome


@contextmanager
def _recording(connection: Connection, outcome: Outcome, place: str) -> Iterator[None]:
    """Nobody is watching, so whatever goes wrong is written down, and the rest goes on."""
    try:
        yield
    except EntrelinhasError as error:
        outcome.problems.append(str(error))
    except Exception as error:
        if connection.closed:
            raise
        said = error.diag.message_primary if isinstance(error, psycopg.Error) else type(error).__name__
        outcome.problems.append(f"{place}: loading it failed ({said}).")
