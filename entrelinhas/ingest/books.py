"""Loads books. A book is known by the hash of its cleaned text."""

import logging
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from psycopg.types.json import Jsonb

from entrelinhas.errors import InputError, UsageError
from entrelinhas.ingest.cleaning import clean_book, digest, fold
from entrelinhas.ingest.files import PathLike, find_files, read_text
from entrelinhas.ingest.outcome import Outcome
from entrelinhas.ingest.tables import Layout, read_table
from entrelinhas.ingest.values import as_integer, as_line
from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.statements import Statements

log = logging.getLogger(__name__)

SQL = Statements(__file__)
BOOK_SUFFIXES = (".txt",)
LARGEST_BOOK = 20 << 20
LAYOUT = Layout(
    {
        "file": ("file", "arquivo", "filename", "path"),
        "title": ("title", "título", "obra"),
        "author": ("author", "autor", "autora"),
        "year": ("year", "ano"),
        "movement": ("movement", "movimento", "movimento literário"),
    },
    required="file",
)

Description = dict[str, Any]
"""A book's title, author, year and movement, and any other columns, by name."""


def ingest_books(
    connection: Connection, paths: Iterable[PathLike], metadata: PathLike | None, given: Description
) -> Outcome:
    outcome = Outcome()
    files = list(find_files(paths, BOOK_SUFFIXES, outcome.problems))
    given = parse_description({name: value for name, value in given.items() if value is not None})
    if "title" in given and len(files) > 1:
        raise UsageError(f"--title names one book, and {len(files)} were given. Use --metadata FILE.")
    described = _read_metadata(Path(metadata).expanduser(), outcome.problems) if metadata else {}
    for path in files:
        try:
            description = described.get(fold(path.name)) or described.get(fold(path.stem))
            if metadata and description is None:
                log.warning(
                    "%s is not listed in %s, so its author and year are unknown.", path.name, metadata
                )
            with connection.transaction():
                _store(connection, path, description or {}, given, outcome)
        except InputError as error:
            outcome.problems.append(str(error))
    return outcome


def parse_description(cells: Mapping[str, Any]) -> Description:
    """Known columns get their English names. An empty cell gives None."""
    names = LAYOUT.assign(cells)
    description: Description = {
        names.get(name) or as_line(name) or "": as_line(cell) for name, cell in cells.items()
    }
    if "year" in description:
        description["year"] = as_integer(description["year"], "year", 2999)
    return description


def describe(connection: Connection, book_id: int, description: Description) -> None:
    """Sets the fields that the description names, and leaves the others."""
    extras = {name: value for name, value in description.items() if name not in LAYOUT.fields}
    connection.execute(
        SQL["describe"], {"book_id": book_id, "fields": Jsonb(description), "extras": Jsonb(extras)}
    )


def _read_metadata(path: Path, problems: list[str]) -> dict[str, Description]:
    described: dict[str, Description] = {}
    for record in read_table(path, LAYOUT, problems):
        try:
            cells = parse_description(record.extras | record.fields)
            name = Path((cells.pop("file") or "").replace("\\", "/")).name
            description = {field: value for field, value in cells.items() if value is not None}
            if described.setdefault(fold(name), description) != description:
                raise InputError(f"{name!r} is described twice. Keep one row.")
        except InputError as error:
            problems.append(f"{record.place}: {error}")
    return described


def _store(
    connection: Connection, path: Path, listed: Description, given: Description, outcome: Outcome
) -> None:
    text = clean_book(read_text(path, LARGEST_BOOK))
    if not any(map(str.isalpha, text)):
        raise InputError(f"{path}: it has no text.")
    book = {"sha256": digest(text), "source": str(path), "text": text, "title": path.stem}
    is_new = scalar(connection, SQL["add"], **book)
    stored = connection.execute(SQL["find"], book).fetchall()[0]
    # A value that the file gave before is not applied again: the user may have corrected it since.
    changes = {name: value for name, value in listed.items() if stored.loaded_description.get(name) != value}
    describe(connection, stored.book_id, changes | given)
    connection.execute(SQL["remember"], {"book_id": stored.book_id, "listed": Jsonb(listed)})
    outcome.ids.append(stored.book_id)
    if is_new:
        outcome.added += 1
    elif connection.execute(SQL["find"], book).fetchall()[0].description != stored.description:
        outcome.updated += 1
    else:
        outcome.unchanged += 1
