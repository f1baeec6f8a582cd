"""What the links in an essay come to."""

from collections import Counter
from math import sqrt
from typing import NamedTuple

from entrelinhas.analysis.essays.checks.findings import CAP, CAPS, REVIEW, Finding
from entrelinhas.analysis.essays.cohesion.devices import (
    ANAPHORA,
    Device,
    find_devices,
    find_misuses,
    find_operators,
)
from entrelinhas.analysis.essays.essay import TOP_LEVEL
from entrelinhas.analysis.essays.text.draft import Draft
from entrelinhas.analysis.essays.text.layout import find_lines
from entrelinhas.analysis.essays.text.spans import Span
from entrelinhas.analysis.essays.verdict import THE_REST, Verdict, joined, limit, listed, quote
from entrelinhas.translation import Message

# By the number of paragraphs that open with an operator.
CEILINGS = {0: 120, 1: 160}
MISUSED = 160
# With no operator and fewer different connectives than this, the grid's word for them is "occasional".
FEWEST_KINDS, OCCASIONAL = 3, 80
MOST_KINDS, MOST_OPENERS, FREE_USES = 18, 8, 3


class Links(NamedTuple):
    devices: list[Device]
    operators: list[Device]
    """Those between paragraphs."""
    misuses: list[Span]


def find_links(draft: Draft) -> Links:
    devices = find_devices(draft)
    return Links(devices, find_operators(draft, devices), find_misuses(draft))


def judge_cohesion(draft: Draft, links: Links) -> Verdict:
    uses = Counter(each.phrase for each in links.devices)
    inner = [each for each in links.devices if each not in links.operators]
    linked = {each.sentence for each in inner}
    linked |= {at for at, words in enumerate(draft.sentence_words) if ANAPHORA & {w.key for w in words}}
    bare = [block for block in draft.blocks if linked.isdisjoint(block)]
    signals = {
        "operators": min(len(links.operators), 3),
        "openers": min(len({each.phrase for each in inner if each.place == 0}), MOST_OPENERS),
        "variety": sqrt(min(len(uses), MOST_KINDS)),
        "few_bare_paragraphs": -len(bare),
        "few_repeats": -sum(max(0, count - FREE_USES) for count in uses.values()),
        "few_misuses": -len(links.misuses),
    }
    variety = Message("Different connectives in the essay: {count}.", count=len(uses))
    if sum(map(draft.is_read, draft.paragraphs)) == 1 and not links.operators:
        return _one_block(draft, signals, variety)
    ceiling = CEILINGS.get(len(links.operators), MISUSED if links.misuses else TOP_LEVEL)
    if not links.operators and len(uses) < FEWEST_KINDS:
        ceiling = OCCASIONAL
    fault, step = _weakest(draft, links, bare)
    why = joined(_between(draft, links.operators), variety, fault, limit(ceiling) or THE_REST)
    return Verdict(signals, why, step, ceiling)


def _one_block(draft: Draft, signals: dict[str, float], variety: Message) -> Verdict:
    if draft.essay.has_lost_breaks:
        why = joined(
            variety, Message("The file lost its line breaks, so links between paragraphs were not seen.")
        )
        step = Message("Have the essay loaded again with its paragraphs.")
        return Verdict(signals, why, step, TOP_LEVEL, [Finding("lost_line_breaks", REVIEW, 1)])
    # In wrapped lines a paragraph may end unseen, which is no strong evidence.
    is_certain = sum(map(draft.is_read, find_lines(draft.essay.text))) == 1
    ceiling = CAPS["single_block"] if is_certain else TOP_LEVEL
    why = joined(variety, Message("The text reads as a single paragraph."), limit(ceiling))
    step = Message("Divide it into an introduction, one paragraph for each argument, and a conclusion.")
    return Verdict(signals, why, step, ceiling, [Finding("single_block", CAP if is_certain else REVIEW, 1)])


def _between(draft: Draft, operators: list[Device]) -> Message:
    if not operators:
        return Message("No paragraph is linked to the one before by an operator.")
    words = listed(draft, [each.span for each in operators])
    if len(operators) == 1:
        return Message("Only one paragraph is linked to the one before by an operator: {words}.", words=words)
    return Message("The paragraphs are linked by operators: {words}.", words=words)


def _weakest(draft: Draft, links: Links, bare: list[list[int]]) -> tuple[Message | None, Message]:
    """The fault that costs most, if it is not yet said, and how to mend it."""
    starts = {each.span.start for each in links.operators} | {
        draft.sentences[each.sentence].span.start for each in links.operators
    }
    unlinked = [span for span in draft.paragraphs[1:] if span.start not in starts]
    if len(links.operators) in CEILINGS and unlinked:
        return None, Message(
            "Open the paragraph {words} with an operator that says how it follows the one before, such as "
            "“Além disso” or “Portanto”.",
            words=quote(draft, unlinked[-1], 6),
        )
    if links.misuses:
        words = quote(draft, links.misuses[0])
        return Message("A connective is misused in {words}.", words=words), Message(
            "Rewrite {words} with one connective that fits. “Onde” refers only to places.", words=words
        )
    uses = Counter(each.phrase for each in links.devices)
    if repeated := [
        each for each in links.devices if uses[each.phrase] == max(FREE_USES + 1, *uses.values())
    ]:
        words = quote(draft, repeated[0].span)
        return Message("{words} is used {count} times.", words=words, count=max(uses.values())), Message(
            "Replace some uses of {words} with other connectives of the same sense.", words=words
        )
    if bare:
        words = quote(draft, draft.sentences[bare[0][0]].span, 6)
        return Message("Nothing links the ideas inside the paragraph {words}.", words=words), Message(
            "Link its ideas with a connective of cause or consequence, such as “pois” or “assim”."
        )
    led = {each.sentence for each in links.devices if each.place <= 2}
    led |= {at for at, words in enumerate(draft.sentence_words) if ANAPHORA & {w.key for w in words[:4]}}
    if loose := [at for at in range(1, len(draft.sentences)) if at not in led]:
        return None, Message(
            "Show with a connective how the sentence {words} follows from the one before.",
            words=quote(draft, draft.sentences[loose[0]].span, 6),
        )
    return None, Message("Keep the links varied, and check that each says the relation that you mean.")
