"""Which words go together in essays: latent semantic analysis of their stems."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from entrelinhas.analysis.essays.estimate.linear import unit
from entrelinhas.analysis.essays.weights import Array

DIMENSIONS = 64
FEWEST_ESSAYS = 4


@dataclass(frozen=True)
class Associations:
    stems: Array
    """Their hashes, sorted."""
    vectors: Array

    def __call__(self, stems: Sequence[int]) -> Array:
        """Of length one, or zero where no stem is known."""
        places, weights = _known(stems, self.stems)
        return unit(weights @ self.vectors[places])


def fit_associations(essays: Sequence[Sequence[int]]) -> Associations:
    from scipy import sparse
    from sklearn.utils.extmath import randomized_svd

    frequency = Counter(stem for essay in essays for stem in set(essay))
    stems = np.array(sorted(stem for stem, count in frequency.items() if count >= FEWEST_ESSAYS), np.int64)
    rarity = np.log([(len(essays) + 3) / (frequency[stem] + 3) for stem in stems.tolist()], dtype=np.float32)
    rows = [_known(essay, stems) for essay in essays]
    values = np.concatenate([unit(weights * rarity[places]) for places, weights in rows])
    columns, starts = np.concatenate([row[0] for row in rows]), np.cumsum([0, *(len(row[0]) for row in rows)])
    _, _, directions = randomized_svd(sparse.csr_array((values, columns, starts)), DIMENSIONS, random_state=0)
    # The first direction is what all essays share.
    return Associations(stems, directions[1:].T * rarity[:, None])


def _known(stems: Sequence[int], vocabulary: Array) -> tuple[Array, Array]:
    distinct, counts = np.unique(np.array(stems, np.int64), return_counts=True)
    places = np.searchsorted(vocabulary, distinct) % len(vocabulary)
    known = vocabulary[places] == distinct
    return places[known], 1 + np.log(counts[known], dtype=np.float32)
