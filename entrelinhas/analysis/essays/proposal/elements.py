"""Finds a proposal by its usual wording alone, which is one of the traits of the learned estimate."""

import re
from bisect import bisect_right
from itertools import accumulate

from entrelinhas.analysis.essays.proposal.wording import (
    ACTION,
    CALL,
    CALLED_AFTER,
    CALLED_BEFORE,
    CALLED_THAT,
    CONCRETE,
    DETAIL,
    EFFECT,
    ELABORATION,
    INSTITUTION,
    MEANS,
    NOT_ACTING,
    OUTCOME,
    VAGUE,
)
from entrelinhas.analysis.essays.text.draft import Draft
from entrelinhas.analysis.essays.text.spans import WORD, Span, fold

ELEMENTS = ("agent", "action", "means", "effect", "detail")
TOKEN = re.compile(rf"{WORD.pattern}|[,;:()–—]|(?<=\s)-(?=\s)")
# Proposals are sought in this last part of the essay.
CLOSING_SHARE = 0.45


class _Tokens:
    """A sentence as folded tokens, which can point back to the essay's text."""

    def __init__(self, text: str, span: Span) -> None:
        self._found = list(TOKEN.finditer(text, *span))
        folded = [f"{fold(token[0])} " for token in self._found]
        self._ends = list(accumulate(map(len, folded)))
        self.line = "".join(folded)

    def locate(self, match: re.Match[str]) -> Span:
        start, end = match.span(match.lastgroup or 0)
        start += 2 if self.line.startswith(", ", start) else 0
        first, last = (self._found[bisect_right(self._ends, at)] for at in (start, end - 1))
        return Span(first.start(), last.end())


def find_proposal(draft: Draft) -> dict[str, Span]:
    """The elements of the most complete proposal, which is the one that the exam counts."""
    ends = list(accumulate(len(sentence.text) for sentence in draft.sentences))
    closing = [
        _Tokens(draft.essay.text, sentence.span)
        for sentence, end in zip(draft.sentences, ends, strict=True)
        if end > ends[-1] * (1 - CLOSING_SHARE)
    ]
    proposals = [_elements(closing[at], closing[at + 1 : at + 3]) for at in reversed(range(len(closing)))]
    return max(proposals, key=len, default={})


def _elements(sentence: _Tokens, following: list[_Tokens]) -> dict[str, Span]:
    line = sentence.line
    agent, action = min(
        (_called_for(line, call) for call in CALL.finditer(line)),
        key=lambda pair: pair.count(None),
        default=(None, None),
    )
    if not action and not agent:
        return {}
    subject = min(each.start() for each in (agent, action) if each)
    matches = (agent, action, MEANS.search(line), EFFECT.search(line), DETAIL.search(line, subject))
    found = {name: sentence.locate(match) for name, match in zip(ELEMENTS, matches, strict=True) if match}
    for later in following:
        if elaboration := ELABORATION.match(later.line):
            found.setdefault("detail", later.locate(elaboration))
            if means := MEANS.search(later.line):
                found.setdefault("means", later.locate(means))
        if effect := OUTCOME.match(later.line) or (elaboration and EFFECT.search(later.line)):
            found.setdefault("effect", later.locate(effect))
    return {name: found[name] for name in ELEMENTS if name in found}


def _called_for(line: str, call: re.Match[str]) -> tuple[re.Match[str] | None, re.Match[str] | None]:
    """Who is called on, and to do what."""
    named = (each for each in INSTITUTION.finditer(line) if not NOT_ACTING.search(line, 0, each.start()))
    agent = next(named, None)
    action = next(
        (each for each in ACTION.finditer(line, call.end()) if not VAGUE.match(each["words"])), None
    )
    if call["may"]:
        # "Pode" mostly says what may happen. It proposes only after an institution.
        return (agent, action) if agent and action and agent.start() < call.start() else (None, None)
    if action and not agent:
        if call["falls"]:
            agent = CALLED_AFTER.match(line, call.end())
        elif not action["words"].startswith("ser "):
            agent = CALLED_THAT.match(line, call.end()) or (
                CALLED_BEFORE.search(line, 0, call.start()) if call[0].startswith(("dev", "precis")) else None
            )
    if action and not (agent or CONCRETE.match(action["words"]) or MEANS.search(line)):
        return None, None
    return agent, action
