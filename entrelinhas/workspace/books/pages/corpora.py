"""The text that a page is about."""

from collections import defaultdict
from typing import NamedTuple

from entrelinhas.errors import InputError
from entrelinhas.queries.books import library as books
from entrelinhas.queries.books.pages import hits
from entrelinhas.queries.books.pages.hits import Piece
from entrelinhas.workspace.books.sides import two_sides
from entrelinhas.workspace.books.subcorpora import NO_BOOKS, Subcorpus, choose
from entrelinhas.workspace.session import Session

FINDING = ("tag", "narrate", "match")
"""The stages that change what a query finds."""


class Shelf(NamedTuple):
    """What there is to choose from."""

    facets: dict[str, list[str]]
    titles: dict[int, str]
    """As `book=` takes them."""
    unread: list[str]


def shelf(session: Session) -> Shelf:
    facets, titles = defaultdict(set), {}
    for book_id, facet, value in books.facets(session.connection):
        facets[facet].add(value)
        if facet == "book":
            titles[book_id] = value
    listed = books.books(session.connection).records()
    return Shelf(
        {facet: sorted(values) for facet, values in facets.items() if facet not in ("book_id", "year")},
        {book["book_id"]: titles[book["book_id"]] for book in listed if book["book_id"] in titles},
        [book["title"] for book in listed if book["sentences"] is None],
    )


def ready_corpora(session: Session, where: list[str], a: list[str], b: list[str]) -> list[Subcorpus]:
    """What meets `where`. Given `a`, two subcorpora within that: `a`, and `b` or the rest."""
    if not books.facets(session.connection):
        raise InputError(NO_BOOKS)
    session.catch_up(*FINDING)
    return list(two_sides(session, a, b, where)) if a else [choose(session, where)]


def pieces(session: Session, corpus: Subcorpus, facet: str) -> list[Piece]:
    return hits.pieces(session.connection, facet, *corpus)
