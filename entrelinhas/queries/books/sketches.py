"""Sketches: the fillers of a node's grammatical relations, their passages, and their classes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from entrelinhas.queries.rows import Rows, fetch
from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.records import records
from entrelinhas.schema.statements import Statements

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

SQL = Statements(__file__)


class Side(NamedTuple):
    """A node in a subcorpus, as the SQL function sketch() takes them."""

    name: str
    node: str
    book_ids: list[int] | None
    scope: str | None


class Sample(NamedTuple):
    relation: str
    filler: str
    sentence_id: int
    position: int
    uses: int


class Filler(NamedTuple):
    """A row of a sketch. The fields with defaults belong to a single sketch, or else to a contrast."""

    relation: str
    filler: str
    lemmas: list[str]
    count: int  # type: ignore[assignment]
    log_dice: float | None
    example: str
    book: str
    total: int = 0
    frequency: int = 0
    typical_of: str = ""
    other_count: int = 0
    other_log_dice: float | None = None
    log_ratio: float | None = None
    log_likelihood: float = 0


def unparsed_books(connection: Connection, book_ids: list[int] | None) -> tuple[int, int]:
    """How many of the tagged books have no trees, and how many there are."""
    ((unparsed, books),) = connection.execute(SQL["unparsed_books"], {"book_ids": book_ids})
    return unparsed, books


def word_uses(connection: Connection, lemma: str, word: str, pos: str | None) -> tuple[int, int]:
    ((as_lemma, as_word),) = connection.execute(SQL["word_uses"], {"lemma": lemma, "word": word, "pos": pos})
    return as_lemma, as_word


def node_count(connection: Connection, side: Side) -> int:
    return int(scalar(connection, SQL["node_count"], **side._asdict()))


def sketch(connection: Connection, side: Side, other: Side | None, **options: object) -> Rows:
    if other is None:
        return fetch(connection, SQL["sketch"], **side._asdict(), **options)
    others = {f"other_{name}": value for name, value in other._asdict().items()}
    return fetch(connection, SQL["contrast"], **side._asdict(), **others, **options)


def passages(connection: Connection, side: Side, **options: object) -> Rows:
    rows = fetch(connection, SQL["passages"], **side._asdict(), **options)
    return replace(rows, brief=["relation", "filler", "sentence", "book", "chapter"])


def stored_classes(connection: Connection, mining_id: int) -> dict[tuple[str, str], str]:
    rows = connection.execute(SQL["stored_classes"], {"mining_id": mining_id})
    return {(relation, filler): name for relation, filler, name in rows}


def pattern_ids(connection: Connection, mining_id: int) -> dict[str, int]:
    return {
        row.template: row.pattern_id
        for row in connection.execute(SQL["pattern_ids"], {"mining_id": mining_id})
    }


def samples(connection: Connection, side: Side, relations: list[str], each: int, most: int) -> list[Sample]:
    return records(
        connection, Sample, SQL["samples"], **side._asdict(), relations=relations, each=each, most=most
    )


def word_vectors(
    connection: Connection, uses: Sequence[Sample]
) -> tuple[list[tuple[str, str]], "NDArray[np.float32]"]:
    """The part of speech and features of each filler, and its vector."""
    from entrelinhas.schema.bulk import unpack

    places = {"sentence_ids": [use.sentence_id for use in uses], "positions": [use.position for use in uses]}
    rows = connection.execute(SQL["word_vectors"], places, binary=True).fetchall()
    return [(row.pos, row.morph) for row in rows], unpack([row.embedding for row in rows])
