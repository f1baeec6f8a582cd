"""Cuts a sequence that is longer than the model reads into overlapping pieces."""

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
