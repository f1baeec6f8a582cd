"""Turns estimates into a grade on the exam's levels, at a school's own severity."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from entrelinhas.analysis.essays.checks.findings import ANNUL, CAP, CAPPED, CAPS, Finding
from entrelinhas.analysis.essays.essay import COMPETENCES, STEP, TOP_LEVEL, TOP_TOTAL
from entrelinhas.analysis.essays.weights import Array
from entrelinhas.errors import InputError

COVERAGE = 0.8
NORMAL_QUANTILE = 1.2816
FEWEST_TO_CALIBRATE = 20
# The slope is drawn towards 1 as if by this many essays. Few, as the exam's scale is steeper than most.
PRIOR_ESSAYS = 5


class Grade(NamedTuple):
    c1: int
    c2: int
    c3: int
    c4: int
    c5: int
    total: int
    total_low: int
    total_high: int


@dataclass(frozen=True)
class Scale:
    """Maps estimates to a grader's marks, and says how far the total is usually off."""

    margin: float
    slope: float = 1.0
    offsets: Sequence[float] = (0.0,) * len(COMPETENCES)

    def grade(
        self,
        estimates: Sequence[float] | Array,
        findings: Sequence[Finding] = (),
        ceilings: Sequence[int] | None = None,
    ) -> Grade:
        """`ceilings` are those of the evidence, which scores from before the grid lack."""
        if any(finding.effect == ANNUL for finding in findings):
            return Grade(0, 0, 0, 0, 0, 0, 0, 0)
        highest = capped(ceilings, findings)
        # The grid gives zero only for what it names, and the ceilings say whether that was found.
        lowest = np.minimum(highest, STEP if ceilings else 0)
        marks = np.clip(self.slope * np.asarray(estimates) + self.offsets, lowest, highest)
        levels = _round_together(marks)
        edges = (marks.sum() - self.margin, marks.sum(), marks.sum() + self.margin)
        low, total, high = (int(np.clip(STEP * round(edge / STEP), 0, TOP_TOTAL)) for edge in edges)
        return Grade._make([*levels, total, low, high])

    def after(self, first: "Scale") -> "Scale":
        """The one scale that does what `first` and then this one do."""
        offsets = self.slope * np.asarray(first.offsets) + self.offsets
        return Scale(self.margin, self.slope * first.slope, offsets.tolist())


def capped(ceilings: Sequence[int] | None, findings: Sequence[Finding]) -> list[int]:
    """The ceilings, lowered by the findings' caps."""
    lowest = list(ceilings or [TOP_LEVEL] * len(COMPETENCES))
    for rule in (finding.rule for finding in findings if finding.effect == CAP):
        lowest[CAPPED[rule] - 1] = min(lowest[CAPPED[rule] - 1], CAPS[rule])
    return lowest


def fit_margin(
    estimated: Array, human: Array, widths: Array | float = 1.0, weights: Array | None = None
) -> float:
    """The margin whose interval, once rounded, holds most nearly 80% of totals that the model never saw.

    Each essay's own margin is that times its width.
    """
    margins = np.arange(STEP / 2, TOP_TOTAL / 2, 2.0)[:, None]
    low, high = (STEP * np.round((estimated + sign * margins * widths) / STEP) for sign in (-1, 1))
    covered = np.average((low <= human) & (human <= high), 1, weights)
    return float(margins[np.abs(covered - COVERAGE).argmin(), 0])


def fit_scale(estimates: Array, human: Array, fewest: int = FEWEST_TO_CALIBRATE) -> Scale:
    """Both are (essay, competence). One slope serves all five, since thirty essays cannot support more."""
    count = len(human)
    if count < fewest:
        raise InputError(
            f"Calibration needs at least {fewest} scored essays with a human grade above zero, "
            f"and about 30 is better. It found {count}. Enter more with `entrelinhas mark`."
        )
    (variance, covariance), _ = np.cov(estimates.sum(1), human.sum(1))
    seen = covariance / variance if variance > 1 else 1.0
    slope = _shrunk(seen, count)
    residuals = human - slope * estimates
    # Allows for the two fitted numbers, and for the half step that rounding adds to each end.
    spread = residuals.sum(1).std(ddof=2) * np.sqrt(1 + 2 / count)
    return Scale(max(STEP, float(NORMAL_QUANTILE * spread - STEP / 2)), slope, residuals.mean(0).tolist())


def match_scale(estimates: Array, others: Array, margin: float) -> Scale:
    """Gives one model's estimates the mean and the spread of another's, for the same essays."""
    count, spread = len(others), estimates.sum(1).std()
    seen = others.sum(1).std() / spread if spread > 1 else 1.0
    slope = _shrunk(seen, count)
    return Scale(margin, slope, (others - slope * estimates).mean(0).tolist())


def human_marks(estimates: Sequence[float], competences: Sequence[float | None], total: float) -> Array:
    """Five marks to learn from. A bare total is shared out in the way that the model would."""
    if None in competences:
        return np.array([each + (total - sum(estimates)) / len(estimates) for each in estimates])
    return np.array(competences, float)


def _shrunk(slope: float, count: int) -> float:
    return float(np.clip((count * slope + PRIOR_ESSAYS) / (count + PRIOR_ESSAYS), 0.3, 2))


def _round_together(marks: Array) -> list[int]:
    """Levels that add up to the rounded total: rounding each alone would add five errors to it."""
    steps, remainders = np.divmod(marks, STEP)
    spare = round(marks.sum() / STEP) - int(steps.sum())
    steps[np.argsort(-remainders, kind="stable")[:spare]] += 1
    return [int(step) * STEP for step in steps]
