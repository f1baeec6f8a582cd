"""Where patterns and word groups occur, and what sets some books apart."""

import logging
from typing import Any, Unpack

from entrelinhas.errors import UsageError
from entrelinhas.queries.books import distribution as queries
from entrelinhas.queries.books import library as books
from entrelinhas.queries.rows import Rows
from entrelinhas.workspace.arguments import row_limit
from entrelinhas.workspace.books.jobs import find_pattern, ready_mining
from entrelinhas.workspace.books.method import Method, MethodOptions
from entrelinhas.workspace.books.sides import Sides, two_sides
from entrelinhas.workspace.books.subcorpora import Conditions, choose, find_facet
from entrelinhas.workspace.books.topics.names import find_group, find_topic
from entrelinhas.workspace.session import Session

log = logging.getLogger(__name__)


def distribution(
    session: Session,
    topic: str | None = None,
    *,
    by: str = "book",
    patterns: bool = False,
    pattern: int | None = None,
    group: str | None = None,
    limit: int | None = None,
    **options: Unpack[MethodOptions],
) -> Rows:
    """Show counts, rates and dispersion of the word groups, all the `patterns`, or one `pattern`."""
    method = Method(**options)
    if group and (patterns or pattern):
        raise UsageError("--group chooses a word group, so it does not go with --patterns or --pattern.")
    if pattern is None:
        counted = _counted(session, find_topic(session, topic), patterns, method)
    else:
        found = find_pattern(session, pattern)
        counted = {"topic": found.topic, "mining_id": found.mining_id}
    return queries.distribution(
        session.connection,
        **counted,
        facet=find_facet(session, by),
        **choose(session, method.where)._asdict(),
        pattern_id=pattern,
        group=find_group(session, counted["topic"], group),
        limit=row_limit(limit),
    )


def keyness(
    session: Session,
    topic: str | None = None,
    *,
    focus: Conditions,
    reference: Conditions = None,
    patterns: bool = False,
    limit: int | None = None,
    **options: Unpack[MethodOptions],
) -> Rows:
    """Compare the word groups or the `patterns` of `focus` with `reference`, or with the rest."""
    method = Method(**options)
    sides = Sides.of(*two_sides(session, focus, reference, method.where))
    counted = _counted(session, find_topic(session, topic), patterns, method)
    rows = queries.keyness(session.connection, **counted, **sides._asdict(), limit=row_limit(limit))
    if rows.values and all(row["log_ratio_low"] is None for row in rows.records()):
        log.warning(
            "There is no interval: it takes three books on each side and eight in all. "
            "These figures describe the books that you have, and no others."
        )
    return rows


def books_cluster(session: Session, topic: str | None = None, **options: Unpack[MethodOptions]) -> Rows:
    """Group the books by how often they use each pattern, with no labels."""
    mining = ready_mining(session, find_topic(session, topic), Method(**options))
    return books.clusters(session.connection, mining.mining_id)


def _counted(session: Session, topic: str, patterns: bool, method: Method) -> dict[str, Any]:
    if patterns:
        return {"topic": topic, "mining_id": ready_mining(session, topic, method).mining_id}
    if method != Method(where=method.where):
        raise UsageError("The method's options change patterns, not word groups. Pass --patterns too.")
    session.note_backlog("tag", "match")
    return {"topic": topic, "mining_id": None}
