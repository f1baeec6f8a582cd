"""From an essay's traits to its five marks, their margin and its risk in Competence II."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from entrelinhas.analysis.essays.checks.findings import LEVEL_ONE
from entrelinhas.analysis.essays.essay import COMPETENCES, STEP, TOP_LEVEL
from entrelinhas.analysis.essays.estimate.features import Traits
from entrelinhas.analysis.essays.estimate.heads import Heads, Regression
from entrelinhas.analysis.essays.estimate.levels import fit_margin
from entrelinhas.analysis.essays.estimate.linear import Linear, fit_log_size, fit_logistic, sigmoid
from entrelinhas.analysis.essays.training.splits import folds
from entrelinhas.analysis.essays.weights import Array

MARKS = len(COMPETENCES)
FOLDS = 5
# Regression shrinks towards the mean, so that no essay would ever be told it is excellent.
# This share of the spread that it loses is given back.
RESTORED = 0.7
# An essay unlike any in training, such as a word salad, gets no wilder a margin than these times the usual.
WIDTHS = (0.5, 2.0)


class Rater(NamedTuple):
    taste: float
    """Its share in the marks. The rater with the largest also sets their severity."""
    strictness: float
    """Its share in the risks, which only raters who give zeros can teach."""
    noise: float = 1.0


class Rated(NamedTuple):
    traits: Traits
    theme: str
    rater: str
    marks: Sequence[float]


class Marks(NamedTuple):
    estimates: Array
    margin: float
    c2_zero: float
    c2_low: float


@dataclass(frozen=True)
class Marker:
    heads: Heads
    offsets: Array
    stretch: float
    margin: float
    width: Linear
    zero: Linear
    low: Linear

    def __call__(self, traits: Traits) -> Marks:
        outputs = self.heads(traits)
        signals = _risk_signals(outputs, traits)
        zero, low = sigmoid(float(self.zero(signals))), sigmoid(float(self.low(signals)))
        margin = self.margin * float(_width(self.width, signals))
        # `low` is fitted among essays above zero, so the two add up.
        return Marks(_stretched(outputs, self.offsets, self.stretch), margin, zero, zero + (1 - zero) * low)


def fit_marker(rows: Sequence[Rated], panel: Mapping[str, Rater]) -> Marker:
    """All that follows the regression is fitted on its predictions for prompts that it was not trained on."""
    traits, themes, raters, marks = zip(*rows, strict=True)
    scale = {name: rater.taste for name, rater in panel.items()}
    strict = {name: rater.strictness for name, rater in panel.items() if rater.strictness}
    noise = np.array([panel[name].noise for name in raters], np.float32)
    human = np.array(marks, float)
    is_zero, is_low = human[:, 1] == 0, human[:, 1] <= LEVEL_ONE
    targets = np.column_stack([human / STEP, is_zero, is_low])
    voices = [*[scale] * MARKS, strict, strict]
    regression = Regression(traits, themes, raters, noise)
    unseen = np.zeros_like(targets)
    for held in folds(themes, FOLDS):
        unseen[held] = regression.held_out(held, targets, voices)

    on_scale, judged = np.equal(raters, max(scale, key=scale.__getitem__)), np.isin(raters, list(strict))
    estimates, totals = STEP * unseen[on_scale, :MARKS], human[on_scale].sum(1)
    stretch = 1 + RESTORED * (totals.std() / estimates.sum(1).std() - 1)
    offsets = human[on_scale].mean(0) - stretch * estimates.mean(0)
    signals = np.array([_risk_signals(*pair) for pair in zip(unseen, traits, strict=True)])
    estimated, given = _stretched(unseen, offsets, stretch).sum(1), human.sum(1)
    # Half a step keeps the errors above zero; 1 is then the width of an essay that is off by about 100.
    width = fit_log_size(signals, (abs(estimated - given) + STEP / 2) / (3 * STEP))
    return Marker(
        heads=regression.fit(targets, voices),
        offsets=offsets,
        stretch=stretch,
        margin=fit_margin(estimated, given, _width(width, signals), 1 / noise),
        width=width,
        zero=fit_logistic(signals[judged], is_zero[judged], balanced=False, penalty=100),
        low=fit_logistic(signals[judged & ~is_zero], is_low[judged & ~is_zero], balanced=False, penalty=10),
    )


def _stretched(outputs: Array, offsets: Array, stretch: float) -> Array:
    return np.asarray(np.clip(offsets + stretch * STEP * outputs[..., :MARKS], 0, TOP_LEVEL))


def _width(width: Linear, signals: Array) -> Array:
    return np.asarray(np.exp(width(signals).clip(*np.log(WIDTHS))))


def _risk_signals(outputs: Array, traits: Traits) -> Array:
    return np.concatenate([outputs, traits.warnings])
