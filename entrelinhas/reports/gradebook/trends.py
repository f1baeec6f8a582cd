"""How a student's marks have moved."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from entrelinhas.analysis.essays.essay import COMPETENCES
from entrelinhas.queries.gradebook.progress import Step
from entrelinhas.reports.gradebook.grid import mean_of

MARKS = (*COMPETENCES, "total")


class Trend(NamedTuple):
    mean: float | None
    """Without the drafts, as in the gradebook."""
    change: float | None
    """The mean of the later half of the essays less that of the earlier half."""


def trends(steps: Sequence[Step]) -> dict[str, Trend]:
    """An annulled essay is a zero in the mean, but says nothing of a competence, and so moves none."""
    return {
        name: Trend(
            mean_of(getattr(each, name) for each in steps if not each.is_draft),
            _change(
                [mark for each in steps if not each.annulled and (mark := getattr(each, name)) is not None]
            ),
        )
        for name in MARKS
    }


def _change(marks: list[int]) -> float | None:
    half = len(marks) // 2
    return fmean(marks[-half:]) - fmean(marks[:half]) if half else None
