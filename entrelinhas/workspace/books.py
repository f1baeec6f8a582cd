"""Loading books, describing them, and choosing some of them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from entrelinhas.errors import InputError, Message, UsageError
from entrelinhas.ingest.cleaning import fold
from entrelinhas.queries import books
from entrelinhas.queries.rows import Rows
from entrelinhas.workspace.base import Base, File, T, listed, resolve

Conditions = str | Iterable[str] | None
"""Such as "author=Machado de Assis" or "year=1860..1880"."""

NO_BOOKS = Message(
    "There are no books yet. Load some with `entrelinhas ingest books PATH`.",
    "Ainda não há obras. Envie algumas na página Obras.",
)


class Books(Base[T]):
    def ingest_books(
        self,
        paths: File | Iterable[File],
        metadata: File | None = None,
        title: str | None = None,
        author: str | None = None,
        year: int | None = None,
        movement: str | None = None,
        force: bool = False,
    ) -> T:
        """Load books from files, folders or URLs."""
        given = {"title": title, "author": author, "year": year, "movement": movement}
        return self._present(self._ingest_books(paths, metadata, given, force))

    def books_list(self, where: Conditions = None) -> T:
        """List the books."""
        return self._present(books.books(self._connection, self._subcorpus(where)))

    def books_edit(
        self,
        book: int | str,
        title: str | None = None,
        author: str | None = None,
        year: int | str | None = None,
        movement: str | None = None,
        metadata: Mapping[str, str] | None = None,
    ) -> T:
        """Correct a book, named by its id or title. An empty value makes a field unknown."""
        from entrelinhas.ingest.books.metadata import parse_description
        from entrelinhas.ingest.books.store import describe

        given = {"title": title, "author": author, "year": year, "movement": movement, **(metadata or {})}
        description = parse_description({name: value for name, value in given.items() if value is not None})
        if not description:
            raise UsageError('Say what to change, as in --author "Machado de Assis" or --set country=BR.')
        describe(self._connection, book_id := self._one_book(book), description)
        return self._present(books.books(self._connection, [book_id]))

    def _one_book(self, book: int | str) -> int:
        book_ids = sorted(self._matching(f"{'book_id' if str(book).isdigit() else 'book'}={book}"))
        if len(book_ids) > 1:
            raise InputError(f"Several books are called {book!r}. Give the id of one: {book_ids}.")
        return book_ids[0]

    def _ingest_books(
        self, paths: File | Iterable[File], metadata: File | None, given: dict[str, Any], force: bool = False
    ) -> Rows:
        from entrelinhas.ingest.books.loader import BookLoader

        return self._loaded(BookLoader(metadata, given, force).load(self._connection, listed(paths)))

    def _subcorpus(self, where: Conditions) -> list[int] | None:
        """The books that meet the conditions; None where there are no conditions."""
        return sorted(self._matching(*conditions)) if (conditions := listed(where)) else None

    def _matching(self, *conditions: str) -> set[int]:
        """Conditions on one facet are alternatives; those on different facets must all hold."""
        values: dict[str, dict[int, str]] = defaultdict(dict)
        for book_id, facet, value in books.facets(self._connection):
            values[facet][book_id] = value
        chosen: dict[str, set[int]] = defaultdict(set)
        for condition in conditions:
            name, equals, wanted = (part.strip() for part in condition.partition("="))
            if not equals:
                raise UsageError(
                    f"{condition!r} is no condition. Write author=NAME or year=1860..1880.",
                    f"{condition!r} não é uma condição. Escreva author=NOME ou year=1860..1880.",
                )
            if not values:
                raise InputError(NO_BOOKS)
            facet = resolve("book" if name == "title" else name, values, "column")
            chosen[facet] |= _with_value(values[facet], facet, wanted)
        if not (book_ids := set.intersection(*chosen.values())):
            raise InputError(
                f"No book meets all of: {'; '.join(conditions)}. `entrelinhas books list` shows them."
            )
        return book_ids


def _with_value(values: dict[int, str], facet: str, wanted: str) -> set[int]:
    if span := re.fullmatch(r"(\d*)\.\.(\d*)", wanted):
        low, high = int(span[1] or 0), float(span[2] or "inf")
        return {
            book_id for book_id, value in values.items() if value.isdecimal() and low <= int(value) <= high
        }
    found = {book_id for book_id, value in values.items() if fold(value) == fold(wanted)}
    if not found:
        resolve(wanted, sorted(set(values.values())), f"book whose {facet} is")
    return found
