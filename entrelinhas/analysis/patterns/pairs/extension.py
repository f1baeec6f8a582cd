"""Brings the closest pairs up to date when a few items are added, without comparing the old ones again."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from entrelinhas.analysis.patterns.choices import Measure
from entrelinhas.analysis.patterns.pairs.join import (
    BLOCK,
    Pairs,
    closeness_matrix,
    closest_pairs,
    collect_closest,
)
from entrelinhas.analysis.patterns.vectors import Vectors

# Beyond this, the whole join is quicker: it screens its pairs, and this does not.
GREATEST_NEW_SHARE = 0.05


class Known(NamedTuple):
    """An earlier join, which has every pair of the items that it compared, down to its floor."""

    pairs: Pairs
    was_compared: NDArray[np.bool_]
    floor: float


def extended_pairs(vectors: Vectors, measure: Measure, limit: int, known: Known) -> Pairs:
    """The same as `closest_pairs`."""
    new = np.flatnonzero(~known.was_compared)

    def blocks(bound: Callable[[], float]) -> Iterator[Pairs]:
        yield known.pairs
        for top, left in product(range(0, len(new), BLOCK), range(0, len(vectors), BLOCK)):
            rows = new[top : top + BLOCK]
            block = closeness_matrix(vectors[rows], vectors[left : left + BLOCK], measure)
            down, across = np.nonzero(block >= bound())
            one, other = rows[down], across + left
            first, second = np.sort([one, other], axis=0).astype(np.int32)
            yield Pairs(first, second, block[down, across]).select(known.was_compared[other] | (one < other))

    if len(new) <= GREATEST_NEW_SHARE * len(vectors):
        pairs = collect_closest(blocks, limit, known.floor)
        # Too few means that the floor must fall, to where the old items' pairs were not kept.
        if len(pairs.first) == limit or known.floor == -np.inf:
            return pairs
    return closest_pairs(vectors, measure, limit)
