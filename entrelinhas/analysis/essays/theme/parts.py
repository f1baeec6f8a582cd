"""Splits a theme into its parts, and finds where an essay names each."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from entrelinhas.analysis.essays.cohesion.connectives import PHRASES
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
         "modern olhar desdobr raizes cotidian futuro proxim anos implant implement adocao amplia "
         "fortalec manuten existen presenc ocorren avanc expans aplicac eficac efetiv viabil repercus "
         "implica vantag desvantag")
)  # fmt: skip
SMALL_WORDS = frozenset(
    keys("o a os as um uma de do da dos das em no na nos nas ao aos e ou por pelo pela para com")
)
FORMULAS = frozenset(word for phrase in PHRASES for word in phrase)
SHORTEST, STEM = 4, 5
# A question, a quotation or a slogan is often figurative, and good answers share none of its words.
FIGURATIVE = frozenset('?"“«:!')


class Part(NamedTuple):
    words: str
    places: list[int]
    """Theirs among the theme's words. A teacher's part may have none."""
    span: Span | None
    """Where the essay first names it, as written or as corrected."""
    is_given: bool = False
    """A teacher wrote it, so it is no mere framing word."""


def guess_parts(title: str) -> list[Part]:
    """A part is a run of the theme's own words, between its small and its framing ones."""
    theme = flatten(title)
    if not FIGURATIVE.isdisjoint(theme) or not has_theme(Prompt(theme)):
        return []
    words = find_words(theme)
    found = runs([_names_something(word.key) for word in words])
    return [Part(theme[words[run[0]].start : words[run[-1]].end], list(run), None) for run in found]


def wordings_of(part: str) -> list[list[str]]:
    """A teacher lists a part's wordings between commas. Each is given as its words, less the small ones."""
    found = ([key for key in keys(each) if key not in SMALL_WORDS] for each in re.split("[,;/]", part))
    return list(filter(None, found))


def find_parts(draft: Draft, marks: Sequence[Mark] = ()) -> list[Part]:
    meant = {mark.start: fold(mark.suggestion) for mark in marks if mark.suggestion}
    sentences = [
        [Word(f"{key} {meant.get(start, '')}", start, end) for key, start, end in words]
        for words in draft.sentence_words
    ]
    if (given := draft.essay.theme_parts) is None:
        return [
            part._replace(span=_first_named([[key] for key in keys(part.words)], sentences))
            for part in guess_parts(draft.essay.prompt_title)
        ]
    theme, parts = keys(flatten(draft.essay.prompt_title)), []
    for words in given:
        wordings = wordings_of(words)
        places = [at for at, key in enumerate(theme) if any(key in each for each in wordings)]
        parts.append(Part(words, places, _first_named(wordings, sentences), is_given=True))
    return parts


def names_a_part(draft: Draft, parts: Sequence[Part], sentence: int) -> bool:
    """Any one word of any part is enough."""
    words = draft.sentence_words[sentence]
    return any(_kin(key, words) for part in parts for wording in wordings_of(part.words) for key in wording)


def _first_named(wordings: list[list[str]], sentences: list[list[Word]]) -> Span | None:
    """All the words of one wording have their kin in one sentence."""
    for words in sentences:
        found = [[_kin(key, words) for key in wording] for wording in wordings]
        if named := [min(filter(None, spans)) for spans in found if all(spans)]:
            return min(named)
    return None


def _kin(key: str, words: list[Word]) -> Span | None:
    return next((Span(each.start, each.end) for each in words if _is_akin(key, each.key.split())), None)


def _is_akin(key: str, readings: list[str]) -> bool:
    """An acronym is inside too many words, and "dessa forma" says nothing of "formação"."""
    stem = key.removesuffix("s")[:STEM]
    return key in readings or any(
        len(key) >= SHORTEST and stem in each and each not in FORMULAS for each in readings
    )


def _names_something(key: str) -> bool:
    return len(key) >= SHORTEST and key.isalpha() and not key.startswith(FRAMES)
