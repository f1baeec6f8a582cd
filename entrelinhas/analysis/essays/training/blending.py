"""Fits the level that each competence's evidence gives, and the real exam's scale."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from entrelinhas.analysis.essays.weights import Array

# The scale turns about this level, so that it gives nothing to an essay with a total of 400 or less.
PIVOT = 80
# As if this many more essays had asked for a slope of one, and for the same offset in every competence.
PRIOR_FOR_SLOPE, PRIOR_FOR_OFFSETS = 2, 20


class Observed(NamedTuple):
    signals: Mapping[str, float]
    mark: float
    group: str
    """Marks of one group have one severity."""
    weight: float


def fit_weights(rows: Sequence[Observed]) -> dict[str, float]:
    """Least squares with no negative weight, on each essay's distance from its group's mean."""
    from scipy.optimize import nnls

    names, groups = list(rows[0].signals), np.array([row.group for row in rows])
    table = np.array([[*(row.signals[name] for name in names), row.mark] for row in rows], float)
    for group in set(groups):
        table[groups == group] -= table[groups == group].mean(0)
    table *= np.sqrt([row.weight for row in rows])[:, None]
    return dict(zip(names, nnls(table[:, :-1], table[:, -1])[0].round(2).tolist(), strict=True))


def fit_exam_scale(mixed: Array, ceilings: Array, human: Array) -> tuple[float, list[float]]:
    """The slope that leaves no bias in the total, and offsets that only move points between competences.

    All three are (essay, competence).
    """
    count, slopes = len(human), np.linspace(0.5, 2, 301)
    scaled = np.clip(PIVOT + slopes[:, None, None] * (mixed - PIVOT), 0, ceilings)
    best = np.abs((scaled - human).mean((1, 2))).argmin()
    slope = 1 + (slopes[best] - 1) * count / (count + PRIOR_FOR_SLOPE)
    gaps = (human - scaled[best]).mean(0)
    offsets = PIVOT * (1 - slope) + (gaps - gaps.mean()) * count / (count + PRIOR_FOR_OFFSETS)
    return round(float(slope), 3), offsets.round(1).tolist()
