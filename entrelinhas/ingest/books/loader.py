"""Loads books. A book is known by the hash of its cleaned text."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from psycopg.types.json import Jsonb

from entrelinhas.errors import InputError, UsageError
from entrelinhas.ingest.books.editions import sketch
from entrelinhas.ingest.books.reading import READERS, SourceBook, read_book
from entrelinhas.ingest.books.store import find_corrected, find_edition, replace_text
from entrelinhas.ingest.cleaning import digest, fold
from entrelinhas.ingest.essays import removal
from entrelinhas.ingest.file import File
from entrelinhas.ingest.finding import Given, find_files, is_gone, one_file
from entrelinhas.ingest.headers import Layout
from entrelinhas.ingest.outcome import Outcome
from entrelinhas.ingest.tables import read_table
from entrelinhas.ingest.values import as_integer, as_line
from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.statements import Statements

log = logging.getLogger(__name__)

SQL = Statements(__file__)
LAYOUT = Layout(
    {
        "file": ("file", "arquivo", "filename", "path", "nome do arquivo"),
        "title": ("title", "título", "obra"),
        "author": ("author", "autor", "autora"),
        "year": ("year", "ano", "ano de publicação"),
        "movement": ("movement", "movimento", "movimento literário"),
    },
    required=["file"],
)

Description = dict[str, Any]
"""A book's title, author, year and movement, and any other columns, by name."""
Listing = dict[str, list[tuple[list[str], Description]]]
"""For each file name in the metadata, its rows: their folders, innermost first, and what they say."""


@dataclass
class BookLoader:
    metadata: Given | None = None
    given: Description = field(default_factory=dict)
    force: bool = False

    suffixes = tuple(READERS)

    def __post_init__(self) -> None:
        self._given = parse_description({name: each for name, each in self.given.items() if each is not None})
        self._metadata_file = one_file(self.metadata) if self.metadata else None
        self._described: Listing | None = None
        self._turn = 0

    def load(self, connection: Connection, given: Iterable[Given]) -> Outcome:
        outcome = Outcome()
        files = list(find_files(given, self.suffixes, outcome.problems))
        if "title" in self._given and len(files) > 1:
            raise UsageError(f"--title names one book, and {len(files)} were given. Use --metadata FILE.")
        if self._described is None:
            self._described = (
                _read_metadata(self._metadata_file, outcome.problems) if self._metadata_file else {}
            )
        matched = _match_rows(files, self._described)
        for file in files:
            listed = matched.get(file.origin)
            if self._metadata_file and file.origin not in matched:
                log.warning("%s is not listed in %s.", "/".join(file.parts), self._metadata_file)
            elif self._metadata_file and listed is None:
                outcome.problems.append(
                    f"{file}: its name is ambiguous in {self._metadata_file}, so no row was applied. "
                    "Give each file one row, with its folder."
                )
            try:
                book = read_book(file)
                with connection.transaction():
                    self._store(connection, file, book, listed or {}, outcome)
            except InputError as error:
                outcome.fail(error)
        return outcome

    def companions(self, _: File) -> list[File]:
        return [self._metadata_file] if self._metadata_file else []

    def _store(
        self, connection: Connection, file: File, book: SourceBook, listed: Description, outcome: Outcome
    ) -> None:
        row = {
            "sha256": digest(book.text),
            "source": file.origin,
            "title": file.stem,
            "turn": self._turn,
        } | vars(book)
        connection.execute(SQL["lock"])
        if removal.find_marks(connection, [row["sha256"]], self.force):  # type: ignore[list-item]
            outcome.removed += 1
            return
        if same := connection.execute(SQL["same_text"], row).fetchone():
            book_id, state = same.book_id, "unchanged"
            if is_gone(same.source):
                connection.execute(SQL["move"], row)
        else:
            row["sketch"] = sample = sketch(book.text)
            other = not self.force and (
                find_corrected(connection, file.origin, book.text)
                or find_edition(connection, sample, len(book.text))
            )
            if not other:
                book_id, state = scalar(connection, SQL["add"], **row), "added"
                self._turn += 1
            elif other.source == file.origin:
                book_id, state = other.book_id, "updated"
                replace_text(connection, book_id, book.text, sample)
            else:
                book_id, state = other.book_id, "edition"
                log.warning(
                    "%s is another edition of %r (book %d), so it is not counted again. "
                    "`ingest books --force` loads it as a book of its own.",
                    *(file, other.title, book_id),
                )
        connection.execute(SQL["add_edition"], row | {"book_id": book_id})
        before = connection.execute(SQL["find"], {"book_id": book_id}).fetchall()[0]
        # What a file says of itself only fills gaps.
        own = {name: each for name, each in book.description.items() if name not in before.loaded_description}
        own = {
            name: each for name, each in own.items() if state == "added" or before.description[name] is None
        }
        if state == "edition":
            listed = {name: each for name, each in listed.items() if name not in before.loaded_description}
        # A value that the file gave before is not applied again: the user may have corrected it since.
        changes = {name: each for name, each in listed.items() if before.loaded_description.get(name) != each}
        describe(connection, book_id, own | changes | self._given)
        connection.execute(SQL["remember"], {"book_id": book_id, "listed": Jsonb(own | listed)})
        if state in ("unchanged", "edition"):
            after = connection.execute(SQL["find"], {"book_id": book_id}).fetchall()[0]
            state = "unchanged" if after.description == before.description else "updated"
        outcome.include(Outcome(ids=[book_id], **{state: 1}))  # type: ignore[arg-type]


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


def _read_metadata(file: File, problems: list[str]) -> Listing:
    described: Listing = defaultdict(list)
    for record in read_table(file, LAYOUT, problems):
        cells = record.extras | record.fields
        try:
            cells = parse_description(cells)
        except InputError as error:
            problems.append(f"{record.place}: {error} The rest of the row is used.")
            cells = parse_description(cells | {"year": None})
        name, *folders = _backwards(cells.pop("file", None) or "")
        described[name].append((folders, {key: value for key, value in cells.items() if value is not None}))
    return described


def _backwards(path: str) -> list[str]:
    return [name for part in reversed(re.split(r"[/\\]", path)) if (name := fold(part))] or [""]


def _match_rows(files: list[File], described: Listing) -> dict[str, Description | None]:
    """By origin, the row that shares the longest tail with each listed file's path; None if in doubt."""
    claims = defaultdict(list)
    for file in files:
        name, folders = fold(file.parts[-1]), _backwards(file.origin)[1:]
        fits = {}
        for key in (name, fold(file.stem)):
            for at, (listed, _) in enumerate(described.get(key, ())):
                shared = max(n for n in range(len(listed) + 1) if folders[:n] == listed[:n])
                fits[key, at] = (shared, shared == len(listed), key == name)
        for row, fit in fits.items():
            if fit == max(fits.values()):
                claims[row, name].append((fit, file.origin))
    matched: dict[str, Description | None] = {}
    for ((key, at), _), claimants in claims.items():
        # Of files with one name, a row describes only the one that it fits best.
        best = max(claimants)[0]
        origins = {origin for fit, origin in claimants if fit == best}
        description = described[key][at][1] if len(origins) == 1 else None
        for origin in origins:
            matched[origin] = description if matched.get(origin, description) == description else None
    return matched
