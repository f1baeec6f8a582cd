"""What a fault of the whole essay does to the competences that it concerns."""

from collections.abc import Sequence

from entrelinhas.analysis.essays.checks.findings import REVIEW, TANGENT, Finding
from entrelinhas.analysis.essays.text.draft import Draft
from entrelinhas.analysis.essays.text.spans import Span
from entrelinhas.analysis.essays.theme.treatment import Gap
from entrelinhas.analysis.essays.verdict import Verdict, joined, limit, quote
from entrelinhas.translation import Message

THEME, PLAN, COHESION, PROPOSAL = 1, 2, 3, 4
ADRIFT = 120
MISPLACED = {PLAN: 120, COHESION: 160}


def with_gaps(verdicts: Sequence[Verdict], gaps: Sequence[Gap]) -> list[Verdict]:
    """Parts of the theme are missing."""
    found = list(verdicts)
    if not gaps:
        return found
    certain = [gap for gap in gaps if gap.is_certain]
    named = ", ".join(f"“{gap.part.words}”" for gap in certain or gaps)
    step = Message(
        "Discuss {part} in the introduction and in an argument: the whole theme counts.", part=named
    )
    unnamed = Message("The essay never names this part of the theme: {part}.", part=named)
    found[THEME] = found[THEME]._replace(
        why=joined(unnamed, found[THEME].why),
        next_step=step,
        findings=[*found[THEME].findings, Finding("missing_part", REVIEW, len(gaps))],
    )
    why = Message("The essay at most touches the theme: it does not discuss {part}.", part=named)
    return _capped(found, dict.fromkeys((THEME, PLAN, PROPOSAL), TANGENT), why, step) if certain else found


def with_drift(verdicts: Sequence[Verdict], why: Message) -> list[Verdict]:
    step = Message("In each paragraph of argument, name the theme and show how the argument bears on it.")
    return _capped(verdicts, dict.fromkeys((THEME, PLAN), ADRIFT), why, step)


def with_misplaced(draft: Draft, verdicts: Sequence[Verdict], paragraph: Span) -> list[Verdict]:
    why = Message(
        "The paragraph {words} is out of place: its connective announces another part of the essay.",
        words=quote(draft, paragraph, 7),
    )
    step = Message("Put the paragraphs in order: introduction, first argument, second argument, conclusion.")
    return _capped(verdicts, MISPLACED, why, step)


def _capped(
    verdicts: Sequence[Verdict], ceilings: dict[int, int], why: Message, step: Message
) -> list[Verdict]:
    """A lower ceiling keeps its own reason."""
    found = list(verdicts)
    for at, ceiling in ceilings.items():
        if found[at].ceiling >= ceiling:
            found[at] = found[at]._replace(why=joined(why, limit(ceiling)), next_step=step, ceiling=ceiling)
    return found
