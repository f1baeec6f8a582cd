"""Choosing some of the books by their metadata."""

import re
from collections import defaultdict
from collections.abc import Iterable

from entrelinhas.errors import InputError, UsageError
from entrelinhas.ingest.cleaning import fold
from entrelinhas.queries import books
from entrelinhas.translation import Message
from entrelinhas.workspace.arguments import listed, resolve
from entrelinhas.workspace.session import Session

Conditions = str | Iterable[str] | None
"""Such as "author=Machado de Assis" or "year=1860..1880"."""
NO_BOOKS = Message("There are no books yet. Load some with `entrelinhas ingest books PATH`.")


def find_book(session: Session, book: int | str) -> int:
    book_ids = sorted(_matching(session, f"{'book_id' if str(book).isdigit() else 'book'}={book}"))
    if len(book_ids) > 1:
        raise InputError(f"Several books are called {book!r}. Give the id of one: {book_ids}.")
    return book_ids[0]


def subcorpus(session: Session, where: Conditions) -> list[int] | None:
    """The books that meet the conditions; None where there are no conditions."""
    return sorted(_matching(session, *conditions)) if (conditions := listed(where)) else None


def _matching(session: Session, *conditions: str) -> set[int]:
    """Conditions on one facet are alternatives; those on different facets must all hold."""
    values: dict[str, dict[int, str]] = defaultdict(dict)
    for book_id, facet, value in books.facets(session.connection):
        values[facet][book_id] = value
    chosen: dict[str, set[int]] = defaultdict(set)
    for condition in conditions:
        name, equals, wanted = (part.strip() for part in condition.partition("="))
        if not equals:
            raise UsageError(
                Message(
                    "{condition!r} is no condition. Write author=NAME or year=1860..1880.",
                    condition=condition,
                )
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
