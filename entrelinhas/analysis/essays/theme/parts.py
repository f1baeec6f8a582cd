"""Splits a theme into its parts, and finds where an essay names each."""

from collections.abc import Sequence
from typing import NamedTuple

from entrelinhas.analysis.essays.corrector.marks import Mark
from entrelinhas.analysis.essays.essay import Prompt
from entrelinhas.analysis.essays.text.draft import Draft
from entrelinhas.analysis.essays.text.spans import Span, Word, find_words, flatten, fold, keys, runs
from entrelinhas.analysis.essays.theme.subjects import has_theme

# Words that start so only frame a theme, and an essay can treat it fully without them.
FRAMES = tuple(
    keys("desafi caminh brasil socied questa enfrent combat persist impact import efeito seculo atual "
         "contempor consequ problem papel debate discus aument cresci necess meios formas garant promov "
         "supera reduzi diminu hoje pais nacional realiz relaca causas perigo riscos limite dilema situac "
         "cenari context alternat medida soluc estrateg possib perspect mundo ainda sobre entre contra como "
         "para pela pelo seus suas mais entrav obstac dificu acabar encontr melhor pratica cultura influenc "
         "tema redacao livre simulado proposta acerca diante perante frente reflex pauta lados drama tempos "
         "modern olhar desdobr raizes cotidian futuro proxim anos")
)  # fmt: skip
SHORTEST, STEM = 4, 5
# A question, a quotation or a slogan is often figurative, and good answers share none of its words.
FIGURATIVE = frozenset('?"“«:!')


class Part(NamedTuple):
    words: str
    places: list[int]
    """Theirs among the theme's words."""
    span: Span | None
    """The first word of the essay that is akin to one of them, as written or as corrected."""


def find_parts(draft: Draft, marks: Sequence[Mark] = ()) -> list[Part]:
    """A part is a run of the theme's own words, between its small and its framing ones."""
    theme = flatten(draft.essay.prompt_title)
    if not FIGURATIVE.isdisjoint(theme) or not has_theme(Prompt(theme)):
        return []
    meant = {mark.start: fold(mark.suggestion) for mark in marks if mark.suggestion}
    own = [
        Word(f"{key} {meant.get(start, '')}", start, end)
        for words in draft.sentence_words
        for key, start, end in words
    ]
    words, parts = find_words(theme), []
    for run in runs([_names_something(word.key) for word in words]):
        stems = [words[at].key.removesuffix("s")[:STEM] for at in run]
        akin = (Span(start, end) for key, start, end in own if any(stem in key for stem in stems))
        parts.append(Part(theme[words[run[0]].start : words[run[-1]].end], list(run), next(akin, None)))
    return parts


def _names_something(key: str) -> bool:
    return len(key) >= SHORTEST and key.isalpha() and not key.startswith(FRAMES)
