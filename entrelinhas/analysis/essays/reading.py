"""What the encoders find in an essay or a prompt. Checks, rules and grader all start from it."""

from dataclasses import dataclass

import numpy as np

from entrelinhas.analysis.essays.draft import Draft
from entrelinhas.analysis.essays.weights import Array


@dataclass(frozen=True, repr=False)
class Meaning:
    """A text as the sentence encoder reads it."""

    sentences: list[str]
    subwords: list[Array]
    """For each sentence, (subword, width)."""

    def part(self, places: range) -> "Meaning":
        return Meaning(self.sentences[places.start : places.stop], self.subwords[places.start : places.stop])


@dataclass(frozen=True, repr=False)
class Style:
    """An essay as the masked language model reads it."""

    surprisal: Array
    """In nats, for each masked subword."""
    sentence: Array
    """The sentence that each masked subword is in."""
    pooled: Array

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
