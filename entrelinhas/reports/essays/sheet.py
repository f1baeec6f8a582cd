"""An essay with its errors and its evidence marked in the text."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from entrelinhas.analysis.essays.cohesion.connectives import find_connectives
from entrelinhas.analysis.essays.evidence import Evidence
from entrelinhas.analysis.essays.text.spans import find_words
from entrelinhas.queries.essays.graded import GradedEssay, Score, StoredReason
from entrelinhas.queries.grading.comments import Comment
from entrelinhas.reports.essays.corrections import Correction, corrections
from entrelinhas.reports.essays.sections import Section, note_on_errors, sections

ALERTS = ("ruling", "rules")
MEASUREMENTS = ("theme", "proposal", "paragraphs", "copied", "connectives", "measures")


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


class Sheet(NamedTuple):
    score: Score | None
    paragraphs: list[list[Piece]]
    errors: list[Correction]
    note_on_errors: str | None
    comments: Sequence[Comment]
    reasons: list[tuple[StoredReason, str, str]]
    """Each with its reason and its next step, in the sheet's language."""
    kinds: set[str]
    """Of its highlights."""
    sections: dict[str, Section]


class Handout(NamedTuple):
    """A sheet to hand back."""

    essay: Mapping[str, Any]
    """Its rows in the figures `essay_grades` and `sheets`."""
    sheet: Sheet


def sheet(essay: GradedEssay, language: str, technical: bool = False) -> Sheet:
    """An essay that has no score yet has only a teacher's marks."""
    text, score, errors = essay.text, essay.score, corrections(essay.text, essay.marks, language)
    highlights = list(_highlights(text, score)) if score else []
    highlights += [
        Highlight(each.start_offset, each.end_offset, "comment")
        for each in essay.comments
        if each.start_offset is not None and each.end_offset is not None
    ]
    note = note_on_errors(essay)
    # The measurements stand in for the reasons of a grader that gave none.
    wanted = ALERTS + MEASUREMENTS if technical or not essay.reasons else ALERTS
    return Sheet(
        score,
        [list(_pieces(text, *span, highlights, errors)) for span in _paragraphs(text, score)],
        errors,
        note.translated(language) if note else None,
        essay.comments,
        [(each, *each.worded(language)) for each in essay.reasons],
        {each.kind for each in highlights},
        sections(essay, score, language, wanted) if score else {},
    )


def _paragraphs(text: str, score: Score | None) -> list[tuple[int, int]]:
    if score:
        starts = [each["span"][0] for each in score.evidence["paragraphs"]]
    else:
        starts = [at + 1 for at, character in enumerate(text) if character == "\n"]
    return [span for span in pairwise(sorted({0, *starts, len(text)})) if text[slice(*span)].strip()]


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
