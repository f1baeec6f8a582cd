"""Mining a topic, and reading its patterns."""

from collections.abc import Iterable
from typing import Unpack

from entrelinhas.errors import InputError
from entrelinhas.queries.books import library as books
from entrelinhas.queries.books import patterns as queries
from entrelinhas.queries.rows import Rows
from entrelinhas.workers.stages import MINING
from entrelinhas.workspace.arguments import File, row_limit
from entrelinhas.workspace.books.jobs import find_pattern, graph_and_threshold, ready_mining
from entrelinhas.workspace.books.library.catalogue import load_books
from entrelinhas.workspace.books.method import Method, MethodOptions
from entrelinhas.workspace.books.topics.names import find_group, find_topic
from entrelinhas.workspace.books.topics.terms import Groups, define_topic, note_absent_words
from entrelinhas.workspace.session import Session


def mine(
    session: Session,
    paths: File | Iterable[File],
    topic: str | None = None,
    *,
    words: Groups = None,
    metadata: File | None = None,
    title: str | None = None,
    author: str | None = None,
    year: int | None = None,
    movement: str | None = None,
    group: str | None = None,
    all_uses: bool = False,
    centres: bool = False,
    limit: int | None = None,
    **options: Unpack[MethodOptions],
) -> Rows:
    """Load books, mine them, and show the topic's patterns in all the books of the workspace."""
    Method(**options)
    topic = define_topic(session, topic or find_topic(session, None), words, all_uses=all_uses)
    find_group(session, topic, group)
    load_books(
        session, paths, metadata, {"title": title, "author": author, "year": year, "movement": movement}
    )
    if not books.books(session.connection).values:
        raise InputError("No book was loaded, so there is nothing to mine.")
    session.catch_up(*MINING, "count", "phrases")
    note_absent_words(session, topic)
    return patterns(session, topic, group=group, centres=centres, limit=limit, **options)


def patterns(
    session: Session,
    topic: str | None = None,
    *,
    group: str | None = None,
    centres: bool = False,
    hidden: bool = False,
    limit: int | None = None,
    **options: Unpack[MethodOptions],
) -> Rows:
    """Show a topic's families, or with `centres` its items ranked by how many others they resemble."""
    method, topic, limit = Method(**options), find_topic(session, topic), row_limit(limit)
    group = find_group(session, topic, group)
    if not centres:
        mining_id = ready_mining(session, topic, method).mining_id
        return queries.families(session.connection, mining_id, group, limit, hidden)
    graph, threshold = graph_and_threshold(session, topic, method)
    return queries.centres(session.connection, graph.graph_id, threshold, method.same_pos, group, limit)


def members(session: Session, pattern_id: int, limit: int | None = None) -> Rows:
    """Show a family's members in their sentences, the most typical first."""
    return queries.members(session.connection, find_pattern(session, pattern_id).pattern_id, row_limit(limit))


def slots(session: Session, pattern_id: int) -> Rows:
    """Show the words that fill each slot of a family. Slot 0 is the target."""
    return queries.slots(session.connection, find_pattern(session, pattern_id).pattern_id)
