"""Choosing some of the books by their metadata, and some of their words by chapter or by voice."""

import json
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from entrelinhas.errors import InputError, UsageError
from entrelinhas.ingest.cleaning import fold
from entrelinhas.queries.books import library as books
from entrelinhas.queries.books import scopes
from entrelinhas.translation import Message
from entrelinhas.workspace.arguments import listed, resolve
from entrelinhas.workspace.books.scopes import SPEECH, inner_facets, inner_values, number_test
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
    book_ids = sorted(_wanted(session, f"{'book_id' if str(book).isdigit() else 'book'}={book}")["book_ids"])
    if len(book_ids) > 1:
        raise InputError(f"Several books are called {book!r}. Give the id of one: {book_ids}.")
    return int(book_ids[0])


def choose(session: Session, where: Conditions) -> Subcorpus:
    """Conditions on one facet are alternatives; those on different facets must all hold."""
    return _as_subcorpus(_wanted(session, where))


def subcorpus(session: Session, where: Conditions) -> list[int] | None:
    """For what applies to whole books only: those that meet the conditions, or None if there are none."""
    book_ids, scope = choose(session, where)
    if scope:
        raise UsageError(
            Message("This applies to whole books, so it cannot choose by part, chapter, speech or speaker.")
        )
    return book_ids


def two_sides(
    session: Session, focus: Conditions, reference: Conditions, where: Conditions = None
) -> tuple[Subcorpus, Subcorpus]:
    """Two subcorpora with no word in common and their books listed. By default the second is the rest."""
    corpus = {"book_ids": {row.book_id for row in books.facets(session.connection)}} | _wanted(session, where)
    first, second = (_both(corpus, _wanted(session, side)) for side in (focus, reference))
    differing = [facet for facet in first if first[facet] != second.get(facet)]
    without = None if listed(reference) else first
    # Where only the books or the speech differ, the rest can be named outright, which is quicker.
    if without and differing in ([], ["book_ids"], ["speech"]):
        (facet,), without = differing or ["book_ids"], None
        second[facet] = second.get(facet, set(SPEECH.values())) - first[facet]
    sizes = [_count_books(session, first), _count_books(session, second, without)]
    shared = 0 if without else _count_books(session, _both(first, second))
    if not all(sizes) or shared:
        raise UsageError(
            Message(
                "Keyness needs books on each side and none on both. The focus has {focus}, the reference "
                "{reference}, and {both} are on both.",
                focus=sizes[0],
                reference=sizes[1],
                both=shared,
            )
        )
    return _as_subcorpus(first), _as_subcorpus(second, without)


def find_facet(session: Session, by: str) -> str:
    """One that the SQL function corpus_pieces() takes."""
    of_books = {"book", *(row.facet for row in books.facets(session.connection))} - {"book_id"}
    return resolve(by, sorted({*of_books, *inner_facets(session, by)}), "column")


def _wanted(session: Session, where: Conditions) -> Wanted:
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


def _both(first: Wanted, second: Wanted) -> Wanted:
    return {name: first.get(name, values) & values for name, values in (first | second).items()}


def _count_books(session: Session, wanted: Wanted, without: Wanted | None = None) -> int:
    """Its books, or none if it has no word in them."""
    scope = _as_subcorpus(wanted, without).scope
    has_words = all(wanted.values()) and (not scope or scopes.has_words(session.connection, scope))
    return len(wanted["book_ids"]) if has_words else 0


def _as_subcorpus(wanted: Wanted, without: Wanted | None = None) -> Subcorpus:
    book_ids = sorted(wanted["book_ids"]) if "book_ids" in wanted else None
    if not without and wanted.keys() <= {"book_ids"}:
        return Subcorpus(book_ids, None)
    return Subcorpus(book_ids, json.dumps(wanted | ({"not": without} if without else {}), default=sorted))
