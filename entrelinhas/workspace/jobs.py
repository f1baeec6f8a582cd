"""Finds the stored result that a method stands for, and has it computed if it is missing or stale."""

import logging
from typing import Any

from entrelinhas.analysis.patterns import choices
from entrelinhas.analysis.patterns.choices import LAST_FOUR
from entrelinhas.errors import EntrelinhasError, InputError, UsageError
from entrelinhas.queries import patterns
from entrelinhas.schema.database import scalar
from entrelinhas.schema.statements import Statements
from entrelinhas.workers.claims import is_pending
from entrelinhas.workers.stages import MINING, READING
from entrelinhas.workspace.base import T
from entrelinhas.workspace.books import NO_BOOKS
from entrelinhas.workspace.method import Method
from entrelinhas.workspace.topics import Topics

log = logging.getLogger(__name__)

SQL = Statements(__file__)


class Jobs(Topics[T]):
    def _space(self, topic: str, method: Method) -> int:
        """The id of a space that has its vectors."""
        options = {"topic": topic, "layer": self._layer(method.layer), "pooling": method.pooling}
        space = self._find_or_add("space", options)
        if space.generation and space.is_default:
            self._note_backlog(*READING)
        else:
            self._catch_up(*READING)
        return int(space.space_id)

    def _graph(self, topic: str, method: Method) -> Any:
        """A row of `graphs` whose pairs are stored."""
        options = {
            "size": method.item_size,
            "measure": method.measure,
            "book_ids": self._subcorpus(method.where),
        }
        return self._built("graph", {"space_id": self._space(topic, method), **options})

    def _mining(self, topic: str, method: Method) -> Any:
        """A row of `minings` whose families are stored."""
        graph = self._graph(topic, method)
        self._refuse_too_many_pairs(graph, method)
        options = {"threshold": method.threshold, "share": method.share, "same_pos": method.same_pos}
        mining = self._built("mining", {"graph_id": graph.graph_id, **options})
        self._announce(graph, mining.threshold)
        return mining

    def _refuse_too_many_pairs(self, graph: Any, method: Method) -> None:
        """From a sample, before a worker spends minutes finding out."""
        pairs, share = (graph.item_count or 0) ** 2 / 2, method.share or 0
        if method.threshold is not None and pairs > choices.MOST_PAIRS:
            share = scalar(self._connection, SQL["sampled_share"], **graph._asdict(), asked=method.threshold)
        choices.check_pair_count(share * pairs)

    def _graph_and_threshold(self, topic: str, method: Method) -> tuple[Any, float | None]:
        graph, threshold = self._graph(topic, method), method.threshold
        if threshold is None:
            threshold = patterns.threshold_for(self._connection, graph.graph_id, method.share)
        self._announce(graph, threshold)
        return graph, threshold

    def _pattern(self, pattern_id: int) -> Any:
        if found := patterns.pattern(self._connection, int(pattern_id)):
            return found
        raise InputError(
            f"There is no pattern {pattern_id}. Ids change when a topic is mined again: "
            "`entrelinhas patterns` shows the current ones.",
            "Esta família não existe mais: o tópico foi minerado de novo. Procure-a na página dele.",
        )

    def _announce(self, graph: Any, threshold: float | None) -> None:
        if threshold is None:
            log.warning("The topic %r has too few occurrences in these books to compare.", graph.topic)
        else:
            bound = "cosine ≥" if graph.measure == "cosine" else f"{graph.measure} distance ≤"
            log.info(
                "%s: %d %ss, similar at %s %.4g", graph.topic, graph.item_count, graph.unit, bound, threshold
            )

    def _built(self, kind: str, options: dict[str, Any]) -> Any:
        found = self._find_or_add(kind, options)
        # While books are still being read, the last result is shown rather than waiting for all of them.
        if found.is_current or (found.is_built and is_pending(self._connection, *READING)):
            return found
        self._connection.execute(SQL[f"request_{kind}"], found._asdict())
        self._catch_up(*(stage for stage in MINING if stage != "activate"))
        found = self._find_or_add(kind, options)
        if not found.is_current and (
            error := scalar(self._connection, SQL[f"{kind}_failure"], **found._asdict())
        ):
            raise EntrelinhasError(f"This could not be computed ({error}).")
        return found

    def _find_or_add(self, kind: str, options: dict[str, Any]) -> Any:
        # Looking first keeps a query that has its result from writing anything.
        if found := self._connection.execute(SQL[f"find_{kind}"], options).fetchone():
            return found
        if not scalar(self._connection, SQL["has_books"]):
            raise InputError(NO_BOOKS)
        self._connection.execute(SQL[f"add_{kind}"], options)
        return self._connection.execute(SQL[f"find_{kind}"], options).fetchone()

    def _layer(self, layer: int | str | None) -> str:
        if layer is None:
            return "default"
        from entrelinhas.workers import encoders

        shape = encoders.settle(self._context).settings
        if str(layer) not in (LAST_FOUR, *map(str, range(shape["depth"] + 1))):
            raise UsageError(f"--layer must be a number from 0 to {shape['depth']}, or {LAST_FOUR}.")
        return "default" if str(layer) == str(shape["layer"]) else str(layer)
