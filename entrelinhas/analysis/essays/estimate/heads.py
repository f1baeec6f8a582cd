"""Kernel ridge regression from an essay's traits to its marks, learned from raters of unlike severity."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from entrelinhas.analysis.essays.estimate.features import GRAM_BUCKETS, Traits
from entrelinhas.analysis.essays.estimate.linear import unit
from entrelinhas.analysis.essays.weights import Array

COMPONENTS = 96
OUTLIER = 4
# A word or pair of words seen under fewer themes than this tells the theme, not the quality.
FEWEST_THEMES = 6
# The weight of each part of the kernel, against a noise of 1.
WORDING, COUNTED, POOLED, CURVED = 0.5, 0.08, 0.17, 0.6
CURVATURE = 0.12
# The share of the kernel that raters have in common. The rest is each rater's own taste.
SHARED = 0.7
SEVERITY = 10.0


@dataclass(frozen=True)
class Space:
    """Puts traits on comparable scales."""

    centre: Array
    spread: Array
    projection: Array
    """To the few dimensions in which essays are compared with the training essays."""
    rarity: Array

    def dense(self, traits: Sequence[Traits]) -> Array:
        joined = np.array([np.concatenate([each.counted, each.pooled]) for each in traits], np.float32)
        return np.asarray(((joined - self.centre) / self.spread).clip(-OUTLIER, OUTLIER))

    def wording(self, traits: Traits) -> Array:
        return unit(np.log1p(traits.uses, dtype=np.float32) * self.rarity[traits.grams])


@dataclass(frozen=True)
class Heads:
    space: Space
    bias: Array
    by_trait: Array
    by_gram: Array
    anchors: Array
    by_anchor: Array

    def __call__(self, traits: Traits) -> Array:
        dense = self.space.dense([traits])
        linear = dense[0] @ self.by_trait + self.space.wording(traits) @ self.by_gram[traits.grams]
        return np.asarray(
            self.bias + linear + _closeness(dense @ self.space.projection, self.anchors)[0] @ self.by_anchor
        )


class Regression:
    """Computes the kernel once, so that fitting on any subset of the rows is cheap."""

    def __init__(
        self, traits: Sequence[Traits], themes: Sequence[str], raters: Sequence[str], noise: Array
    ) -> None:
        """A row's noise is its ridge: about 1, and more where its marks deserve less trust."""
        from scipy import sparse

        self._noise = noise
        self._space, self._raters = _fit_space(traits, themes), np.array(raters)
        self._dense = self._space.dense(traits)
        self._anchors = self._dense @ self._space.projection
        self._weights = _block_weights(traits[0], COUNTED, POOLED)
        rows = np.cumsum([0, *(len(each.grams) for each in traits)])
        values = np.concatenate([self._space.wording(each) for each in traits])
        columns = np.concatenate([each.grams for each in traits])
        self._wording: Any = sparse.csr_array((values, columns, rows), shape=(len(traits), GRAM_BUCKETS))
        self._wording.eliminate_zeros()
        # Common words make a sparse product slow, and are few enough for a dense one.
        common = np.bincount(self._wording.indices, minlength=GRAM_BUCKETS) > len(traits) / 40
        frequent, rare = self._wording[:, common].toarray(), self._wording[:, ~common]
        self._kernel = WORDING * (frequent @ frequent.T + (rare @ rare.T).toarray())
        self._kernel += (self._dense * self._weights) @ self._dense.T + CURVED * _closeness(
            self._anchors, self._anchors
        )

    def held_out(self, held: Array, targets: Array, voices: Sequence[Mapping[str, float]]) -> Array:
        """Predictions for the held rows, from a fit on the others."""
        dual, bias = self._solve(~held, targets, voices)
        return np.asarray(self._kernel[np.ix_(held, ~held)] @ dual + bias)

    def fit(self, targets: Array, voices: Sequence[Mapping[str, float]]) -> Heads:
        """Each target is predicted in its voice: a mix of the raters, in shares that add up to 1."""
        dual, bias = self._solve(np.ones(len(targets), bool), targets, voices)
        by_trait, by_gram = (self._dense * self._weights).T @ dual, WORDING * (self._wording.T @ dual)
        return Heads(self._space, bias, by_trait, by_gram, self._anchors, CURVED * dual)

    def _solve(
        self, rows: Array, targets: Array, voices: Sequence[Mapping[str, float]]
    ) -> tuple[Array, Array]:
        from scipy import linalg

        names, rater = np.unique(self._raters[rows], return_inverse=True)
        same = rater[:, None] == rater
        system = self._kernel[np.ix_(rows, rows)]
        system[~same] *= SHARED
        system[same] += SEVERITY
        system[np.diag_indices(len(system))] += self._noise[rows]
        mean = targets[rows].mean(0)
        factor = linalg.cho_factor(system.T, overwrite_a=True, check_finite=False)
        dual = linalg.cho_solve(factor, (targets[rows] - mean).astype(np.float32))
        heard = np.array([[voice.get(name, 0) for voice in voices] for name in names], np.float32)[rater]
        return dual * (SHARED + (1 - SHARED) * heard), mean + SEVERITY * (dual * heard).sum(0)


def _fit_space(traits: Sequence[Traits], themes: Sequence[str]) -> Space:
    from sklearn.utils.extmath import randomized_svd

    essays, by_theme = np.zeros(GRAM_BUCKETS), {theme: np.zeros(GRAM_BUCKETS, bool) for theme in themes}
    for each, theme in zip(traits, themes, strict=True):
        essays[each.grams] += 1
        by_theme[theme][each.grams] = True
    widespread = np.sum(list(by_theme.values()), 0) >= FEWEST_THEMES
    rarity = (widespread * np.log((len(traits) + 1) / (essays + 1))).astype(np.float32)
    joined = np.array([np.concatenate([each.counted, each.pooled]) for each in traits], np.float32)
    centre, spread = joined.mean(0), joined.std(0) + 1e-5
    balance = np.sqrt(_block_weights(traits[0], 1, 1))
    _, _, directions = randomized_svd((joined - centre) / spread * balance, COMPONENTS, random_state=0)
    return Space(centre, spread, (directions * balance).T, rarity)


def _block_weights(traits: Traits, counted: float, pooled: float) -> Array:
    """A weight for each dimension, such that each block as a whole has the one given."""
    blocks = ((counted, len(traits.counted)), (pooled, len(traits.pooled)))
    return np.concatenate([np.full(size, weight / size, np.float32) for weight, size in blocks])


def _closeness(points: Array, anchors: Array) -> Array:
    distances = np.einsum("ij,ij->i", points, points)[:, None] + np.einsum("ij,ij->i", anchors, anchors)
    return np.asarray(np.exp(-CURVATURE * (distances - 2 * points @ anchors.T)))
