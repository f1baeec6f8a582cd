"""Groups the fillers of each grammatical relation into classes of meaning, by their contextual vectors."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from statistics import mode
from typing import NamedTuple, TypeVar

import numpy as np

from entrelinhas.analysis.language.neural.lemma_vectors import lemma_vectors
from entrelinhas.analysis.patterns.vectors import Vectors, scale_to_unit

Key = TypeVar("Key", bound=Hashable)

DEFAULT_COSINE = 0.3
NAMED_AFTER = 3
NAME_SEPARATOR, TEMPLATE_SEPARATOR = ", ", " · "
# Of each relation. Clustering takes the square of this.
MOST_FILLERS = 2000
# An inflection's mean is drawn to zero as if this many more fillers had none of it.
_PRIOR_FILLERS = 4
_SPELLING_RIDGE = 3.0
# The encoder knows little of a rare word, so the company that it keeps in other novels counts too.
_CONTEXT_WEIGHT, _COMPANY_WEIGHT = 0.8, 0.6


class Use(NamedTuple):
    relation: str
    filler: str
    pos: str
    morph: str


class MeaningClass(NamedTuple):
    relation: str
    fillers: dict[str, float]
    """Each lemma with its cosine to the class's centre, the most typical first."""
    cohesion: float

    @property
    def name(self) -> str:
        return name_of(self.fillers)


def name_of(lemmas: Iterable[str]) -> str:
    return NAME_SEPARATOR.join(islice(lemmas, NAMED_AFTER))


def _rows_by(keys: Sequence[Key]) -> dict[Key, list[int]]:
    rows = defaultdict(list)
    for row, key in enumerate(keys):
        rows[key].append(row)
    return rows


def _without_inflection(uses: Sequence[Use], vectors: Vectors) -> Vectors:
    """Take out what all fillers share, and what a tense or a gender adds, or classes would be of those."""
    vectors = scale_to_unit(vectors.copy())
    shares = np.empty(len(uses), dtype=np.float32)
    for rows in _rows_by([use[1:] for use in uses]).values():
        shares[rows] = 1 / len(rows)
    vectors = vectors - shares @ vectors / shares.sum()
    for rows in _rows_by([use[2:] for use in uses]).values():
        vectors[rows] -= shares[rows] @ vectors[rows] / (shares[rows].sum() + _PRIOR_FILLERS)
    return scale_to_unit(vectors)


def _without_spelling(lemmas: Sequence[str], vectors: Vectors) -> Vectors:
    """Take out what the letters predict: an encoder that reads pieces puts "amar" beside "amansar"."""
    from sklearn.feature_extraction import FeatureHasher
    from sklearn.linear_model import Ridge

    ends = ([*(word[:size] for size in range(1, 5)), f"-{word[-3:]}", f"-{word[-4:]}"] for word in lemmas)
    spelling = FeatureHasher(4096, input_type="string", dtype=np.float32).transform(ends)
    ridge = Ridge(_SPELLING_RIDGE, fit_intercept=False, solver="cholesky").fit(spelling, vectors)
    return scale_to_unit(vectors - ridge.predict(spelling))


def _meanings(uses: Sequence[Use], vectors: Vectors) -> dict[tuple[str, str], Vectors]:
    """Return one vector for each lemma and part of speech."""
    plain, rows_of = _without_inflection(uses, vectors), _rows_by([(use.filler, use.pos) for use in uses])
    lemmas = sorted(rows_of)
    means = scale_to_unit(np.array([plain[rows_of[lemma]].mean(0) for lemma in lemmas]))
    contexts = _without_spelling([lemma for lemma, _ in lemmas], means)
    joined = np.hstack([_CONTEXT_WEIGHT * contexts, _COMPANY_WEIGHT * scale_to_unit(lemma_vectors(lemmas))])
    return dict(zip(lemmas, joined, strict=True))


def _clusters(centres: Vectors, least_cosine: float) -> Iterator[list[int]]:
    from scipy.cluster.hierarchy import fcluster, linkage

    distances = (1 - centres @ centres.T)[np.triu_indices(len(centres), 1)].clip(min=0)
    labels = fcluster(linkage(distances, "average"), 1 - least_cosine, "distance")
    return (rows for rows in _rows_by(labels.tolist()).values() if len(rows) > 1)


def _described(
    relation: str, fillers: list[str], vectors: Vectors, counts: Mapping[tuple[str, str], int]
) -> MeaningClass:
    vectors, size = scale_to_unit(vectors), len(fillers)
    middle = vectors.mean(0)
    cosines = dict(zip(fillers, (vectors @ scale_to_unit(middle.copy())).tolist(), strict=True))
    # Rounded, or the last digits would choose between the two words of a pair.
    typical = sorted(fillers, key=lambda each: -round(cosines[each] * counts[relation, each] ** 0.5, 3))
    cohesion = (size * float(middle @ middle) - 1) / (size - 1)
    return MeaningClass(relation, {filler: cosines[filler] for filler in typical}, cohesion)


def find_classes(
    uses: Sequence[Use],
    vectors: Vectors,
    counts: Mapping[tuple[str, str], int],
    least_cosine: float = DEFAULT_COSINE,
) -> list[MeaningClass]:
    """Take a vector for each use, and the count of each relation and filler. A lone filler is in no class."""
    if not uses:
        return []
    meanings, rows_of = _meanings(uses, vectors), _rows_by([use[:2] for use in uses])
    by_relation = defaultdict(list)
    for relation, filler in sorted(rows_of, key=lambda pair: (-counts[pair], pair)):
        by_relation[relation].append(filler)
    classes = []
    for relation, ranked in sorted(by_relation.items()):
        fillers = ranked[:MOST_FILLERS]
        tags = (mode(uses[row].pos for row in rows_of[relation, filler]) for filler in fillers)
        centres = np.array([meanings[lemma] for lemma in zip(fillers, tags, strict=True)])
        for rows in _clusters(centres, least_cosine) if len(fillers) > 1 else ():
            classes.append(_described(relation, [fillers[row] for row in rows], centres[rows], counts))
    return classes
