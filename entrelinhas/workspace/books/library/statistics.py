"""The statistics of the corpus and of its pairs."""

from typing import Unpack

from entrelinhas.queries.books import statistics
from entrelinhas.queries.rows import Rows
from entrelinhas.workspace.books.jobs import graph_and_threshold, ready_graph
from entrelinhas.workspace.books.method import Method, MethodOptions
from entrelinhas.workspace.books.subcorpora import Conditions, subcorpus
from entrelinhas.workspace.books.topics.names import find_topic
from entrelinhas.workspace.session import Session


def statistics_books(session: Session, where: Conditions = None) -> Rows:
    """Count each book's sentences, words, subwords and split words."""
    from entrelinhas.workers.models import encoders

    session.note_backlog("tag")
    encoders.settle(session.context)
    session.catch_up("count")
    return statistics.books(session.connection, subcorpus(session, where))


def statistics_sentences(session: Session, where: Conditions = None) -> Rows:
    """Count the sentences that have each number of words, of verbs, of auxiliaries and of nouns."""
    session.note_backlog("tag")
    session.catch_up("narrate", "phrases")
    return statistics.sentences(session.connection, subcorpus(session, where))


def statistics_pairs(session: Session, topic: str | None = None, **options: Unpack[MethodOptions]) -> Rows:
    """Show how each measure is spread over all the pairs."""
    graph = ready_graph(session, find_topic(session, topic), Method(**options))
    return statistics.pairs(session.connection, graph.graph_id)


def statistics_groups(session: Session, topic: str | None = None, **options: Unpack[MethodOptions]) -> Rows:
    """Show each word group's pairs at the threshold, and their mean under each measure."""
    method = Method(**options)
    graph, threshold = graph_and_threshold(session, find_topic(session, topic), method)
    return statistics.groups(session.connection, graph.graph_id, threshold, method.same_pos)
