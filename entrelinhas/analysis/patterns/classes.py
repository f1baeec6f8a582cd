"""Groups the fillers of each grammatical relation into classes of meaning, by their contextual vectors."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]

DEFAULT_COSINE = 0.3
NAMED_AFTER = 3
# Of each relation. Clustering takes the square of this.
MOST_FILLERS = 2000
# An inflection's mean is drawn to zero as if this many more fillers had none of it.
_PRIOR_FILLERS = 10


class Use(NamedTuple):
    relation: str
    filler: str
    inflection: str
    """The filler's part of speech and features."""


class MeaningClass(NamedTuple):
    relation: str
    fillers: dict[str, float]
    """Each lemma with its cosine to the class's centre, the most typical first."""
    cohesion: float

    @property
    def name(self) -> str:
        return ", ".join(list(self.fillers)[:NAMED_AFTER])


def template_of(group: str, relation: str, name: str) -> str:
    return f"{group} · {relation} · {name}"


def _unit(vectors: Vectors) -> Vectors:
    unit: Vectors = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(min=1e-9)
    return unit


def _rows_by(keys: Sequence[Hashable]) -> dict[Hashable, list[int]]:
    rows = defaultdict(list)
    for row, key in enumerate(keys):
        rows[key].append(row)
    return rows


def _meanings(uses: Sequence[Use], vectors: Vectors) -> Vectors:
    """Take out what all fillers share, and then what a tense or a gender adds, or classes would be of those."""
    vectors = _unit(vectors)
    shares = np.empty(len(uses), dtype=np.float32)
    for rows in _rows_by([use[1:] for use in uses]).values():
        shares[rows] = 1 / len(rows)
    vectors = vectors - shares @ vectors / shares.sum()
    for rows in _rows_by([use.inflection for use in uses]).values():
        vectors[rows] -= shares[rows] @ vectors[rows] / (shares[rows].sum() + _PRIOR_FILLERS)
    return _unit(vectors)


def _clusters(centres: Vectors, least_cosine: float) -> Iterator[list[int]]:
    from scipy.cluster.hierarchy import fcluster, linkage

    distances = (1 - centres @ centres.T)[np.triu_indices(len(centres), 1)].clip(min=0)
    labels = fcluster(linkage(distances, "average"), 1 - least_cosine, "distance")
    return (rows for rows in _rows_by(labels.tolist()).values() if len(rows) > 1)


def find_classes(
    uses: Sequence[Use],
    vectors: Vectors,
    counts: Mapping[tuple[str, str], int],
    least_cosine: float = DEFAULT_COSINE,
) -> list[MeaningClass]:
    """Take a vector for each use, and how often each relation has each filler. A lone filler is in no class."""
    if not uses:
        return []
    meanings, rows_of = _meanings(uses, vectors), _rows_by([use[:2] for use in uses])
    by_relation = defaultdict(list)
    for relation, filler in sorted({use[:2] for use in uses}, key=lambda pair: (-counts[pair], pair)):
        by_relation[relation].append(filler)
    classes = []
    for relation, ranked in sorted(by_relation.items()):
        fillers = ranked[:MOST_FILLERS]
        centres = _unit(np.array([meanings[rows_of[relation, filler]].mean(0) for filler in fillers]))
        for rows in _clusters(centres, least_cosine) if len(fillers) > 1 else ():
            middle, size = centres[rows].mean(0), len(rows)
            cosines = dict(zip((fillers[row] for row in rows), (centres[rows] @ _unit(middle)).tolist(), strict=True))
            weights = {filler: round(cosine * counts[relation, filler] ** 0.5, 3) for filler, cosine in cosines.items()}
            typical = sorted(weights, key=weights.__getitem__, reverse=True)
            cohesion = (size * float(middle @ middle) - 1) / (size - 1)
            classes.append(MeaningClass(relation, {filler: cosines[filler] for filler in typical}, cohesion))
    return classes
