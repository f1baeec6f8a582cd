"""What a missing part of the theme does to the verdicts."""

from collections.abc import Sequence

from entrelinhas.analysis.essays.checks.findings import REVIEW, Finding
from entrelinhas.analysis.essays.theme.treatment import Gap
from entrelinhas.analysis.essays.verdict import Verdict, joined, limit
from entrelinhas.translation import Message

THEME, PLAN, PROPOSAL = 1, 2, 4
CEILING = 40


def with_gaps(verdicts: Sequence[Verdict], gaps: Sequence[Gap]) -> list[Verdict]:
    found = list(verdicts)
    if not gaps:
        return found
    certain = [gap for gap in gaps if gap.is_certain]
    named = ", ".join(f"“{gap.part.words}”" for gap in certain or gaps)
    step = Message(
        "Discuss {part} in the introduction and in an argument: the whole theme counts.", part=named
    )
    theme, unnamed = (
        found[THEME],
        Message("The essay never names this part of the theme: {part}.", part=named),
    )
    found[THEME] = theme._replace(
        why=joined(theme.why, unnamed),
        next_step=step,
        findings=[*theme.findings, Finding("missing_part", REVIEW, len(gaps))],
    )
    if certain:
        why = joined(
            Message("The essay only touches the theme: it does not discuss {part}.", part=named),
            limit(CEILING),
        )
        for at in (THEME, PLAN, PROPOSAL):
            # A lower ceiling keeps its own reason.
            if found[at].ceiling >= CEILING:
                found[at] = found[at]._replace(why=why, next_step=step, ceiling=CEILING)
    return found
