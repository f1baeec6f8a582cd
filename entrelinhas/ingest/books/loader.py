"""Loads books. A book is known by the hash of its cleaned text."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

from psycopg.types.json import Jsonb

from entrelinhas.errors import InputError, UsageError
from entrelinhas.ingest.books.checks import check_book
from entrelinhas.ingest.books.editions import sketch
from entrelinhas.ingest.books.metadata import (
    Description,
    Listing,
    match_rows,
    parse_description,
    read_metadata,
)
from entrelinhas.ingest.books.source_book import READERS, SourceBook, read_book
from entrelinhas.ingest.books.store import describe, find_corrected, find_edition, replace_text
from entrelinhas.ingest.cleaning import digest
from entrelinhas.ingest.file import File
from entrelinhas.ingest.finding import Given, find_files, is_gone, one_file
from entrelinhas.ingest.outcome import Outcome
from entrelinhas.ingest.removed import find_marks
from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.statements import Statements
from entrelinhas.translation import Message

log = logging.getLogger(__name__)

SQL = Statements(__file__)

Arrival = Literal["new", "same text", "correction", "edition"]
"""What a file's text is to the stored books."""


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
        files = list(find_files(given, self.suffixes, outcome.problems, names_all=False))
        if "title" in self._given and len(files) > 1:
            raise UsageError(f"--title names one book, and {len(files)} were given. Use --metadata FILE.")
        if self._described is None:
            self._described = (
                read_metadata(self._metadata_file, outcome.problems) if self._metadata_file else {}
            )
        matched = match_rows(files, self._described)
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
                    outcome.include(self._store(connection, file, book, listed or {}))
            except InputError as error:
                outcome.fail(error)
        return outcome

    def companions(self, _: File) -> list[File]:
        return [self._metadata_file] if self._metadata_file else []

    def _store(self, connection: Connection, file: File, book: SourceBook, listed: Description) -> Outcome:
        sha256 = digest(book.text)
        connection.execute(SQL["lock"])
        if find_marks(connection, [sha256], self.force):
            note = Message("{file}: you removed this book before, so it was not loaded.", file=file)
            return Outcome(removed=1, notes=[note])
        row = {"sha256": sha256, "source": file.origin, "title": file.stem, "turn": self._turn, **vars(book)}
        book_id, arrival = self._place(connection, row)
        connection.execute(SQL["add_edition"], row | {"book_id": book_id})
        is_redescribed = self._describe(connection, book_id, arrival, book.description, listed)
        is_updated = arrival == "correction" or (arrival != "new" and is_redescribed)
        return Outcome(
            added=int(arrival == "new"),
            updated=int(is_updated),
            unchanged=int(arrival != "new" and not is_updated),
            editions=int(arrival == "edition"),
            ids=[book_id],
            notes=_notes(file, arrival, book.text, scalar(connection, SQL["title"], book_id=book_id)),
        )

    def _place(self, connection: Connection, row: dict[str, Any]) -> tuple[int, Arrival]:
        """Finds or adds the book that the text belongs to."""
        if same := connection.execute(SQL["same_text"], row).fetchone():
            if is_gone(same.source):
                connection.execute(SQL["move"], row)
            return same.book_id, "same text"
        source, text = row["source"], row["text"]
        sample = sketch(text)
        other = not self.force and (
            find_corrected(connection, source, text) or find_edition(connection, sample, len(text))
        )
        if not other:
            self._turn += 1
            return scalar(connection, SQL["add"], sketch=sample, **row), "new"
        if other.source == source:
            replace_text(connection, other.book_id, text, sample)
            return other.book_id, "correction"
        log.warning(
            "%s is another edition of %r (book %d), so it is not counted again. "
            "`ingest books --force` loads it as a book of its own.",
            *(source, other.title, other.book_id),
        )
        return other.book_id, "edition"

    def _describe(
        self, connection: Connection, book_id: int, arrival: Arrival, own: Description, listed: Description
    ) -> bool:
        """Returns whether anything changed. `own` is what the file says of itself, and only fills gaps."""
        before, loaded = connection.execute(SQL["find"], {"book_id": book_id}).fetchall()[0]
        own = {
            name: each
            for name, each in own.items()
            if name not in loaded and (arrival == "new" or before[name] is None)
        }
        if arrival == "edition":
            listed = {name: each for name, each in listed.items() if name not in loaded}
        # A value that the file gave before is not applied again: the user may have corrected it since.
        changes = {name: each for name, each in listed.items() if loaded.get(name) != each}
        describe(connection, book_id, own | changes | self._given)
        connection.execute(SQL["remember"], {"book_id": book_id, "listed": Jsonb(own | listed)})
        return bool(scalar(connection, SQL["find"], book_id=book_id) != before)


def _notes(file: File, arrival: Arrival, text: str, title: str) -> list[str]:
    """`title` is the stored book's."""
    if arrival == "same text":
        return [Message("{file}: its text is here already, as {title!r}.", file=file, title=title)]
    if arrival == "edition":
        told = Message(
            "{file}: it is another edition of {title!r}, so it is not counted again.", file=file, title=title
        )
        return [told]
    notes: list[str] = [Message("{file}: {doubt}", file=file, doubt=doubt) for doubt in check_book(text)]
    for note in notes:
        log.warning("%s", note)
    return notes
