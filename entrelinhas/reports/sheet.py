"""An essay with its errors and its evidence marked in the text."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from entrelinhas.analysis.essays.cohesion.connectives import find_connectives
from entrelinhas.analysis.essays.evidence import Evidence
from entrelinhas.analysis.essays.text.spans import find_words
from entrelinhas.queries.essays import GradedEssay, Score
from entrelinhas.reports.corrections import Correction, corrections
from entrelinhas.reports.explanation import sections


class Highlight(NamedTuple):
    start: int
    end: int
    kind: str


class Piece(NamedTuple):
    """A stretch of text that no edge of a highlight or an error cuts. It is empty for something missing."""

    start: int
    text: str
    kinds: list[str]
    """The highlights that cover it."""
    opens: list[str]
    """Those of them that begin here."""
    error: Correction | None
    """The narrowest that covers it."""
    closes: list[Correction]
    """The errors that end here."""


def sheet(essay: GradedEssay, language: str) -> dict[str, Any]:
    """An essay that has no score yet has only a teacher's marks."""
    text, score, errors = essay.text, essay.score, corrections(essay.text, essay.marks, language)
    if score is None:
        highlights, starts = [], [at + 1 for at, character in enumerate(text) if character == "\n"]
    else:
        highlights, starts = (
            list(_highlights(text, score)),
            [each["span"][0] for each in score.evidence["paragraphs"]],
        )
    highlights += [
        Highlight(each.start_offset, each.end_offset, "comment")
        for each in essay.comments
        if each.start_offset is not None and each.end_offset is not None
    ]
    edges = pairwise(sorted({0, *starts, len(text)}))
    return {
        "score": score,
        "paragraphs": [
            list(_pieces(text, *edge, highlights, errors)) for edge in edges if text[slice(*edge)].strip()
        ],
        "errors": errors,
        "comments": essay.comments,
        "reasons": [(each, *each.worded(language)) for each in essay.reasons],
        "kinds": {each.kind for each in highlights},
        "sections": sections(essay, score, language) if score else {},
    }


def _highlights(text: str, score: Score) -> Iterator[Highlight]:
    # A person's ruling replaces the rules'.
    evidence, findings = score.evidence, [] if score.grader else score.findings
    spans = {
        "rule": [span for each in findings if each["rule"] != "copied" for span in each["spans"]],
        "copied": evidence["copied"],
        **{element: [span] for element, span in evidence["proposal"].items() if span},
    }
    yield from (Highlight(start, end, kind) for kind, found in spans.items() for start, end in found)
    yield from (
        Highlight(start, end, "connective")
        for start, end in evidence.get("devices") or _connectives(text, evidence)
    )


def _connectives(text: str, evidence: Evidence) -> Iterator[tuple[int, int]]:
    """For an earlier grader, which stored its connectives without their places."""
    words = find_words(text)
    named = {each["phrase"] for each in evidence["connectives"]}
    for each in find_connectives([word.key for word in words]):
        if each.phrase in named:
            yield words[each.words[0]].start, words[each.words[-1]].end


def _pieces(
    text: str, start: int, end: int, highlights: Sequence[Highlight], errors: Sequence[Correction]
) -> Iterator[Piece]:
    """They may overlap, so the text is cut at every edge."""
    spans = [*(each[:2] for each in highlights), *(each.span for each in errors)]
    edges = {start, end, *(edge for span in spans for edge in span if start < edge < end)}

    def gaps(at: int) -> Iterator[Piece]:
        return (Piece(at, "", [], [], each, [each]) for each in errors if each.span == (at, at))

    if start == 0:
        yield from gaps(0)
    for left, right in pairwise(sorted(edges)):
        over = [each for each in highlights if each.start <= left < each.end]
        wrong = [each for each in errors if each.span[0] <= left < each.span[1]]
        yield Piece(
            left,
            text[left:right],
            [each.kind for each in over],
            [each.kind for each in over if each.start == left],
            min(wrong, key=lambda each: len(each.passage), default=None),
            [each for each in wrong if each.span[1] == right],
        )
        yield from gaps(right)
