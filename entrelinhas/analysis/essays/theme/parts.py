"""Splits a theme into its parts, and finds where an essay names each."""

from itertools import groupby
from typing import NamedTuple

from entrelinhas.analysis.essays.essay import Prompt
from entrelinhas.analysis.essays.text.draft import Draft
from entrelinhas.analysis.essays.text.spans import Span, find_words, flatten, keys
from entrelinhas.analysis.essays.theme.subjects import has_theme

# Words that start so only frame a theme, and an essay can treat it fully without them.
FRAMES = tuple(
    keys("desafi caminh brasil socied questa enfrent combat persist impact import efeito seculo atual "
         "contempor consequ problem papel debate discus aument cresci necess meios formas garant promov "
         "supera reduzi diminu hoje pais nacional realiz relaca causas perigo riscos limite dilema situac "
         "cenari context alternat medida soluc estrateg possib perspect mundo ainda sobre entre contra como "
         "para pela pelo seus suas mais entrav obstac dificu acabar encontr melhor pratica cultura influenc "
         "tema redacao livre simulado proposta")
)  # fmt: skip
SHORTEST, STEM = 4, 5
# In the log odds of the topic check, given the theme alone.
MODEST_RELEVANCE = 7.0
# A question, a quotation or a slogan is often figurative, and good answers share none of its words.
FIGURATIVE = frozenset('?"“«:!')


class Part(NamedTuple):
    words: str
    span: Span | None
    """The first word of the essay that is akin to one of them."""


def find_parts(draft: Draft) -> list[Part]:
    """A part is a run of the theme's own words, between its small and its framing ones."""
    theme = flatten(draft.essay.prompt_title)
    own = [word for words in draft.sentence_words for word in words]
    parts = []
    for is_part, group in groupby(find_words(theme), lambda word: _names_something(word.key)):
        if is_part and FIGURATIVE.isdisjoint(theme) and has_theme(Prompt(theme)):
            words = list(group)
            stems = [word.key.removesuffix("s")[:STEM] for word in words]
            akin = (Span(start, end) for key, start, end in own if any(stem in key for stem in stems))
            parts.append(Part(theme[words[0].start : words[-1].end], next(akin, None)))
    return parts


def _names_something(key: str) -> bool:
    return len(key) >= SHORTEST and key.isalpha() and not key.startswith(FRAMES)


def missed(parts: list[Part], relevance: float) -> list[Part]:
    """Many essays treat a part in other words, so an unnamed one counts only where relevance is modest."""
    return [part for part in parts if part.span is None] if relevance < MODEST_RELEVANCE else []
