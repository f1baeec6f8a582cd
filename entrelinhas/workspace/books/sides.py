"""Two subcorpora that are compared."""

from collections import Counter
from typing import Any, NamedTuple

from entrelinhas.errors import UsageError
from entrelinhas.queries.books import library as books
from entrelinhas.queries.books import scopes
from entrelinhas.translation import Message
from entrelinhas.workspace.arguments import listed
from entrelinhas.workspace.books.method import Method
from entrelinhas.workspace.books.scopes import SPEECH
from entrelinhas.workspace.books.subcorpora import (
    Conditions,
    Subcorpus,
    Wanted,
    as_subcorpus,
    choose,
    wanted_by,
)
from entrelinhas.workspace.session import Session


class Sides(NamedTuple):
    """Two subcorpora, as the SQL functions keyness() and keywords() take them."""

    focus: list[int] | None
    reference: list[int] | None
    focus_scope: str | None
    reference_scope: str | None

    @classmethod
    def of(cls, focus: Subcorpus, reference: Subcorpus) -> "Sides":
        return cls(focus.book_ids, reference.book_ids, focus.scope, reference.scope)


NO_SIDES: dict[str, Any] = Sides([], [], None, None)._asdict() | {"focus_named": [], "reference_named": []}


def two_sides(
    session: Session, focus: Conditions, reference: Conditions, where: Conditions = None
) -> tuple[Subcorpus, Subcorpus]:
    """Two subcorpora with no word in common and their books listed. By default the second is the rest."""
    corpus = {"book_ids": {row.book_id for row in books.facets(session.connection)}} | wanted_by(
        session, where
    )
    first, second = (_both(corpus, wanted_by(session, side)) for side in (focus, reference))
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
    return as_subcorpus(first), as_subcorpus(second, without)


def _both(first: Wanted, second: Wanted) -> Wanted:
    return {name: first.get(name, values) & values for name, values in (first | second).items()}


def _count_books(session: Session, wanted: Wanted, without: Wanted | None = None) -> int:
    """Its books, or none if it has no word in them."""
    scope = as_subcorpus(wanted, without).scope
    has_words = all(wanted.values()) and (not scope or scopes.has_words(session.connection, scope))
    return len(wanted["book_ids"]) if has_words else 0


def default_focus(session: Session, method: Method) -> list[str]:
    """The commonest movement, or else author or book, that divides the corpus; none for one book."""
    corpus = choose(session, method.where).book_ids
    rows = [row for row in books.facets(session.connection) if not corpus or row.book_id in corpus]
    for facet in ("movement", "author", "book"):
        counts = Counter(sorted(row.value for row in rows if row.facet == facet))
        if len(counts) > 1:
            return [f"{facet}={max(counts, key=lambda value: (value != 'unknown', counts[value]))}"]
    return []


def chosen_sides(
    session: Session, method: Method, focus: Conditions, reference: Conditions
) -> dict[str, Any]:
    """For a report or an analysis: the fields of `Sides`, and the conditions that name each side."""
    if not (focus := listed(focus) or default_focus(session, method)):
        return NO_SIDES
    sides = Sides.of(*two_sides(session, focus, reference, method.where))
    return sides._asdict() | {"focus_named": focus, "reference_named": listed(reference)}
