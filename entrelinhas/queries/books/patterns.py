"""Families, and the thesis's ranking of centres."""

from dataclasses import replace
from typing import NamedTuple

from entrelinhas.queries.rows import Rows, fetch
from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.records import record
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)


class Graph(NamedTuple):
    graph_id: int
    topic: str
    unit: str
    measure: str
    pooling: str
    item_count: int | None
    is_current: bool
    is_built: bool


class Mining(NamedTuple):
    mining_id: int
    topic: str
    threshold: float | None
    is_current: bool
    is_built: bool


class Pattern(NamedTuple):
    pattern_id: int
    mining_id: int
    topic: str
    book_ids: list[int] | None
    """The subcorpus that was mined."""


def families(
    connection: Connection, mining_id: int, group: str | None, limit: int | None, hidden: bool = False
) -> Rows:
    rows = fetch(connection, SQL["families"], mining_id=mining_id, group=group, limit=limit, hidden=hidden)
    # A construction may reach past its window, which would show only part of it.
    example = "wording" if any(each["unit"] == "window" for each in rows.records()) else "example"
    return replace(rows, brief=["pattern_id", "template", "name", "support", "books", example])


def pattern(connection: Connection, pattern_id: int) -> Pattern | None:
    return record(connection, Pattern, SQL["pattern"], pattern_id=pattern_id)


def members(connection: Connection, pattern_id: int, limit: int | None) -> Rows:
    rows = fetch(connection, SQL["members"], pattern_id=pattern_id, limit=limit)
    return replace(rows, brief=["occurrence_id", "sentence", "book", "chapter"])


def slots(connection: Connection, pattern_id: int) -> Rows:
    return fetch(connection, SQL["slots"], pattern_id=pattern_id)


def threshold_for(connection: Connection, graph_id: int, share: float | None) -> float | None:
    """None where the graph has no pairs."""
    threshold: float | None = scalar(connection, SQL["threshold_for"], graph_id=graph_id, share=share)
    return threshold


def centres(
    connection: Connection,
    graph_id: int,
    threshold: float | None,
    same_pos: bool,
    group: str | None,
    limit: int | None,
) -> Rows:
    options = {"threshold": threshold, "same_pos": same_pos, "group": group, "limit": limit}
    rows = fetch(connection, SQL["centres"], graph_id=graph_id, **options)
    return replace(rows, brief=["window_id", "text", "neighbours", "book", "chapter"])
