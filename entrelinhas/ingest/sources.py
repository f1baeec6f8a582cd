"""One run of a watched source: it loads the files that are new or changed, and finished."""

import logging
import socket
import time
from collections.abc import Mapping
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from typing import Any

import psutil
import psycopg

from entrelinhas.errors import EntrelinhasError
from entrelinhas.ingest.books import BookLoader
from entrelinhas.ingest.cleaning import digest
from entrelinhas.ingest.essays import EssayLoader
from entrelinhas.ingest.file import File, local_file
from entrelinhas.ingest.files import fixed_part, locate
from entrelinhas.ingest.outcome import COUNTS, Outcome
from entrelinhas.ingest.schedules import next_run
from entrelinhas.ingest.web import download, is_url
from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.statements import Statements

log = logging.getLogger(__name__)

SQL = Statements(__file__)
SETTLE_SECONDS = 3.0
OWN_HOST_FIRST = timedelta(minutes=1)
MOST_PROBLEMS = 1000

Loader = EssayLoader | BookLoader


def make_loader(kind: str, collection: str, options: Mapping[str, Any]) -> Loader:
    return EssayLoader(collection, **options) if kind == "essays" else BookLoader(**options)


def due_sources(connection: Connection) -> list[int]:
    return [source_id for (source_id,) in connection.execute(SQL["due"])]


def run_source(connection: Connection, source_id: int) -> None:
    """Does nothing unless the source is due and free. The lock lasts until the connection is closed."""
    if not scalar(connection, SQL["lock"], id=source_id):
        return
    source = connection.execute(SQL["if_due"], {"id": source_id}).fetchone()
    if source is None or _is_for_another_host(source):
        return
    run_id, outcome, files = scalar(connection, SQL["start"], id=source_id), Outcome(), 0
    try:
        loader = make_loader(source.kind, source.collection, source.options)
        for file, signature in _changed(connection, source, loader):
            loaded = loader.load(connection, [file])
            outcome.include(replace(loaded, ids=[]))
            files += 1
            seen = {
                "signature": "" if loaded.is_worth_retrying else signature,
                "problems": len(loaded.problems),
            }
            connection.execute(SQL["see"], {"id": source_id, "path": digest(file.origin), **seen})
    except Exception as error:
        if connection.closed:
            raise
        said = error.diag.message_primary if isinstance(error, psycopg.Error) else type(error).__name__
        outcome.problems.append(
            str(error) if isinstance(error, EntrelinhasError) else f"The run failed: {said}"
        )
    counts = {name: getattr(outcome, name) for name in COUNTS}
    # Only now does the source stop being due, so that a killed run is done again at once.
    following = next_run(
        scalar(connection, "SELECT now()"), source.every_seconds, source.cron, source.time_zone
    )
    ending = {"files": files, "problems": outcome.problems[:MOST_PROBLEMS], "next_run_at": following}
    connection.execute(SQL["finish"], {"id": source_id, "run_id": run_id, **counts, **ending})
    if files or outcome.problems:
        # The messages themselves name files, and so students: they stay in the database.
        told = ", ".join(
            f"{count} {name}" for name, count in (counts | {"problems": len(outcome.problems)}).items()
        )
        log.info("Source %d: %s.", source_id, told)


def _is_for_another_host(source: Any) -> bool:
    """A server that cannot see the folder gives the one that can some time to take the run."""
    is_in_reach = is_url(source.location) or fixed_part(Path(source.location)).exists()
    return not is_in_reach and source.host != socket.gethostname() and source.overdue < OWN_HOST_FIRST


def _changed(connection: Connection, source: Any, loader: Loader) -> list[tuple[File, str]]:
    """Each with its signature, which covers the files of prompts or metadata that it is read with."""
    known = dict(connection.execute(SQL["seen"], {"id": source.source_id}).fetchall())
    if is_url(source.location):
        # The server is asked again if what the file is read with has changed.
        own, _, others = known.get(digest(source.label), "").partition("\n")
        files = [download(source.location, own)]
        if _signature(files[0], loader).partition("\n")[2] != others and files[0].signature == own:
            files = [download(source.location)]
    else:
        files = locate(source.location, loader.suffixes)
        connection.execute(
            SQL["forget"],
            {"id": source.source_id, "paths": [*known.keys() - {digest(each.origin) for each in files}]},
        )
    signed = [(file, _signature(file, loader)) for file in files]
    changed = [(file, signature) for file, signature in signed if known.get(digest(file.origin)) != signature]
    if changed and not is_url(source.location):
        time.sleep(SETTLE_SECONDS)
        busy = _being_written()
        return [
            each
            for each in changed
            if all(_is_settled(file, busy) for file in (each[0], *loader.companions(each[0])))
        ]
    return changed


def _signature(file: File, loader: Loader) -> str:
    return "\n".join(each.signature for each in (file, *loader.companions(file)))


def _is_settled(file: File, busy: set[str]) -> bool:
    return file.path is None or (
        str(file.path) not in busy and local_file(file.path).signature == file.signature
    )


def _being_written() -> set[str]:
    """The files that a program on this machine has open for writing alone. Only Linux tells."""
    if not psutil.LINUX:
        return set()
    opened = (
        each for process in psutil.process_iter(["open_files"]) for each in process.info["open_files"] or ()
    )
    return {each.path for each in opened if each.mode in ("w", "a")}
