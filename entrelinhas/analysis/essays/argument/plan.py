"""An essay's plan: its thesis, its paragraphs of argument, and what they come to."""

import re
from itertools import groupby
from typing import NamedTuple

import numpy as np

from entrelinhas.analysis.essays.argument.roles import PARTS, Outline
from entrelinhas.analysis.essays.cohesion.devices import Device
from entrelinhas.analysis.essays.essay import TOP_LEVEL
from entrelinhas.analysis.essays.text.draft import Draft
from entrelinhas.analysis.essays.text.spans import Span, fold
from entrelinhas.analysis.essays.verdict import Verdict, joined, limit, quote
from entrelinhas.analysis.essays.weights import Array
from entrelinhas.translation import Message

FEWEST_PARAGRAPHS, MOST_PARAGRAPHS = 3, 7
# Below each order, the ceiling. Few real essays are below the first, and most shuffled ones are.
DISORDER = ((-0.45, 80), (-0.2, 120))
# The order of a few sentences is mostly chance.
FEWEST_SENTENCES = 7
# No credit beyond these, which good essays reach without a formula.
GOOD_ORDER, CLEAR_THESIS, FULL_PARAGRAPH = 0.6, 1.0, 90
FOUND_THESIS, THIN_PARAGRAPH, TAKEN_UP = -0.5, 45, 0.1
TWO_REASONS = re.compile(
    r"\b(?:(?:por causa|devido|em razao|em virtude|gracas|decorre\w*|fruto|se deve|deve-se) .+ e |"
    r"tanto .+ quanto |seja .+ seja |nao (?:so|apenas|somente) .+ (?:mas|como) )"
)
REASONING = ("cause", "consequence", "conclusion")


class Argument(NamedTuple):
    span: Span
    words: int
    sentences: int
    uptake: float
    """The cosine between its nearest sentence and the introduction's."""
    is_reasoned: bool
    """It gives a cause or draws a consequence."""


class Plan(NamedTuple):
    outline: Outline
    blocks: list[list[int]]
    thesis: Span
    """The sentence of the introduction that is most like one."""
    clarity: float
    has_thesis: bool
    arguments: list[Argument]


def find_plan(draft: Draft, outline: Outline, vectors: Array, devices: list[Device]) -> Plan:
    """`vectors` has one of length one for each sentence."""
    blocks = draft.blocks
    if not FEWEST_PARAGRAPHS <= len(blocks) <= MOST_PARAGRAPHS:
        # Layout is Competence IV's concern, so without a usable one the parts are those that the text shows.
        marks = np.cumsum(outline.opens) * len(PARTS) + outline.parts
        blocks = [list(group) for _, group in groupby(range(len(marks)), marks.__getitem__)]
    opening = max(blocks[0], key=outline.theses.__getitem__)
    clarity = float(outline.theses[opening])
    reasoned = {each.sentence for each in devices if each.relation in REASONING}
    arguments = [
        Argument(
            Span(draft.sentences[block[0]].span.start, draft.sentences[block[-1]].span.end),
            sum(len(draft.sentence_words[at]) for at in block),
            len(block),
            float((vectors[block] @ vectors[blocks[0]].T).max()),
            not reasoned.isdisjoint(block),
        )
        for block in blocks[1 : -1 if outline.conclusion >= 0.1 or len(blocks) > FEWEST_PARAGRAPHS else None]
    ]
    has_thesis = clarity >= FOUND_THESIS
    if not has_thesis and TWO_REASONS.search(fold(draft.sentences[blocks[0][-1]].text)):
        opening, has_thesis = blocks[0][-1], True
    return Plan(outline, blocks, draft.sentences[opening].span, clarity, has_thesis, arguments)


def judge_plan(draft: Draft, plan: Plan) -> Verdict:
    order = plan.outline.order
    best = sorted(plan.arguments, key=lambda each: -each.words)[:2]
    signals = {
        "order": min(order, GOOD_ORDER),
        "thesis": min(plan.clarity, CLEAR_THESIS),
        "development": sum(min(each.words, FULL_PARAGRAPH) for each in best) / FULL_PARAGRAPH,
        "several_sentences": sum(min(each.sentences, 3) for each in best),
        "reasoning": sum(each.is_reasoned for each in best),
        "uptake": sum(each.uptake for each in best),
    }
    ceiling = next((level for below, level in DISORDER if order < below), TOP_LEVEL)
    if ceiling < TOP_LEVEL and len(draft.sentences) >= FEWEST_SENTENCES:
        why = Message(
            "The ideas do not come in the order of an argument, from a thesis through its reasons to a "
            "conclusion. The text opens with {first} and ends with {last}.",
            first=quote(draft, draft.sentences[0].span, 7),
            last=quote(draft, draft.sentences[-1].span, 7),
        )
        step = Message(
            "Plan before writing: the thesis first, one argument a paragraph, then the conclusion."
        )
        return Verdict(signals, joined(why, limit(ceiling)), step, ceiling)
    words = quote(draft, plan.thesis, 16)
    opening = (
        Message("The introduction announces a thesis: {words}.", words=words)
        if plan.has_thesis
        else Message("The nearest thing to a thesis is {words}, which announces no clear plan.", words=words)
    )
    fault, step = _weakest(draft, plan)
    return Verdict(signals, joined(opening, fault), step)


def _weakest(draft: Draft, plan: Plan) -> tuple[Message, Message]:
    """What the paragraphs of argument lack most, and the change that would gain most."""
    if not plan.arguments:
        step = Message("Write two paragraphs of argument, each with a claim, its reason and an example.")
        return Message("No paragraph of argument was found between the introduction and the end."), step
    thinnest = min(plan.arguments, key=lambda each: (each.sentences > 1, each.words))
    words = quote(draft, thinnest.span, 7)
    step = Message("Develop that paragraph in steps: state the claim, explain why it holds, and conclude.")
    if thinnest.sentences == 1:
        return Message("The paragraph {words} is a single sentence.", words=words), step
    if thinnest.words < THIN_PARAGRAPH:
        return Message("The paragraph {words} is too brief to develop its idea.", words=words), step
    if (furthest := min(plan.arguments, key=lambda each: each.uptake)).uptake < TAKEN_UP:
        words = quote(draft, furthest.span, 7)
        step = Message(
            "Announce that paragraph's argument in the introduction, and open the paragraph with it."
        )
        return Message("The paragraph {words} takes up little of the introduction.", words=words), step
    step = (
        Message("In the paragraph {words}, explain the how and the why of each claim.", words=words)
        if plan.has_thesis
        else Message("End the introduction with your point of view and the two arguments that support it.")
    )
    return Message(
        "Paragraphs that develop an argument: {count}. How well they convince is the learned estimate's "
        "judgement alone.",
        count=len(plan.arguments),
    ), step
