"""Finds the stored result that a method stands for, and has it computed if it is missing or stale."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, TypeVar

from entrelinhas.analysis.patterns import choices
from entrelinhas.analysis.patterns.choices import ALL_SIZES, LAST_FOUR, SIZES_WITH_FAMILIES
from entrelinhas.errors import EntrelinhasError, InputError, UsageError
from entrelinhas.queries.books import patterns
from entrelinhas.queries.books.patterns import Graph, Mining, Pattern
from entrelinhas.schema.database import scalar
from entrelinhas.schema.records import record, records
from entrelinhas.schema.statements import Statements
from entrelinhas.translation import Message
from entrelinhas.workers.stages import GROUPING, READING
from entrelinhas.workers.stages.stage import is_pending
from entrelinhas.workspace.books.method import Method
from entrelinhas.workspace.books.subcorpora import NO_BOOKS, choose
from entrelinhas.workspace.session import Session

log = logging.getLogger(__name__)

SQL = Statements(__file__)
STILL_CORRECTED = Message(
    "{title!r} was corrected, and has yet to be read again. Try after `entrelinhas work`."
)

Row = TypeVar("Row")
Result = TypeVar("Result", Graph, Mining)


class Space(NamedTuple):
    space_id: int
    generation: int
    is_default: bool


def ready_space(session: Session, topic: str, method: Method) -> int:
    """The id of a space that has its vectors."""
    options = {"topic": topic, "layer": _layer(session, method.layer), "pooling": method.pooling}
    space = _find_or_add(session, Space, SQL["find_space"], SQL["add_space"], options)
    if space.generation and space.is_default:
        session.note_backlog(*READING)
    else:
        session.catch_up(*READING)
    return space.space_id


def ready_graph(session: Session, topic: str, method: Method) -> Graph:
    """A graph whose pairs are stored."""
    options = {
        "size": method.item_size,
        "measure": method.measure,
        **choose(session, method.where)._asdict(),
        "space_id": ready_space(session, topic, method),
    }
    find = partial(_find_or_add, session, Graph, SQL["find_graph"], SQL["add_graph"], options)
    return _built(session, find, SQL["request_graph"], SQL["graph_failure"])


def ready_mining(session: Session, topic: str, method: Method) -> Mining:
    """A mining whose families are stored."""
    graph = ready_graph(session, topic, method)
    of_classes = method.unit == "relation"
    if not of_classes:
        _refuse_too_many_pairs(session, graph, method)
    options = {
        "graph_id": graph.graph_id,
        "threshold": method.threshold,
        "share": method.share,
        "same_pos": method.same_pos,
        "of_classes": of_classes,
    }
    find = partial(_find_or_add, session, Mining, SQL["find_mining"], SQL["add_mining"], options)
    mining = _built(session, find, SQL["request_mining"], SQL["mining_failure"])
    if not of_classes:
        _announce(session, graph, mining.threshold)
    return mining


def _refuse_too_many_pairs(session: Session, graph: Graph, method: Method) -> None:
    """From a sample, before a worker spends minutes finding out."""
    pairs, share = (graph.item_count or 0) ** 2 / 2, method.share or 0
    if method.threshold is not None and pairs > choices.MOST_PAIRS:
        share = scalar(session.connection, SQL["sampled_share"], **graph._asdict(), asked=method.threshold)
    choices.check_pair_count(share * pairs)


def graph_and_threshold(session: Session, topic: str, method: Method) -> tuple[Graph, float | None]:
    if method.unit == "relation":
        raise UsageError("--unit relation has classes, not pairs. Try --unit word.")
    graph, threshold = ready_graph(session, topic, method), method.threshold
    if threshold is None:
        threshold = patterns.threshold_for(session.connection, graph.graph_id, method.share)
    _announce(session, graph, threshold)
    return graph, threshold


def find_pattern(session: Session, pattern_id: int) -> Pattern:
    if found := patterns.pattern(session.connection, int(pattern_id)):
        return found
    raise InputError(
        Message(
            "There is no pattern {pattern_id}. Ids change when a topic is mined again: `entrelinhas "
            "patterns` shows the current ones.",
            pattern_id=pattern_id,
        )
    )


def refuse_while_corrected(session: Session, topic: str) -> None:
    """Until a corrected book is tagged again, its occurrences have the offsets of the old text."""
    if title := scalar(session.connection, SQL["corrected_book"], topic=topic):
        raise InputError(STILL_CORRECTED.filled(title=title))


def _announce(session: Session, graph: Graph, threshold: float | None) -> None:
    if session.runner.is_quiet:
        return
    if threshold is None:
        log.warning("The topic %r has too few occurrences in these books to compare.", graph.topic)
    else:
        bound = "cosine ≥" if graph.measure == "cosine" else f"{graph.measure} distance ≤"
        log.info(
            "%s: %d %ss, similar at %s %.4g", graph.topic, graph.item_count, graph.unit, bound, threshold
        )


def _built(session: Session, find: Callable[[], Result], request: str, failure: str) -> Result:
    """`request` is the statement that queues it, and `failure` the one that says why it was set aside."""
    found = find()
    # While books are still being read, the last result is shown rather than waiting for all of them.
    if found.is_current or (found.is_built and is_pending(session.connection, *READING)):
        return found
    session.connection.execute(request, found._asdict())
    session.catch_up(*READING, *GROUPING)
    found = find()
    if not found.is_current and (error := scalar(session.connection, failure, **found._asdict())):
        raise EntrelinhasError(f"This could not be computed ({error}).")
    return found


def _find_or_add(session: Session, kind: type[Row], find: str, add: str, options: dict[str, Any]) -> Row:
    # Looking first keeps a query that has its result from writing anything.
    if (found := record(session.connection, kind, find, **options)) is not None:
        return found
    if not scalar(session.connection, SQL["has_books"]):
        raise InputError(NO_BOOKS)
    session.connection.execute(add, options)
    return records(session.connection, kind, find, **options)[0]


def _layer(session: Session, layer: int | str | None) -> str:
    if layer is None:
        return "default"
    from entrelinhas.workers.models import encoders

    shape = encoders.settle(session.context).settings
    if str(layer) not in (LAST_FOUR, *map(str, range(shape["depth"] + 1))):
        raise UsageError(f"--layer must be a number from 0 to {shape['depth']}, or {LAST_FOUR}.")
    return "default" if str(layer) == str(shape["layer"]) else str(layer)


def add_default_jobs(session: Session) -> None:
    """Gives every topic its default space, graphs and minings under each encoder in use."""
    session.connection.execute(SQL["add_spaces"])
    session.connection.execute(SQL["add_graphs"], {"sizes": list(ALL_SIZES)})
    session.connection.execute(SQL["add_minings"], {"sizes": list(SIZES_WITH_FAMILIES)})
