"""Groups tagged words into proposals, and picks the most complete, which is the one that the exam counts."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from entrelinhas.analysis.essays.proposal.tagger import TAGS
from entrelinhas.analysis.essays.proposal.wording import CALL, CONCRETE
from entrelinhas.analysis.essays.text.draft import Draft
from entrelinhas.analysis.essays.text.spans import Span, Word, fold, keys
from entrelinhas.analysis.essays.weights import Array

ELEMENTS = ("agent", "action", "means", "effect", "detail")
NONE, ACTION, NULL_ACTION = (TAGS.index(name) for name in ("none", "action", "null_action"))
# What a change of tag costs, in nats, so that a stray word makes no element.
SWITCH = 1.5
FEWEST_WORDS = {"agent": 1, "action": 2, "null_action": 2, "means": 3, "effect": 3, "detail": 2}
# An early "é preciso debater" or "o Estado deve garantir" is argument. There, only a fuller proposal counts.
EARLY_SHARE, FULLER = 0.5, 3
# Missing a proposal costs the student the whole competence, so a second look favours actions by this factor.
SECOND_LOOK = 4.0
REACH = 3
NULL_AGENTS = frozenset(keys("alguém ninguém alguns uns outros você vocês e que a de"))
CONDITION = re.compile(
    r"(?:^|[,;] |\b(?:e|mas|so|somente|apenas|assim|possivel|resolvid[oa]|que) )"
    r"(?:se (?:[\w,]+ ){0,10}?\w+(?:sse|ssem|ssemos|[aei]r|[aei]rem|rmos)|caso (?:[\w,]+ ){0,10}?\w+[ae]m?)$"
)
DEMAND = re.compile(r"\b(?:dev[ea]\w*|cabe\w*|precis\w+|necessari\w+|urge|fundamental|imprescindivel)\b")


class Proposal(NamedTuple):
    sentence: Span
    elements: dict[str, Span]
    """The valid ones."""
    null: dict[str, Span]
    """An agent or an action too vague to count."""
    is_conditional: bool

    @property
    def worth(self) -> int:
        """In levels. Null elements alone are worth one, and a conditional proposal two at most."""
        return min(max(1, len(self.elements)), 2 if self.is_conditional else len(ELEMENTS))


def best_proposal(draft: Draft, chances: Array) -> Proposal | None:
    """`chances` is (word, tag), for the words of the draft's sentences."""
    favoured = chances.copy()
    favoured[:, [ACTION, NULL_ACTION]] *= SECOND_LOOK
    found = list(_proposals(draft, chances)) or list(_proposals(draft, favoured))
    return max(found, key=lambda each: (each.worth, "action" in each.elements, each.sentence), default=None)


def _proposals(draft: Draft, chances: Array) -> Iterator[Proposal]:
    bounds = np.cumsum([0, *map(len, draft.sentence_words)])
    tagged = [
        _with_action_after_aside(draft.essay.text, words, _spans(words, chances[start:stop]))
        for words, (start, stop) in zip(draft.sentence_words, pairwise(bounds), strict=True)
    ]
    for at, own in enumerate(tagged):
        if _proposes(own):
            found = _proposal(draft, draft.sentences[at].span, own, tagged[at + 1 : at + 1 + REACH])
            if bounds[at + 1] > EARLY_SHARE * bounds[-1] or found.worth >= FULLER:
                yield found


def _proposes(spans: dict[str, Span]) -> bool:
    return "action" in spans or "null_action" in spans or ("agent" in spans and "means" in spans)


def _proposal(draft: Draft, sentence: Span, own: dict[str, Span], later: list[dict[str, Span]]) -> Proposal:
    text, found, is_adjacent = draft.essay.text, dict(own), True
    for spans in later:
        if "action" in spans or "null_action" in spans:
            is_adjacent = False
        elif is_adjacent:
            # Graders take a further consequence, after the effect, for a detail of that effect.
            unfolding = {"detail": spans["effect"]} if "effect" in spans and "effect" in found else {}
            found = unfolding | spans | found
        elif "effect" in spans:
            # A closing "Assim, ..." is the effect of every proposal before it.
            found.setdefault("effect", spans["effect"])
    null = {"action": found["null_action"]} if "null_action" in found and "action" not in found else {}
    if "agent" in found and NULL_AGENTS.issuperset(keys(found["agent"].of(text))):
        null["agent"] = found.pop("agent")
    is_conditional = False
    if action := found.get("action") or null.get("action"):
        verb = next(word for word in draft.words if word.start == action.start)
        if verb.key.endswith(("amos", "emos")):
            # The "nós" of "devemos" is an agent, written or not.
            found.setdefault("agent", Span(verb.start, verb.end))
        before = " ".join(fold(text[sentence.start : verb.end]).split())
        is_conditional = bool(CONDITION.search(before)) and not DEMAND.search(fold(sentence.of(text)))
    return Proposal(sentence, {name: found[name] for name in ELEMENTS if name in found}, null, is_conditional)


def _spans(words: list[Word], chances: Array) -> dict[str, Span]:
    """The first stretch of each element in one sentence."""
    found: dict[str, Span] = {}
    for tag, group in groupby(zip(_likeliest(chances), words, strict=True), lambda pair: pair[0]):
        run = [word for _, word in group]
        if tag != NONE and len(run) >= FEWEST_WORDS[TAGS[tag]]:
            found.setdefault(TAGS[tag], Span(run[0].start, run[-1].end))
    return found


def _with_action_after_aside(text: str, words: list[Word], spans: dict[str, Span]) -> dict[str, Span]:
    """In "cabe ao MEC, órgão que ..., criar cursos" the tagger may run the aside on into the action."""
    if "action" in spans or "null_action" in spans or "agent" not in spans or "detail" not in spans:
        return spans
    aside = spans["detail"]
    for at, (last, verb) in reversed(list(enumerate(pairwise(words), 1))):
        if (
            spans["agent"].end <= aside.start < last.start
            and verb.end < aside.end
            and text[last.end : verb.start].strip() in (",", "-", "–", "—", ")", "),")
            and CONCRETE.match(f"{verb.key} ")
            and CALL.search("".join(f"{word.key} " for word in words[:at]))
        ):
            return spans | {"detail": Span(aside.start, last.end), "action": Span(verb.start, aside.end)}
    return spans


def _likeliest(chances: Array) -> list[int]:
    """Viterbi's path."""
    scores, moves = np.log(chances + 1e-9), SWITCH * (np.eye(len(TAGS)) - 1)
    best, origins = np.zeros(len(TAGS)), []
    for row in scores:
        arriving = best[:, None] + moves
        origins.append(arriving.argmax(0))
        best = arriving.max(0) + row
    path = [int(best.argmax())]
    for origin in origins[:0:-1]:
        path.append(int(origin[path[-1]]))
    return path[::-1]
