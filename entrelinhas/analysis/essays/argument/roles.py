"""The part that each sentence plays in an essay, and whether the parts come in an order that makes sense.

A sentence is judged alone, and the layout is not read, so an essay in one block gets the same result.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from entrelinhas.analysis.essays.reading import Meaning
from entrelinhas.analysis.essays.weights import Array

PARTS = ("introduction", "first_argument", "later_argument", "conclusion")
PLACES = ("opens", "continues", "closes")
ROLES = len(PARTS) * len(PLACES)
OPENING_WORDS = 3


class Outline(NamedTuple):
    order: float
    """Log odds, per sentence, that they were written in this order and not dealt at random."""
    parts: list[int]
    """For each sentence, its likeliest place in PARTS."""
    opens: list[bool]
    """Whether each reads as the first of a paragraph."""
    conclusion: float
    """The probability that the essay ends in one."""
    theses: Array
    """For each sentence, the log odds that graders would take it for a thesis."""


@dataclass(frozen=True)
class RoleModel:
    """A hidden Markov model, whose emissions are a linear classifier's odds."""

    weights: Array
    """A column for each role, and a last one for the thesis."""
    biases: Array
    shares: Array
    starts: Array
    moves: Array

    def __call__(self, meaning: Meaning) -> Outline:
        scores = vectors_of(meaning) @ self.weights + self.biases
        chances = np.exp(scores[:, :ROLES] - scores[:, :ROLES].max(1, keepdims=True))
        odds = chances / chances.sum(1, keepdims=True) / self.shares
        belief, order, forward = self.starts, 0.0, []
        for row in odds:
            order += np.log(likelihood := belief @ row)
            forward.append(belief * row / likelihood)
            belief = forward[-1] @ self.moves
        later, roles = np.ones(ROLES), np.zeros((len(odds), len(PARTS), len(PLACES)))
        for at in reversed(range(len(odds))):
            roles[at] = (forward[at] * later).reshape(len(PARTS), -1) / (forward[at] @ later)
            later = self.moves @ (odds[at] * later)
            later /= later.sum()
        return Outline(
            float(order) / len(odds),
            roles.sum(2).argmax(1).tolist(),
            (roles[:, :, 0].sum(1) > 0.5).tolist(),
            float(roles[-1, -1].sum()),
            scores[:, ROLES],
        )


def vectors_of(meaning: Meaning) -> Array:
    """Each sentence as a whole, then its first words, which say how it follows the one before."""
    return np.array(
        [
            np.concatenate([part.mean(0, dtype=np.float32) for part in (words, words[:OPENING_WORDS])])
            for words in meaning.words
        ]
    )


def roles_of(blocks: Sequence[Sequence[int]]) -> list[int]:
    """As the paragraphs of a training essay show them."""
    parts = [0, 1, *[2] * (len(blocks) - 3), 3]
    return [
        part * len(PLACES) + (0 if at == block[0] else 2 if at == block[-1] else 1)
        for part, block in zip(parts, blocks, strict=True)
        for at in block
    ]
