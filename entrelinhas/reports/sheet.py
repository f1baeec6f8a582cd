"""An essay with its evidence marked in the text."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from entrelinhas.analysis.essays.cohesion import find_connectives
from entrelinhas.analysis.essays.text.spans import find_words
from entrelinhas.queries.essays import GradedEssay, Score
from entrelinhas.reports.explanation import sections


class Mark(NamedTuple):
    start: int
    end: int
    kind: str


class Piece(NamedTuple):
    text: str
    kinds: list[str]
    """The marks that cover it."""
    opens: list[str]
    """Those of them that begin here."""


def sheet(essay: GradedEssay, language: str) -> dict[str, Any]:
    """An essay that has no score yet is shown unmarked."""
    text, score = essay.text, essay.score
    if score is None:
        lines = [line for line in text.splitlines() if line]
        return {"score": None, "paragraphs": [[Piece(line, [], [])] for line in lines]}
    marks = list(_marks(text, score))
    edges = {0, *(each["span"][0] for each in score.evidence["paragraphs"]), len(text)}
    paragraphs = [list(_pieces(text, start, end, marks)) for start, end in pairwise(sorted(edges))]
    return {
        "score": score,
        "paragraphs": paragraphs,
        "kinds": {mark.kind for mark in marks},
        "sections": sections(text, score, language),
    }


def _marks(text: str, score: Score) -> Iterator[Mark]:
    evidence = score.evidence
    spans = {
        "rule": [span for each in score.findings if each["rule"] != "copied" for span in each["spans"]],
        "copied": evidence["copied"],
        "fluency": [each["span"] for each in evidence["least_fluent"]],
        **{element: [span] for element, span in evidence["proposal"].items() if span},
    }
    yield from (Mark(start, end, kind) for kind, found in spans.items() for start, end in found)
    words = find_words(text)
    for *_, places in find_connectives([word.key for word in words]):
        yield Mark(words[places[0]].start, words[places[-1]].end, "connective")


def _pieces(text: str, start: int, end: int, marks: list[Mark]) -> Iterator[Piece]:
    """Marks may overlap, so the text is cut at every edge."""
    edges = {start, end, *(edge for mark in marks for edge in mark[:2] if start < edge < end)}
    for left, right in pairwise(sorted(edges)):
        over = [mark for mark in marks if mark.start <= left < mark.end]
        yield Piece(
            text[left:right], [mark.kind for mark in over], [mark.kind for mark in over if mark.start == left]
        )
