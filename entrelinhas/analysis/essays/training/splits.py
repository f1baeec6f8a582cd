"""Splits by prompt: essays on one prompt are alike, so a split by essay flatters any model."""

from collections.abc import Iterator, Sequence

import numpy as np

from entrelinhas.analysis.essays.text.spans import keys
from entrelinhas.analysis.essays.weights import Array


def theme_of(prompt_title: str) -> str:
    """The same for a prompt in every file that has it."""
    words = keys(prompt_title)
    return " ".join(word for at, word in enumerate(words) if words[at - 1 : at] != [word])


def folds(themes: Sequence[str], count: int, seed: int = 0) -> Iterator[Array]:
    """For each fold, which rows it holds out."""
    names, numbers = np.unique(themes, return_inverse=True)
    fold = np.random.default_rng(seed).permutation(len(names))[numbers] % count
    return (fold == number for number in range(min(count, len(names))))
