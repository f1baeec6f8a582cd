"""Measures how near a text is to a prompt, in its words and in its meaning."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from zlib import crc32

import numpy as np

from entrelinhas.analysis.essays.estimate.linear import unit
from entrelinhas.analysis.essays.reading import Meaning
from entrelinhas.analysis.essays.text.spans import keys, stems
from entrelinhas.analysis.essays.theme.associations import Associations, fit_associations
from entrelinhas.analysis.essays.weights import Array

BUCKETS = 2**17
GRAM = 5
SHRINKAGE = 0.3


class Profile:
    """A text placed against the background. All its vectors have length one."""

    def __init__(self, meaning: Meaning, background: "Background", centre: Array) -> None:
        self._meaning, self._background = meaning, background
        self.grams, counts = np.unique(_grams(meaning), return_counts=True)
        self.weights = unit((1 + np.log(counts)) * background.rarity[self.grams])
        whitened = (np.stack(meaning.means) - centre) @ background.whitening
        self.sentences = unit(whitened)
        self.whole = unit(np.array([len(each) for each in meaning.subwords], np.float32) @ whitened)

    @cached_property
    def associations(self) -> Array:
        return self._background.associations(_stems(self._meaning))

    @cached_property
    def subwords(self) -> Array:
        return unit(np.concatenate(self._meaning.subwords, dtype=np.float32) - self._background.essay_centre)


@dataclass(frozen=True)
class Background:
    """What essays have in common whatever their theme, so that it can be discounted."""

    rarity: Array
    essay_centre: Array
    theme_centre: Array
    prompt_centre: Array
    whitening: Array
    """Shrinks the directions in which sentences on one theme differ."""
    associations: Associations

    def essay(self, meaning: Meaning) -> Profile:
        return Profile(meaning, self, self.essay_centre)

    def theme(self, prompt: Meaning) -> Profile:
        return Profile(prompt.part([0]), self, self.theme_centre)

    def prompt(self, prompt: Meaning) -> Profile:
        return Profile(prompt, self, self.prompt_centre)


def resemblance(text: Profile, other: Profile) -> list[float]:
    """Shared spelling, shared meaning overall, and the meaning of the two nearest sentences."""
    _, here, there = np.intersect1d(text.grams, other.grams, assume_unique=True, return_indices=True)
    nearest = np.sort(text.sentences @ other.whole)[-2:]
    spelling = float(text.weights[here] @ other.weights[there]) ** 0.5
    return [spelling, float(text.whole @ other.whole), float(nearest.mean())]


def coverage(text: Profile, theme: Profile) -> float:
    """How well each subword of the theme is matched somewhere in the text."""
    return float((text.subwords @ theme.subwords.T).max(0).mean())


def fit_background(essays: Sequence[Meaning], prompts: Sequence[Meaning]) -> Background:
    """Each essay comes with its prompt."""
    frequency = np.zeros(BUCKETS)
    by_theme: dict[str, list[Array]] = {}
    for essay, prompt in zip(essays, prompts, strict=True):
        frequency[np.unique(_grams(essay))] += 1
        by_theme.setdefault(prompt.sentences[0], []).append(np.stack(essay.means))
    groups = [np.concatenate(group) for group in by_theme.values()]
    spread, directions = np.linalg.eigh(np.cov(np.concatenate([each - each.mean(0) for each in groups]).T))
    distinct = {prompt.sentences[0]: prompt for prompt in prompts}.values()
    return Background(
        rarity=np.log((len(essays) + 3) / (frequency + 3)).astype(np.float32),
        essay_centre=np.mean([group.mean(0) for group in groups], 0),
        theme_centre=np.mean([prompt.means[0] for prompt in distinct], 0),
        prompt_centre=np.mean([np.mean(prompt.means, 0) for prompt in distinct], 0),
        whitening=(directions / np.sqrt(spread + SHRINKAGE * spread.mean())).astype(np.float32),
        associations=fit_associations([_stems(essay) for essay in essays]),
    )


def _stems(meaning: Meaning) -> list[int]:
    return [stem for sentence in meaning.sentences for stem in stems(sentence)]


def _grams(meaning: Meaning) -> Array:
    return np.concatenate([_sentence_grams(sentence) for sentence in meaning.sentences])


@lru_cache(maxsize=256)
def _sentence_grams(sentence: str) -> Array:
    return np.array([gram for word in keys(sentence) for gram in _word_grams(word)], dtype=np.int64)


@lru_cache(maxsize=65536)
def _word_grams(word: str) -> list[int]:
    """Hashed runs of letters, which match across inflections and misspellings."""
    framed = f" {word} ".encode()
    return [crc32(framed[at : at + GRAM]) % BUCKETS for at in range(max(1, len(framed) - GRAM + 1))]
