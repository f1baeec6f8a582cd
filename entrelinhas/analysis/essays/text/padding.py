"""Finds what adds nothing: repeats, strings of connectives, empty sentences and the prompt's own text."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache

from entrelinhas.analysis.essays.cohesion.connectives import find_connectives
from entrelinhas.analysis.essays.essay import Essay, Prompt
from entrelinhas.analysis.essays.text.filler import is_empty
from entrelinhas.analysis.essays.text.spans import Word, keys, runs, shingles

COPIED, REPEATED, CONNECTIVES, DOUBLED, EMPTY = "copied", "repeated", "connectives", "doubled", "empty"
SHINGLE = 5
# A shorter borrowed run is ordinary phrasing, unless it makes up nearly all of its sentence.
LONG_RUN = 15
MOST_OF_SENTENCE = 0.8
STRING_OF_CONNECTIVES = 4


def find_padding(
    essay: Essay, found: Sequence[Word], sentences: Sequence[range], ending: int
) -> list[str | None]:
    """For each word, the kind of padding that it is part of, if any.

    `ending` is where the last paragraph starts.
    """
    theme, source, source_line = _prompt_index(essay.prompt)
    words = [word.key for word in found]
    grams = shingles(words, SHINGLE)
    first_seen: dict[tuple[str, ...], int] = {}
    repeats = [first_seen.setdefault(gram, at) < at for at, gram in enumerate(grams)]
    in_theme = _cover([gram in theme for gram in grams], len(words))
    in_source = _cover([gram in source for gram in grams], len(words))
    repeated = _cover(repeats, len(words))
    linking, strings = _connective_marks(words)

    kinds: list[str | None] = [None] * len(words)
    for at in range(1, len(words)):
        if (
            _is_doubled(words[at - 1], words[at])
            and essay.text[found[at - 1].end : found[at].start].isspace()
        ):
            kinds[at] = DOUBLED
    for kind, marks in ((REPEATED, repeated), (COPIED, in_source)):
        for run in runs(marks):
            # Students are taught to restate the theme, however long it is.
            if sum(not in_theme[at] for at in run) >= LONG_RUN:
                kinds[run.start : run.stop] = [kind] * len(run)
    for run in strings:
        kinds[run.start : run.stop] = [CONNECTIVES] * len(run)

    seen: set[str] = set()
    for sentence in sentences:
        line = " ".join(words[sentence.start : sentence.stop])
        most = MOST_OF_SENTENCE * len(sentence)
        whole = None
        if sum(in_source[at] or in_theme[at] for at in sentence) >= most or f" {line} " in source_line:
            whole = COPIED
        elif line in seen or sum(repeated[at] for at in sentence) >= most:
            whole = REPEATED
        elif sum(linking[at] for at in sentence) >= most:
            whole = CONNECTIVES
        elif is_empty(words[sentence.start : sentence.stop], found[sentence.start].start >= ending):
            whole = EMPTY
        if whole:
            kinds[sentence.start : sentence.stop] = [whole] * len(sentence)
        seen.add(line)
    return kinds


@lru_cache(maxsize=256)
def _prompt_index(prompt: Prompt) -> tuple[set[tuple[str, ...]], set[tuple[str, ...]], str]:
    theme, source = keys(prompt.title), keys(prompt.text)
    return set(shingles(theme, SHINGLE)), set(shingles(source, SHINGLE)), f" {' '.join(theme + source)} "


def _cover(starts: Sequence[bool], length: int) -> list[bool]:
    marks = [False] * length
    for at, hit in enumerate(starts):
        if hit:
            marks[at : at + SHINGLE] = [True] * SHINGLE
    return marks


def _connective_marks(words: Sequence[str]) -> tuple[list[bool], list[range]]:
    """Which words belong to connectives, and the stretches that are nothing but connectives."""
    marks = [word in ("e", "ou", "nem") for word in words]
    starts = [0] * len(words)
    for connective in find_connectives(words):
        marks[connective.words.start : connective.words.stop] = [True] * len(connective.words)
        starts[connective.words.start] = 1
    return marks, [run for run in runs(marks) if sum(starts[at] for at in run) >= STRING_OF_CONNECTIVES]


def _is_doubled(first: str, second: str) -> bool:
    """A word typed twice, or a marker's correction left beside the student's spelling."""
    if first == second:
        return len(first) > 2
    alike = min(len(first), len(second)) > 4 and first[0] == second[0]
    return alike and SequenceMatcher(None, first, second).ratio() >= 0.82
