"""Watched sources, and the service that reads them."""

import socket
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from psycopg.types.json import Jsonb

from entrelinhas.errors import InputError, UsageError
from entrelinhas.queries import service
from entrelinhas.queries.rows import Rows, fetch
from entrelinhas.schema.database import scalar
from entrelinhas.schema.statements import Statements
from entrelinhas.workspace.arguments import File, resolve
from entrelinhas.workspace.essays.loading import DEFAULT_COLLECTION
from entrelinhas.workspace.service.work import stage_names, work_until_stopped
from entrelinhas.workspace.session import Session

SQL = Statements(__file__)
DEFAULT_INTERVAL = "10m"


def source_add(
    session: Session,
    kind: str,
    path: File,
    every: str | None = None,
    cron: str | None = None,
    prompts: File | None = None,
    prompt: str | None = None,
    collection: str = DEFAULT_COLLECTION,
    columns: Mapping[str, str] | None = None,
    path_pattern: str | None = None,
    metadata: File | None = None,
) -> Rows:
    """Watch a folder, pattern or URL for essays or books. Adding it again changes its options."""
    from tzlocal import get_localzone_name

    from entrelinhas.ingest.downloads import is_url, label
    from entrelinhas.ingest.finding import fixed_part
    from entrelinhas.ingest.schedules import next_run, parse_interval
    from entrelinhas.ingest.sources import make_loader

    if every and cron:
        raise UsageError("Give --every or --cron, not both.")
    kind, location = resolve(kind, ("essays", "books"), "kind of source"), _lasting(path)
    if not is_url(location) and not fixed_part(Path(location)).exists():
        raise InputError(f"{path}: there is no such file or folder.")
    options_of: dict[str, dict[str, Any]] = {
        "essays": {
            "prompts": prompts and _lasting(prompts),
            "prompt": prompt,
            "columns": dict(columns or {}),
            "path_pattern": path_pattern,
        },
        "books": {"metadata": metadata and _lasting(metadata)},
    }
    options = options_of.pop(kind)
    if any(value for others in options_of.values() for value in others.values()):
        raise UsageError("--metadata is for books; the other options of a source are for essays.")
    # Making the loader checks its options now, while someone is there to read the message.
    make_loader(kind, collection, options)
    seconds = None if cron else parse_interval(every or DEFAULT_INTERVAL)
    zone = get_localzone_name() or "UTC"
    now = scalar(session.connection, "SELECT now()")
    source_id = scalar(
        session.connection,
        SQL["add"],
        kind=kind,
        location=location,
        label=label(location) if is_url(location) else location,
        collection=collection if kind == "essays" else "",
        options=Jsonb(options),
        every_seconds=seconds,
        cron=cron,
        time_zone=zone,
        host=socket.gethostname(),
        next_run_at=next_run(now, None, cron, zone) if cron else now,
    )
    return service.sources(session.connection, source_id)


def source_list(session: Session) -> Rows:
    """List the sources, with their last and next runs."""
    return service.sources(session.connection)


def source_remove(session: Session, source: int | File) -> Rows:
    """Stop watching a source, named by its id or its location. What it has loaded stays."""
    is_id = str(source).isdecimal()
    named = {"id": str(source) if is_id else None, "location": None if is_id else _lasting(str(source))}
    rows = fetch(session.connection, SQL["remove"], **named)
    if not rows.values:
        raise InputError("There is no such source. `entrelinhas source list` shows their ids.")
    return rows


def serve(session: Session, stages: str | Iterable[str] | None = None) -> Rows:
    """Read the sources on their schedules and work on whatever arrives, until stopped."""
    from entrelinhas.workspace.service.scheduler import scheduling

    names = stage_names(stages)
    watched = len(service.sources(session.connection).values)
    greeting = f"Watching {watched} source{'' if watched == 1 else 's'}. Stop with Ctrl-C."
    with scheduling(session.settings):
        return work_until_stopped(session, names, follow=True, greeting=greeting)


def _lasting(place: File) -> str:
    """A form that means the same from any folder."""
    from entrelinhas.ingest.downloads import is_url

    return str(place if is_url(place) else Path(place).expanduser().resolve())
