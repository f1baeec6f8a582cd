"""Finds an essay that names its theme, and then argues about something else or nothing."""

from collections.abc import Callable, Sequence

from entrelinhas.analysis.essays.text.draft import Draft
from entrelinhas.analysis.essays.theme.parts import Part, names_a_part
from entrelinhas.analysis.essays.theme.treatment import RELEVANT
from entrelinhas.analysis.essays.verdict import quote
from entrelinhas.translation import Message

# From this relevance on, a paragraph is about the theme even if it has none of its words.
NEAR = 0.8
FEWEST_SENTENCES = 8


def find_drift(
    draft: Draft,
    parts: Sequence[Part],
    arguments: list[list[int]],
    relevance: float,
    relevance_of: Callable[[Sequence[int]], float],
) -> Message | None:
    """`relevance` is the whole essay's in log odds, and `relevance_of` gives a probability for sentences."""
    if not parts or not arguments:
        return None
    naming = [at for at in range(len(draft.sentences)) if names_a_part(draft, parts, at)]
    if len(naming) == 1 and len(draft.sentences) >= FEWEST_SENTENCES and relevance < RELEVANT[1]:
        words = quote(draft, draft.sentences[naming[0]].span)
        return Message("The theme is named only once, in {words}.", words=words)
    if all(set(each).isdisjoint(naming) and relevance_of(each) < NEAR for each in arguments):
        words = quote(draft, draft.sentences[arguments[0][0]].span, 7)
        return Message("The paragraphs of argument, from {words} on, never name the theme.", words=words)
    return None
