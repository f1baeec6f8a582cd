"""The items around one occurrence: its target word, its windows and its sentence."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from entrelinhas.analysis.patterns.choices import SENTENCE_SIZE, WINDOW_SIZES, WORD_SIZE, Pooling

Vectors = NDArray[np.float32]


class Item(NamedTuple):
    size: int
    text: str
    frame: str
    """The parts of speech of its tokens."""
    vector: Vectors


class EmbeddedSentence(NamedTuple):
    text: str
    forms: Sequence[str]
    tags: Sequence[str]
    vectors: Vectors


def items_around(sentence: EmbeddedSentence, position: int, length: int, pooling: Pooling) -> Iterator[Item]:
    """A target of several tokens fills one slot. A window exists only where the sentence has all its tokens.

    Under concat pooling a window's vector holds just its two outermost words: no measure depends on the
    order of the coordinates, so the narrower items supply the rest.
    """
    _, forms, tags, vectors = sentence
    start, stop = position, position + length
    total = vectors[start:stop].mean(0)
    frame = tags[start]
    yield Item(SENTENCE_SIZE, sentence.text, "", vectors.mean(0))
    yield Item(WORD_SIZE, " ".join(forms[start:stop]), frame, total)
    for size in WINDOW_SIZES:
        start, stop = start - 1, stop + 1
        if start < 0 or stop > len(forms):
            return
        left, right = vectors[start], vectors[stop - 1]
        total = total + left + right
        frame = f"{tags[start]} {frame} {tags[stop - 1]}"
        vector = total / np.float32(size) if pooling == "mean" else np.concatenate([left, right])
        yield Item(size, " ".join(forms[start:stop]), frame, vector)
