"""Competence I: the corrector's marks, with slips and faults of syntax counted apart."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt

from entrelinhas.analysis.essays.corrector.marks import KIND_NAMES, Kind, Mark
from entrelinhas.analysis.essays.essay import STEP, TOP_LEVEL
from entrelinhas.analysis.essays.text.draft import Draft
from entrelinhas.analysis.essays.text.spans import Span
from entrelinhas.analysis.essays.verdict import THE_REST, Verdict, joined, limit, quote
from entrelinhas.translation import Message

SYNTAX = (Kind.FRAGMENT, Kind.RUN_ON)
# A shorter essay's marks weigh more. A longer one's weigh no less, so filler cannot dilute them.
USUAL_WORDS = 280
# Each level with the most slips and faults that it allows. The grid's 200 allows two slips and one fault:
# the margin above that is for the corrector's false alarms.
ALLOWED = ((TOP_LEVEL, 6, 2), (160, 12, 4), (120, 26, 7))
LOWEST_CEILING = 80
# Marks of this confidence are seldom false, so the top level needs less margin for them.
SURE, MOST_SURE_SLIPS = 0.9, 3
CONTEXT_WORDS = 2


def judge_writing(draft: Draft, marks: Sequence[Mark]) -> Verdict:
    read = [mark for mark in marks if any(start <= mark.start <= end for (start, end), _ in draft.sentences)]
    faults, slips = ([mark for mark in read if (mark.kind in SYNTAX) == side] for side in (True, False))
    weight = max(1, USUAL_WORDS / len(draft.keys))
    signals = {"few_slips": -sqrt(weight * len(slips)), "few_faults": -sqrt(weight * len(faults))}
    if not read:
        why = joined(Message("No slip or fault of syntax was found, though some can be missed."), THE_REST)
        step = Message("Reread the essay for precise words and varied, complete sentences.")
        return Verdict(signals, why, step)
    allowing = (level for level, most, worst in ALLOWED if len(slips) <= most and len(faults) <= worst)
    ceiling = next(allowing, LOWEST_CEILING)
    if sum(mark.confidence >= SURE for mark in slips) > MOST_SURE_SLIPS:
        ceiling = min(ceiling, TOP_LEVEL - STEP)
    ((kind, uses),) = Counter(mark.kind for mark in read).most_common(1)
    surest = max((mark for mark in read if mark.kind == kind), key=lambda mark: mark.confidence)
    why = joined(
        Message(
            "Slips found: {slips}. Faults of syntax: {faults}. The commonest kind: {kind} ({uses}).",
            slips=len(slips),
            faults=len(faults),
            kind=KIND_NAMES[kind],
            uses=uses,
        ),
        limit(ceiling),
    )
    step = Message("Correct the marks of that kind first, starting at {words}.", words=_around(draft, surest))
    return Verdict(signals, why, joined(step, surest.explanation), ceiling)


def _around(draft: Draft, mark: Mark) -> str:
    before = [word.start for word in draft.words if word.end <= mark.start][-CONTEXT_WORDS:]
    after = [word.end for word in draft.words if word.start >= mark.end][:CONTEXT_WORDS]
    return quote(draft, Span(min([mark.start, *before]), max([mark.end, *after])))
