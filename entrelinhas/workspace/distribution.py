"""Where patterns and word groups occur, and what sets some books apart."""

import logging
from typing import Any, Unpack

from entrelinhas.errors import UsageError
from entrelinhas.queries import books, distribution
from entrelinhas.workspace.base import T, resolve, row_limit
from entrelinhas.workspace.books import Conditions
from entrelinhas.workspace.jobs import Jobs
from entrelinhas.workspace.method import Method, MethodOptions

log = logging.getLogger(__name__)


class Distribution(Jobs[T]):
    def distribution(
        self,
        topic: str | None = None,
        *,
        by: str = "book",
        patterns: bool = False,
        pattern: int | None = None,
        group: str | None = None,
        limit: int | None = None,
        **options: Unpack[MethodOptions],
    ) -> T:
        """Show counts, rates and dispersion of the word groups, all the `patterns`, or one `pattern`."""
        method = Method(**options)
        if group and (patterns or pattern):
            raise UsageError("--group chooses a word group, so it does not go with --patterns or --pattern.")
        if pattern is None:
            counted = self._counted(self._topic(topic), patterns, method)
        else:
            found = self._pattern(pattern)
            counted = {"topic": found.topic, "mining_id": found.mining_id}
        facets = {"book", "chapter", *(row.facet for row in books.facets(self._connection))} - {"book_id"}
        rows = distribution.distribution(
            self._connection,
            **counted,
            facet=resolve(by, sorted(facets), "column"),
            book_ids=self._subcorpus(method.where),
            pattern_id=pattern,
            group=self._group(counted["topic"], group),
            limit=row_limit(limit),
        )
        return self._present(rows)

    def keyness(
        self,
        topic: str | None = None,
        *,
        focus: Conditions,
        reference: Conditions = None,
        patterns: bool = False,
        limit: int | None = None,
        **options: Unpack[MethodOptions],
    ) -> T:
        """Compare the word groups or the `patterns` of `focus` with `reference`, or with the rest."""
        method = Method(**options)
        sides = self._sides(method, focus, reference)
        if min(map(len, sides.values())) < 2:
            log.warning("One side has a single book, which cannot be resampled, so there is no interval.")
        counted = self._counted(self._topic(topic), patterns, method)
        return self._present(
            distribution.keyness(self._connection, **counted, **sides, limit=row_limit(limit))
        )

    def books_cluster(self, topic: str | None = None, **options: Unpack[MethodOptions]) -> T:
        """Group the books by how often they use each pattern, with no labels."""
        mining = self._mining(self._topic(topic), Method(**options))
        return self._present(books.clusters(self._connection, mining.mining_id))

    def _sides(self, method: Method, focus: Conditions, reference: Conditions) -> dict[str, list[int]]:
        corpus = set(self._subcorpus(method.where) or (row.book_id for row in books.facets(self._connection)))
        focus_ids = corpus & set(self._subcorpus(focus) or [])
        reference_ids = corpus & set(self._subcorpus(reference) or corpus - focus_ids)
        if not focus_ids or not reference_ids or focus_ids & reference_ids:
            raise UsageError(
                f"Keyness needs books on each side and none on both. The focus has {len(focus_ids)}, "
                f"the reference {len(reference_ids)}, and {len(focus_ids & reference_ids)} are on both.",
                "A comparação precisa de obras dos dois lados, e nenhuma pode estar em ambos.",
            )
        return {"focus": sorted(focus_ids), "reference": sorted(reference_ids)}

    def _counted(self, topic: str, patterns: bool, method: Method) -> dict[str, Any]:
        if patterns:
            return {"topic": topic, "mining_id": self._mining(topic, method).mining_id}
        if method != Method(where=method.where):
            raise UsageError("The method's options change patterns, not word groups. Pass --patterns too.")
        self._note_backlog("tag", "match")
        return {"topic": topic, "mining_id": None}
