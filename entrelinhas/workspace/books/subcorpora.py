"""Choosing some of the books by their metadata, and some of their words by chapter or by voice."""

import json
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from entrelinhas.errors import InputError, UsageError
from entrelinhas.ingest.cleaning import fold
from entrelinhas.queries.books import library as books
from entrelinhas.translation import Message
from entrelinhas.workspace.arguments import listed, resolve
from entrelinhas.workspace.books.scopes import inner_facets, inner_values, number_test
from entrelinhas.workspace.session import Session

Conditions = str | Iterable[str] | None
"""Such as "author=Machado de Assis", "year=1860..1880" or "speaker=Isaura"."""
Wanted = dict[str, set[Any]]
"""The values of each facet inside a book, and under "book_ids" the books."""
NO_BOOKS = Message("There are no books yet. Load some with `entrelinhas ingest books PATH`.")


class Subcorpus(NamedTuple):
    """A word is in it if it meets both."""

    book_ids: list[int] | None
    """None for all the books."""
    scope: str | None
    """The JSON that the SQL function word_places() takes; None for whole books."""


def find_book(session: Session, book: int | str) -> int:
    book_ids = sorted(
        wanted_by(session, f"{'book_id' if str(book).isdigit() else 'book'}={book}")["book_ids"]
    )
    if len(book_ids) > 1:
        raise InputError(f"Several books are called {book!r}. Give the id of one: {book_ids}.")
    return int(book_ids[0])


def choose(session: Session, where: Conditions) -> Subcorpus:
    """Conditions on one facet are alternatives; those on different facets must all hold."""
    return as_subcorpus(wanted_by(session, where))


def subcorpus(session: Session, where: Conditions) -> list[int] | None:
    """For what applies to whole books only: those that meet the conditions, or None if there are none."""
    book_ids, scope = choose(session, where)
    if scope:
        raise UsageError(
            Message("This applies to whole books, so it cannot choose by part, chapter, speech or speaker.")
        )
    return book_ids


def find_facet(session: Session, by: str) -> str:
    """One that the SQL function corpus_pieces() takes."""
    of_books = {"book", *(row.facet for row in books.facets(session.connection))} - {"book_id"}
    return resolve(by, sorted({*of_books, *inner_facets(session, by)}), "column")


def wanted_by(session: Session, where: Conditions) -> Wanted:
    if not (conditions := listed(where)):
        return {}
    values: dict[str, dict[int, str]] = defaultdict(dict)
    for book_id, facet, value in books.facets(session.connection):
        values[facet][book_id] = value
    parsed = [_parse(session, condition, list(values)) for condition in conditions]
    chosen: dict[str, set[int]] = defaultdict(set)
    for facet, value in parsed:
        if facet in values:
            chosen[facet] |= _with_value(values[facet], facet, value)
    wanted: Wanted = {"book_ids": set.intersection(*chosen.values())} if chosen else {}
    if chosen and not wanted["book_ids"]:
        raise InputError(
            Message(
                "No book meets all of: {conditions}. `entrelinhas books list` shows them.",
                conditions="; ".join(conditions),
            )
        )
    book_ids = sorted(wanted["book_ids"]) if chosen else None
    for facet, value in parsed:
        if facet not in values:
            wanted.setdefault(facet, set()).update(inner_values(session, facet, value, book_ids))
    return wanted


def _parse(session: Session, condition: str, of_books: list[str]) -> tuple[str, str]:
    name, equals, value = (part.strip() for part in condition.partition("="))
    if not equals:
        raise UsageError(
            Message(
                "{condition!r} is no condition. Write author=NAME or year=1860..1880.", condition=condition
            )
        )
    if not of_books:
        raise InputError(NO_BOOKS)
    # A column of the metadata goes before a facet of the same name.
    own = set(map(fold, of_books))
    facets = [*of_books, *(facet for facet in inner_facets(session, name) if fold(facet) not in own)]
    return resolve({"title": "book", "is_speech": "speech"}.get(name, name), facets, "column"), value


def _with_value(values: dict[int, str], facet: str, wanted: str) -> set[int]:
    if test := number_test(wanted):
        return {book_id for book_id, value in values.items() if value.isdecimal() and test(int(value))}
    found = {book_id for book_id, value in values.items() if fold(value) == fold(wanted)}
    if not found:
        resolve(wanted, sorted(set(values.values())), f"book whose {facet} is")
    return found


def as_subcorpus(wanted: Wanted, without: Wanted | None = None) -> Subcorpus:
    book_ids = sorted(wanted["book_ids"]) if "book_ids" in wanted else None
    if not without and wanted.keys() <= {"book_ids"}:
        return Subcorpus(book_ids, None)
    return Subcorpus(book_ids, json.dumps(wanted | ({"not": without} if without else {}), default=sorted))
