"""Finds the closest pairs among vectors, exactly, in blocks of bounded size.

Closeness is the cosine, or minus the distance, so that higher is always closer. It is computed in double
precision and then rounded, which makes it the same whatever else is in the block.
"""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from entrelinhas.analysis.patterns.choices import Measure
from entrelinhas.analysis.patterns.vectors import Vectors, unit_length

BLOCK = 1024
# Screening imports torch, which repays its second only on a large join that keeps few of its pairs.
FEWEST_SCREENED = 12_000
GREATEST_SCREENED_SHARE = 0.02
SAMPLE = 4000


class Pairs(NamedTuple):
    first: NDArray[np.int32]
    second: NDArray[np.int32]
    closeness: NDArray[np.float32]

    def select(self, which: NDArray[np.bool_] | NDArray[np.intp] | slice) -> "Pairs":
        return Pairs(self.first[which], self.second[which], self.closeness[which])

    def neighbours(self, count: int) -> list[tuple[NDArray[np.int32], NDArray[np.float32]]]:
        """For each of `count` items, the others that it is paired with, closest first."""
        sources, targets = np.r_[self.first, self.second], np.r_[self.second, self.first]
        closeness = np.tile(self.closeness, 2)
        order = np.lexsort((targets, -closeness, sources))
        bounds = np.searchsorted(sources[order], np.arange(1, count))
        rows = zip(np.split(targets[order], bounds), np.split(closeness[order], bounds), strict=True)
        return list(rows)[:count]


def closest_pairs(vectors: Vectors, measure: Measure, limit: int, floor: float = -np.inf) -> Pairs:
    """At most `limit` pairs that reach the floor, closest first, each once, with first < second."""
    count = len(vectors)
    share = 2 * limit / max(count * (count - 1), 1)
    if count < FEWEST_SCREENED or measure == "manhattan" or share > GREATEST_SCREENED_SHARE:
        return collect_closest(partial(_every_block, vectors, measure), limit, floor)
    # Screening needs a bound from the start. A sample suggests one, and then lower ones if need be.
    sample = vectors[np.random.default_rng(0).choice(count, min(count, SAMPLE), replace=False)]
    expected = share * len(sample) * (len(sample) - 1) / 2
    sampled = collect_closest(
        partial(_every_block, sample, measure), round(4 * expected) + 100, floor
    ).closeness
    places = (round(1.2 * expected) + 20, round(4 * expected) + 99)
    for bound in (*(sampled[place] for place in places if place < len(sampled)), floor):
        pairs = collect_closest(partial(_screened_blocks, vectors, measure), limit, bound)
        if len(pairs.first) == limit:
            break
    return pairs


def collect_closest(
    blocks: Callable[[Callable[[], float]], Iterator[Pairs]], limit: int, floor: float
) -> Pairs:
    """`blocks` may leave out the pairs below a bound, which rises as closer ones are found."""
    found = [Pairs(np.zeros(0, np.int32), np.zeros(0, np.int32), np.zeros(0, np.float32))]
    held, bound = 0, float(np.float32(floor))

    def current_bound() -> float:
        return bound

    for pairs in blocks(current_bound):
        found.append(pairs)
        held += len(pairs.first)
        if held > 2 * limit:
            found, held = [_best(found, limit)], limit
            bound = float(found[0].closeness[-1])
    return _best(found, limit)


def _every_block(vectors: Vectors, measure: Measure, bound: Callable[[], float]) -> Iterator[Pairs]:
    for top in range(0, len(vectors), BLOCK):
        rows = _prepare(vectors[top : top + BLOCK], measure)
        for left in range(top, len(vectors), BLOCK):
            block = _closeness(rows, _prepare(vectors[left : left + BLOCK], measure), measure)
            reached = block >= bound()
            first, second = np.nonzero(np.triu(reached, 1) if left == top else reached)
            yield Pairs(
                (first + top).astype(np.int32), (second + left).astype(np.int32), block[first, second]
            )


def _screened_blocks(vectors: Vectors, measure: Measure, bound: Callable[[], float]) -> Iterator[Pairs]:
    from entrelinhas.analysis.patterns.pairs.screen import nearby_pairs

    squares = np.einsum("ij,ij->i", vectors, vectors, dtype=np.float64)
    lengths = np.sqrt(squares).clip(1e-30)
    is_cosine = measure == "cosine"

    def radius() -> float:
        """The bound as a distance, which for the cosine is between unit vectors. Rounding is allowed for."""
        return math.sqrt(2 * (1 - bound()) + 1e-6) if is_cosine else -bound() * (1 + 1e-6)

    for first, second, products in nearby_pairs(vectors, 1 / lengths if is_cosine else None, radius):
        if is_cosine:
            closeness = products / (lengths[first] * lengths[second])
        else:
            closeness = -np.sqrt((squares[first] + squares[second] - 2 * products).clip(0))
        pairs = Pairs(first.astype(np.int32), second.astype(np.int32), closeness.astype(np.float32))
        yield pairs.select(pairs.closeness >= bound())


def closeness_matrix(rows: Vectors, columns: Vectors, measure: Measure) -> NDArray[np.float32]:
    return _closeness(_prepare(rows, measure), _prepare(columns, measure), measure)


def _prepare(vectors: Vectors, measure: Measure) -> NDArray[np.float64]:
    return unit_length(vectors) if measure == "cosine" else vectors.astype(np.float64)


def _closeness(
    rows: NDArray[np.float64], columns: NDArray[np.float64], measure: Measure
) -> NDArray[np.float32]:
    if measure == "manhattan":
        from scipy.spatial.distance import cdist

        return np.asarray(-cdist(rows, columns, "cityblock"), dtype=np.float32)
    products = rows @ columns.T
    if measure == "euclidean":
        squares = np.square(rows).sum(1)[:, None] + np.square(columns).sum(1) - 2 * products
        products = -np.sqrt(squares.clip(0))
    return products.astype(np.float32)


def _best(found: list[Pairs], limit: int) -> Pairs:
    pairs = Pairs(*map(np.concatenate, zip(*found, strict=True)))
    if len(pairs.first) > limit:
        pairs = pairs.select(pairs.closeness >= np.partition(pairs.closeness, -limit)[-limit])
    return pairs.select(np.lexsort((pairs.second, pairs.first, -pairs.closeness))[:limit])
