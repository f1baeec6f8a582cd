"""The statistics of the corpus and of its pairs."""

from typing import Unpack

from entrelinhas.queries import statistics
from entrelinhas.workspace.base import T
from entrelinhas.workspace.books import Conditions
from entrelinhas.workspace.jobs import Jobs
from entrelinhas.workspace.method import Method, MethodOptions


class Statistics(Jobs[T]):
    def statistics_books(self, where: Conditions = None) -> T:
        """Count each book's sentences, words, subwords and split words."""
        from entrelinhas.workers import encoders

        self._note_backlog("tag")
        encoders.settle(self._context)
        self._catch_up("count")
        return self._present(statistics.books(self._connection, self._subcorpus(where)))

    def statistics_pairs(self, topic: str | None = None, **options: Unpack[MethodOptions]) -> T:
        """Show how each measure is spread over all the pairs."""
        graph = self._graph(self._topic(topic), Method(**options))
        return self._present(statistics.pairs(self._connection, graph.graph_id))

    def statistics_groups(self, topic: str | None = None, **options: Unpack[MethodOptions]) -> T:
        """Show each word group's pairs at the threshold, and their mean under each measure."""
        method = Method(**options)
        graph, threshold = self._graph_and_threshold(self._topic(topic), method)
        return self._present(statistics.groups(self._connection, graph.graph_id, threshold, method.same_pos))
