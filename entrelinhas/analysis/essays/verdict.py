"""What the evidence of one competence comes to, and how it is said to the student."""

from collections.abc import Mapping, Sequence
from functools import reduce
from typing import NamedTuple

from entrelinhas.analysis.essays.checks.findings import Finding
from entrelinhas.analysis.essays.essay import STEP, TOP_LEVEL
from entrelinhas.analysis.essays.text.draft import Draft
from entrelinhas.analysis.essays.text.spans import Span, flatten
from entrelinhas.translation import Message

QUOTED_WORDS = 12
THE_REST = Message("Beyond this, the level rests on the learned estimate.")


class Reason(NamedTuple):
    """It names no level but a ceiling, so it stays true when a calibration moves the level."""

    competence: int
    """From 1 to 5."""
    why: Message
    next_step: Message


class Verdict(NamedTuple):
    signals: Mapping[str, float]
    """More of any of them never lowers the level."""
    why: Message
    next_step: Message
    ceiling: int = TOP_LEVEL
    findings: Sequence[Finding] = ()
    """What a teacher should look at."""


def quote(draft: Draft, span: Span, most: int = QUOTED_WORDS) -> str:
    """The student's words between asterisks, on one line."""
    words = flatten(span.of(draft.essay.text).replace("*", "")).split()
    return f"*{' '.join(words[:most]).rstrip(',;:.')}{'…' if len(words) > most else ''}*"


def listed(draft: Draft, spans: Sequence[Span], most: int = 3) -> str:
    """The first few that differ."""
    quotes = {quote(draft, span).lower(): quote(draft, span) for span in spans}
    return ", ".join(list(quotes.values())[:most])


def joined(*sentences: Message | None) -> Message:
    return reduce(
        lambda first, second: Message("{first} {second}", first=first, second=second), filter(None, sentences)
    )


def limit(ceiling: int) -> Message | None:
    if ceiling == TOP_LEVEL:
        return None
    if ceiling <= STEP:
        return Message("By the exam's grid, that is worth {ceiling} points.", ceiling=ceiling)
    return Message(
        "By the exam's grid, that allows {ceiling} points at most; a lower level also weighs the learned "
        "estimate.",
        ceiling=ceiling,
    )
