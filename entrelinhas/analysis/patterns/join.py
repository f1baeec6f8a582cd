"""Finds the closest pairs among vectors, exactly, in blocks of bounded size.

Closeness is the cosine, or minus the distance, so that higher is always closer. It is computed in double
precision and then rounded, which makes it the same whatever else is in the block.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from entrelinhas.analysis.patterns.choices import Measure
from entrelinhas.analysis.patterns.windows import Vectors

BLOCK = 1024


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
    found = [Pairs(np.zeros(0, np.int32), np.zeros(0, np.int32), np.zeros(0, np.float32))]
    held, bound = 0, np.float32(floor)
    for top in range(0, len(vectors), BLOCK):
        rows = _prepare(vectors[top : top + BLOCK], measure)
        for left in range(top, len(vectors), BLOCK):
            block = _closeness(rows, _prepare(vectors[left : left + BLOCK], measure), measure)
            reached = block >= bound
            first, second = np.nonzero(np.triu(reached, 1) if left == top else reached)
            found.append(
                Pairs((first + top).astype(np.int32), (second + left).astype(np.int32), block[first, second])
            )
            held += len(first)
            if held > 2 * limit:
                found, held = [_best(found, limit)], limit
                bound = found[0].closeness[-1]
    return _best(found, limit)


def closeness_matrix(rows: Vectors, columns: Vectors, measure: Measure) -> NDArray[np.float32]:
    return _closeness(_prepare(rows, measure), _prepare(columns, measure), measure)


def unit_length(vectors: NDArray[np.floating]) -> NDArray[np.float64]:
    wide = vectors.astype(np.float64)
    wide /= np.sqrt(np.einsum("ij,ij->i", wide, wide)).clip(1e-30)[:, None]
    return wide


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
