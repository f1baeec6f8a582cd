"""Cuts sequences into pieces that the model can read, and gathers the pieces in batches."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple


class Piece(NamedTuple):
    start: int
    stop: int
    keep_start: int
    keep_stop: int
    """The piece answers for the tokens from keep_start to keep_stop; the rest is context."""


def cut(length: int, capacity: int) -> list[Piece]:
    """The fewest even pieces that overlap by a quarter of the capacity. Each token is kept once."""
    if length <= capacity:
        return [Piece(0, length, 0, length)] if length else []
    margin = capacity // 8
    inner = length - 2 * margin
    count = ceil(inner / (capacity - 2 * margin))
    seams = [margin + inner * number // count for number in range(count + 1)]
    return [
        Piece(
            start=seams[number] - margin,
            stop=seams[number + 1] + margin,
            keep_start=seams[number] if number else 0,
            keep_stop=seams[number + 1] if number < count - 1 else length,
        )
        for number in range(count)
    ]


def in_batches(lengths: list[int], capacity: int, batch_tokens: float) -> Iterator[list[Piece]]:
    """Pieces, with positions counted over all the sequences, from the longest to the shortest."""
    pieces, origin = [], 0
    for length in lengths:
        pieces += [Piece(*(origin + at for at in piece)) for piece in cut(length, capacity)]
        origin += length
    batch: list[Piece] = []
    tokens = 0
    for piece in sorted(pieces, key=lambda piece: piece.start - piece.stop):
        batch.append(piece)
        tokens += piece.stop - piece.start
        if tokens >= batch_tokens:
            yield batch
            batch, tokens = [], 0
    if batch:
        yield batch
