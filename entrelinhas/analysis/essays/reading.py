"""What the encoders find in an essay or a prompt. Checks, rules and grader all start from it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from entrelinhas.analysis.essays.text.draft import Draft
from entrelinhas.analysis.essays.weights import Array


@dataclass(frozen=True, repr=False)
class Meaning:
    """A text as the sentence encoder reads it."""

    sentences: list[str]
    subwords: list[Array]
    """For each sentence, (subword, width)."""
    means: list[Array]
    words: list[Array]
    """For each sentence, (word, twice the width): a middle layer, which knows more syntax, then the last."""

    @classmethod
    def of(cls, sentences: list[str], subwords: list[Array], words: list[Array]) -> "Meaning":
        return cls(sentences, subwords, [each.mean(0, dtype=np.float32) for each in subwords], words)

    def part(self, places: Sequence[int]) -> "Meaning":
        return Meaning(
            [self.sentences[at] for at in places],
            [self.subwords[at] for at in places],
            [self.means[at] for at in places],
            [self.words[at] for at in places],
        )


@dataclass(frozen=True, repr=False)
class Style:
    """An essay as the masked language model reads it."""

    surprisal: Array
    """In nats, for each masked subword."""
    sentence: Array
    """The sentence that each masked subword is in."""
    pooled: Array
    """Mean states: of the visible subwords at three depths; at the middle one, of the masked subwords and of
    the first and last quarters, which stand for the introduction and the conclusion."""

    @property
    def perplexity(self) -> float | None:
        return float(np.exp(self.surprisal.mean())) if len(self.surprisal) else None


@dataclass(frozen=True, repr=False)
class Reading:
    draft: Draft
    meaning: Meaning
    prompt: Meaning
    """Its first sentence is the theme."""
    style: Style
