"""Mining a topic, and reading its patterns."""

from collections.abc import Iterable
from typing import Unpack

from entrelinhas.errors import InputError
from entrelinhas.queries import books, patterns
from entrelinhas.workers.stages import MINING
from entrelinhas.workspace.base import File, T, row_limit
from entrelinhas.workspace.jobs import Jobs
from entrelinhas.workspace.method import Method, MethodOptions
from entrelinhas.workspace.topics import Groups


class Patterns(Jobs[T]):
    def mine(
        self,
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
        centres: bool = False,
        limit: int | None = None,
        **options: Unpack[MethodOptions],
    ) -> T:
        """Load books, mine them, and show the topic's patterns in all the books of the workspace."""
        Method(**options)
        topic = self._add_topic(topic or self._topic(None), words)
        self._group(topic, group)
        self._ingest_books(
            paths, metadata, {"title": title, "author": author, "year": year, "movement": movement}
        )
        if not books.books(self._connection).values:
            self._problems.clear()
            raise InputError("No book was loaded, so there is nothing to mine.")
        self._catch_up(*MINING, "count")
        return self.patterns(topic, group=group, centres=centres, limit=limit, **options)

    def patterns(
        self,
        topic: str | None = None,
        *,
        group: str | None = None,
        centres: bool = False,
        hidden: bool = False,
        limit: int | None = None,
        **options: Unpack[MethodOptions],
    ) -> T:
        """Show a topic's families, or with `centres` its items ranked by how many others they resemble."""
        method, topic, limit = Method(**options), self._topic(topic), row_limit(limit)
        group = self._group(topic, group)
        if not centres:
            mining_id = self._mining(topic, method).mining_id
            return self._present(patterns.families(self._connection, mining_id, group, limit, hidden))
        graph, threshold = self._graph_and_threshold(topic, method)
        return self._present(
            patterns.centres(self._connection, graph.graph_id, threshold, method.same_pos, group, limit)
        )

    def members(self, pattern_id: int, limit: int | None = None) -> T:
        """Show a family's members in their sentences, the most typical first."""
        return self._present(
            patterns.members(self._connection, self._pattern(pattern_id).pattern_id, row_limit(limit))
        )

    def slots(self, pattern_id: int) -> T:
        """Show the words that fill each slot of a family. Slot 0 is the target."""
        return self._present(patterns.slots(self._connection, self._pattern(pattern_id).pattern_id))
