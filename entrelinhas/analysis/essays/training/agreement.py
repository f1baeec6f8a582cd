"""Measures of agreement between two sets of grades or flags."""

from typing import NamedTuple

import numpy as np

from entrelinhas.analysis.essays.weights import Array

RESAMPLES = 400
PERMUTATIONS = 2000
# With fewer prompts than this, resampling whole prompts says nothing, so essays are resampled.
FEWEST_CLUSTERS = 8


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


class Confusion(NamedTuple):
    true_positives: int
    false_positives: int
    false_negatives: int
    true_negatives: int

    @property
    def precision(self) -> float:
        return _ratio(self.true_positives, self.true_positives + self.false_positives)

    @property
    def recall(self) -> float:
        return _ratio(self.true_positives, self.true_positives + self.false_negatives)

    @property
    def specificity(self) -> float:
        return _ratio(self.true_negatives, self.true_negatives + self.false_positives)

    @property
    def f1(self) -> float:
        hits = 2 * self.true_positives
        return _ratio(hits, hits + self.false_positives + self.false_negatives)

    @property
    def accuracy(self) -> float:
        return _ratio(self.true_positives + self.true_negatives, sum(self))

    @property
    def balanced_accuracy(self) -> float:
        return (self.recall + self.specificity) / 2


def confusion(truth: Array, flagged: Array) -> Confusion:
    truth, flagged = np.asarray(truth, bool), np.asarray(flagged, bool)
    cells = (truth & flagged, ~truth & flagged, truth & ~flagged, ~truth & ~flagged)
    return Confusion(*(int(cell.sum()) for cell in cells))


def qwk(human: Array, model: Array) -> float:
    """Quadratic weighted kappa on the grades' own values, so that scales with different steps compare."""
    human, model = np.asarray(human, float), np.asarray(model, float)
    by_chance = human.var() + model.var() + (human.mean() - model.mean()) ** 2
    return 1 - _ratio(((human - model) ** 2).mean(), by_chance)


def agreement(human: Array, model: Array, prompts: Array, adjacent: int) -> dict[str, Estimate]:
    """Each measure with its 95% bootstrap interval. Whole prompts are resampled where there are enough."""
    order = np.argsort(prompts, kind="stable")
    human, model = np.asarray(human, float)[order], np.asarray(model, float)[order]
    starts = np.unique(np.asarray(prompts)[order], return_index=True)[1]
    error = model - human
    sums = np.stack([error**2, abs(error), error, error == 0, abs(error) <= adjacent, human**2 + model**2])
    margins = np.stack([human, model, np.ones_like(human)])
    if len(starts) >= FEWEST_CLUSTERS:
        sums, margins = np.add.reduceat(sums, starts, 1), np.add.reduceat(margins, starts, 1)
        starts = np.arange(len(starts))
    # Every measure is made of sums, so a resample is a row of weights. The first row is the data itself.
    units = sums.shape[1]
    draws = np.random.default_rng(0).multinomial(units, np.full(units, 1 / units), RESAMPLES)
    weights = np.vstack([np.ones(units), draws])
    squared, absolute, signed, exact, near, squares = sums @ weights.T
    humans, models, sizes = (np.add.reduceat(weights * each, starts, 1) for each in margins)
    size = sizes.sum(1)

    def kappa(crossed: Array) -> Array:
        by_chance = squares - 2 * crossed
        return np.asarray(1 - squared / np.where(by_chance > 1e-6, by_chance, np.nan))

    measures = {
        "qwk": kappa(humans.sum(1) * models.sum(1) / size),
        # Chance is reckoned prompt by prompt, so knowing a prompt's mean grade earns nothing.
        "qwk_within_prompts": kappa((humans * models / np.maximum(sizes, 1)).sum(1)),
        "exact": exact / size,
        "adjacent": near / size,
        "mean_error": absolute / size,
        "bias": signed / size,
    }
    return {name: _estimate(values) for name, values in measures.items()}


def auc(truth: Array, score: Array) -> float:
    """The chance that a positive scores above a negative, ties counting half."""
    truth, score = np.asarray(truth, bool), np.asarray(score)
    negatives = np.sort(score[~truth])
    below = np.searchsorted(negatives, score[truth], "left") + np.searchsorted(
        negatives, score[truth], "right"
    )
    return _ratio(below.sum() / 2, truth.sum() * len(negatives))


def chance_of_gain(gains: Array, prompts: Array) -> float:
    """How often two equally good models would differ this much in one's favour: a paired permutation test."""
    names, prompt = np.unique(prompts, return_inverse=True)
    units = np.bincount(prompt, gains) if len(names) >= FEWEST_CLUSTERS else gains
    swapped = np.random.default_rng(0).random((PERMUTATIONS, len(units))) < 0.5
    return float((1 + (swapped @ units <= 1e-9).sum()) / (1 + PERMUTATIONS))


def _estimate(values: Array) -> Estimate:
    resampled = values[1:][np.isfinite(values[1:])]
    low, high = np.quantile(resampled, [0.025, 0.975]) if len(resampled) else (np.nan, np.nan)
    return Estimate(float(values[0]), float(low), float(high))


def _ratio(part: float, whole: float) -> float:
    return float(part / whole) if whole else float("nan")
