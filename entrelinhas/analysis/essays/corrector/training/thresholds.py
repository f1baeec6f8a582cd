"""Chooses how sure the network must be to mark each kind, on prompts that it was not trained on."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from entrelinhas.analysis.essays.corrector.marks import Kind, Mark
from entrelinhas.analysis.essays.corrector.training.uol import Record

# It stops at 0.7: above that, most marks that no grader made are right, and the score cannot tell.
GRID = [step / 20 for step in range(9, 15)]
LEAST_PRECISION = 0.5
# Graders pass over most errors of these kinds. Their thresholds come from a model's reading of the marks.
SELDOM_CORRECTED = {Kind.INFORMAL: 0.3, Kind.GOVERNMENT: 0.6, Kind.FRAGMENT: 0.7}
# Many marks that no grader made are right, so a kind takes the lowest threshold this near its best F0.5.
TOLERANCE = 0.0015


class Outcome(NamedTuple):
    mark: Mark
    is_right: bool
    """Whether a grader corrected that place."""
    is_asked: bool
    """False where she reworded it, which the measure of recall leaves out."""


def outcomes(essay: Record, marks: Sequence[Mark]) -> Iterator[Outcome]:
    """Leaves out the marks in passages that the grader faulted without correcting."""
    left = sorted(essay["edits"], key=lambda edit: edit["kind"] == "wording")
    doubtful = essay["faulted"] + [[edit["start"], edit["end"]] for edit in left]
    for mark in marks:
        if edit := next(
            (each for each in left if mark.start <= each["end"] and each["start"] <= mark.end), None
        ):
            left.remove(edit)
            yield Outcome(mark, True, edit["kind"] != "wording")
        elif not any(mark.start <= end and start <= mark.end for start, end in doubtful):
            yield Outcome(mark, False, True)


def choose(essays: Sequence[Record], marks: Sequence[Sequence[Mark]]) -> dict[Kind, float]:
    """`marks` were made with no threshold. A kind that is too often wrong at every threshold is left out."""
    found = [each for pair in zip(essays, marks, strict=True) for each in outcomes(*pair)]
    asked = sum(edit["kind"] != "wording" for essay in essays for edit in essay["edits"])

    def f_half(thresholds: dict[Kind, float]) -> float:
        kept = [
            each for each in found if each.is_asked and each.mark.confidence >= thresholds[each.mark.kind]
        ]
        return 1.25 * sum(each.is_right for each in kept) / (0.25 * asked + len(kept))

    _, common = max((f_half(dict.fromkeys(Kind, least)), least) for least in GRID)
    start, chosen = dict.fromkeys(Kind, common), {}
    for kind in Kind:
        scores = {
            least: f_half(start | {kind: least})
            for least in GRID
            if _is_mostly_right([each for each in found if each.mark.kind == kind], least)
        }
        if kind in SELDOM_CORRECTED:
            chosen[kind] = SELDOM_CORRECTED[kind]
        elif scores:
            chosen[kind] = min(least for least in scores if scores[least] >= max(scores.values()) - TOLERANCE)
    return chosen


def _is_mostly_right(found: list[Outcome], least: float) -> bool:
    right = [each.is_right for each in found if each.mark.confidence >= least]
    return sum(right) >= LEAST_PRECISION * len(right)
