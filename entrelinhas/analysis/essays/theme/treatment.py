"""Judges whether an essay treats, in other words, a part of the theme that it never names."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from entrelinhas.analysis.essays.estimate.linear import Linear, unit
from entrelinhas.analysis.essays.reading import Meaning
from entrelinhas.analysis.essays.text.spans import keys, stems
from entrelinhas.analysis.essays.theme.parts import SHORTEST, Part
from entrelinhas.analysis.essays.theme.similarity import Background, Profile
from entrelinhas.analysis.essays.weights import Array

SIGNALS = 3
# Pairs give the threshold for a review, then the one for strong evidence. Both are in log odds.
TREATED = (0.5, -2.0)
# An essay that is this near the whole theme lacks no more than a word that frames it.
RELEVANT = (8.0, 6.0)


class Gap(NamedTuple):
    part: Part
    is_certain: bool
    """The evidence is strong enough for the ceilings of an essay that only touches the theme."""


def missed(parts: Sequence[Part], table: Array, relevance: float, treats: Linear) -> list[Gap]:
    """The table is that of `signals_of`, and the relevance is to the theme alone."""
    gaps = []
    for part, score in zip(parts, treats(table).tolist(), strict=True):
        if part.span is None and part.is_given:
            gaps.append(Gap(part, bool(part.places) and score < TREATED[0]))
        elif part.span is None and score < TREATED[0] and relevance < RELEVANT[0]:
            gaps.append(Gap(part, score < TREATED[1] and relevance < RELEVANT[1]))
    # One part may be a mere frame that looks like a subject. Two seldom are.
    return [gap._replace(is_certain=True) for gap in gaps] if len(gaps) > 1 else gaps


def signals_of(
    parts: Sequence[Part], essay: Meaning, profile: Profile, prompt: Meaning, background: Background
) -> Array:
    """For each part: the essay's nearest word to it, its related words, and its leaning towards it."""
    middle = np.hsplit(np.concatenate(essay.words, dtype=np.float32), 2)[0]
    centre = middle.mean(0)
    is_long = [len(key) >= SHORTEST for sentence in essay.sentences for key in keys(sentence)]
    words = unit(middle[is_long] - centre)
    table = []
    for part in parts:
        if not part.places:
            table.append([0.0] * SIGNALS)
            continue
        # The middle layer keeps each word's own sense. In the last, all take on the sentence's.
        senses, last = np.hsplit(prompt.words[0][part.places].astype(np.float32), 2)
        nearest = (words @ unit(senses - centre).T).max(0, initial=0)
        related = [profile.associations @ background.associations(stems(key)) for key in keys(part.words)]
        leaning = unit((last - prompt.means[0]) @ background.whitening) @ profile.whole
        table.append([nearest.mean(), np.mean(related), leaning.mean()])
    return np.reshape(table, (-1, SIGNALS))
