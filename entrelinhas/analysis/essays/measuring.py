"""Gathers an essay's evidence from its reading."""

from collections import Counter
from collections.abc import Callable

from entrelinhas.analysis.essays.checks.rules import least_fluent
from entrelinhas.analysis.essays.evidence import Evidence
from entrelinhas.analysis.essays.grid.examiner import Examination
from entrelinhas.analysis.essays.reading import Meaning, Reading
from entrelinhas.analysis.essays.text.padding import COPIED
from entrelinhas.analysis.essays.text.spans import Span

FEWEST_PARTS = 3


def gather(reading: Reading, relevance_of: Callable[[Meaning], float], found: Examination | None) -> Evidence:
    """Nothing is examined in an essay that has no sentence of its own."""
    draft = reading.draft
    uses = Counter((each.phrase, each.relation) for each in (found.links.devices if found else ()))
    evidence: Evidence = {
        "words": len(draft.keys),
        "paragraphs": [
            {
                "span": span,
                "part": _part(at, len(draft.paragraphs)),
                "relevance": _relevance(reading, span, relevance_of),
            }
            for at, span in enumerate(draft.paragraphs)
        ],
        "least_fluent": [
            {"span": span, "perplexity": round(value, 1)} for span, value in least_fluent(reading)
        ],
        "copied": draft.passages(COPIED),
        "connectives": [
            {"phrase": phrase, "relation": relation, "uses": count}
            for (phrase, relation), count in uses.most_common()
        ],
        "proposal": found.proposal.elements if found and found.proposal else {},
    }
    if found:
        evidence["null_elements"] = found.proposal.null if found.proposal else {}
        evidence["devices"] = [each.span for each in found.links.devices]
        evidence["operators"] = [each.span for each in found.links.operators]
        evidence["misused"] = found.links.misuses
        evidence["theme_parts"] = [{"words": each.words, "span": each.span} for each in found.parts]
        evidence["references"] = [each.span for each in found.references]
        evidence["thesis"] = found.plan.thesis if found.plan.has_thesis else None
    return evidence


def _part(position: int, paragraphs: int) -> str | None:
    """By position alone, and only where there are paragraphs enough for all three."""
    if paragraphs < FEWEST_PARTS:
        return None
    return {0: "introduction", paragraphs - 1: "conclusion"}.get(position, "development")


def _relevance(reading: Reading, paragraph: Span, relevance_of: Callable[[Meaning], float]) -> float | None:
    """None for a paragraph that is all padding."""
    spans = (sentence.span for sentence in reading.draft.sentences)
    inside = [
        at for at, span in enumerate(spans) if span.start < paragraph.end and paragraph.start < span.end
    ]
    return round(relevance_of(reading.meaning.part(inside)), 3) if inside else None
