"""Stores a mining's patterns, whether they are families or classes of meaning."""

from collections.abc import Sequence
from typing import NamedTuple

from entrelinhas.schema.bulk import copy_rows, reserve_ids
from entrelinhas.schema.database import Connection

PATTERN_COLUMNS = """
    pattern_id int4, mining_id int4, rank int4, cohesion float4, interest float4, query text, matches int4,
    template text, example text, support int4,
    longest_size int4, longest_template text, longest_example text, longest_support int4
"""
MEMBER_COLUMNS = """
    pattern_id int4, is_example bool, occurrence_id int4, similarity float4, reaches_longest bool,
    wording text
"""


class Member(NamedTuple):
    occurrence_id: int
    similarity: float
    reaches_longest: bool
    wording: str


class Summary(NamedTuple):
    """A pattern at one size."""

    template: str
    example: str
    support: int


class Pattern(NamedTuple):
    members: list[Member]
    """The example first."""
    summary: Summary
    longest_size: int
    longest: Summary
    cohesion: float
    interest: float
    query: str | None
    matches: int


def store_patterns(connection: Connection, mining_id: int, ranked: Sequence[Pattern]) -> None:
    patterns = dict(zip(reserve_ids(connection, "pattern", len(ranked)), ranked, strict=True))
    rows = (
        (id_, mining_id, rank, each.cohesion, each.interest, each.query, each.matches, *each.summary,
         each.longest_size, *each.longest)
        for rank, (id_, each) in enumerate(patterns.items(), 1)
    )  # fmt: skip
    copy_rows(connection, "pattern", PATTERN_COLUMNS, rows)
    members = (
        (id_, number == 0, *member)
        for id_, each in patterns.items()
        for number, member in enumerate(each.members)
    )
    copy_rows(connection, "pattern_member", MEMBER_COLUMNS, members)
