"""A sketch, a contrast of two, and the passages behind them."""

import logging
from collections.abc import Iterable
from dataclasses import replace

from entrelinhas.analysis.language.spelling import modernise
from entrelinhas.analysis.language.syntax.lexicon import MAIN_RELATIONS, RELATIONS
from entrelinhas.analysis.patterns.terms import part_of_speech
from entrelinhas.errors import InputError, UsageError
from entrelinhas.queries.books import sketches as queries
from entrelinhas.queries.books.sketches import Side
from entrelinhas.queries.rows import Rows
from entrelinhas.translation import Message
from entrelinhas.workspace.arguments import listed, resolve, row_limit
from entrelinhas.workspace.books.sides import two_sides
from entrelinhas.workspace.books.sketches.nodes import Node, find_node, is_condition
from entrelinhas.workspace.books.subcorpora import Conditions, choose
from entrelinhas.workspace.session import Session

log = logging.getLogger(__name__)

FILLERS, MINOR_FILLERS = 10, 3
# Of a node with fewer uses than this, a filler seen once is worth showing.
FEW_USES = 100
BRIEF = ["relation", "filler", "count", "log_dice", "example"]
BRIEF_CONTRAST = ["relation", "filler", "typical_of", "count", "other_count", "log_likelihood"]


def sketch(
    session: Session,
    node: str,
    *,
    against: Conditions = None,
    relation: str | Iterable[str] | None = None,
    filler: str | None = None,
    classes: bool = False,
    passages: bool = False,
    topic: str | None = None,
    pos: str | None = None,
    where: Conditions = None,
    min_count: int | None = None,
    limit: int | None = None,
) -> Rows:
    """Show what a word, a group or a character does and undergoes, how it is described, and what it owns.

    `against` is another of them, or conditions that choose a second subcorpus.
    """
    if min_count is not None and min_count < 1:
        raise UsageError(Message("--min-count must be 1 or more."))
    if against and (passages or filler):
        raise UsageError(Message("Passages are shown for one side at a time. Leave out --against."))
    top = row_limit(limit)
    relations = [resolve(name, RELATIONS, "relation") for name in listed(relation)] or list(RELATIONS)
    nodes, sides = _sides(session, node, listed(against), topic, part_of_speech(pos), where)
    uses = min(_announce(session, *pair) for pair in zip(nodes, sides, strict=True))
    found = None
    if classes:
        from entrelinhas.workspace.books.sketches.classes import classes_of

        is_one_corpus = len({str(side[2:]) for side in sides}) == 1
        found = classes_of(session, nodes, sides, relations, where if is_one_corpus else None)
    options = {"relations": relations, "classes": found and found.json}
    if passages or filler:
        # Each is a relation and a filler.
        fillers = filler and [
            f"{name}:{found.class_of(name, each) if found else each}"
            for name in relations
            for each in (filler, modernise(filler))
        ]
        return queries.passages(session.connection, sides[0], fillers=fillers or None, limit=top, **options)
    top = FILLERS if limit is None else top
    is_overview = limit is None and any(name in MAIN_RELATIONS for name in relations)
    rows = queries.sketch(
        session.connection, sides[0], sides[1] if against else None, limit=top,
        minor_limit=MINOR_FILLERS if is_overview else top,
        min_count=min_count or (1 if uses < FEW_USES else 2), **options,
    )  # fmt: skip
    if found:
        rows = found.shown(rows, nodes[0].name if nodes[0].kind == "group" and not against else None)
    else:
        rows = rows.only([name for name in rows.columns if name != "lemmas"])
    return replace(rows, brief=BRIEF_CONTRAST if against else BRIEF)


def _sides(
    session: Session, written: str, against: list[str], topic: str | None, pos: str | None, where: Conditions
) -> tuple[list[Node], list[Side]]:
    if against and all(map(is_condition, against)):
        corpora = (
            two_sides(session, where, against) if listed(where) else two_sides(session, against, None)[::-1]
        )
        book_ids = [book_id for corpus in corpora for book_id in corpus.book_ids or []]
        _check_parsed(session, book_ids)
        node = find_node(session, written, topic, pos, book_ids)
        names = ("; ".join(listed(where)) or "the rest", "; ".join(against))
        return [node, node], [
            Side(name, node.json, *corpus) for name, corpus in zip(names, corpora, strict=True)
        ]
    if len(against) > 1:
        raise UsageError(Message("--against takes one word, group or character, or else conditions."))
    corpus = choose(session, where)
    _check_parsed(session, corpus.book_ids)
    nodes = [find_node(session, each, topic, pos, corpus.book_ids) for each in (written, *against)]
    return nodes, [
        Side(name, node.json, *corpus) for name, node in zip((written, *against), nodes, strict=True)
    ]


def _check_parsed(session: Session, book_ids: list[int] | None) -> None:
    session.note_backlog("tag", "match")
    unparsed, books = queries.unparsed_books(session.connection, book_ids)
    if not books:
        raise InputError(Message("No book has been read yet. Load some, and run `entrelinhas work`."))
    problem = Message(
        "{unparsed} of {books} books were tagged without a parser, so sketches leave them out. "
        "Run `entrelinhas models upgrade`.",
        unparsed=unparsed,
        books=books,
    )
    if unparsed == books:
        raise InputError(problem)
    if unparsed:
        log.warning("%s", problem)


def _announce(session: Session, node: Node, side: Side) -> int:
    """Says how the name was read, and returns its number of uses."""
    uses = queries.node_count(session.connection, side)
    hint = f" For the word alone, write lemma:{node.name}." if node.kind == "group" else ""
    session.say("%s: the %s %r, with %d uses.%s", side.name, node.kind, node.name, uses, hint)
    return uses
