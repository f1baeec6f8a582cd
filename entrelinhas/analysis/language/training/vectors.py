"""Word vectors from counts of each word's nearest neighbours, which mostly show its part of speech."""

from collections import Counter

import numpy as np
import numpy.typing as npt
from scipy import sparse
from sklearn.utils.extmath import randomized_svd

from entrelinhas.analysis.language.neural.features import analyse
from entrelinhas.analysis.language.neural.network import VECTOR_SCALE, VECTOR_WIDTH

_MIN_COUNT = 3
_CONTEXT_WORDS = 2000
_OFFSETS = (-2, -1, 1, 2)


def word_vectors(forms: list[str]) -> tuple[list[str], npt.NDArray[np.int8]]:
    """Return the words of a running text, "" for the unknown first, and a vector for each."""
    keys = {form: analyse(form).key for form in dict.fromkeys(forms)}
    counts = Counter(keys[form] for form in forms)
    words = ["", *(word for word, count in counts.most_common() if count >= _MIN_COUNT)]
    rows = {word: row for row, word in enumerate(words)}
    text = np.array([rows.get(keys[form], 0) for form in forms], dtype=np.int32)

    # A rare neighbour is represented by its ending.
    names = [word if row < _CONTEXT_WORDS else "-" + word[-2:] for row, word in enumerate(words)]
    contexts = np.unique(names, return_inverse=True)[1].astype(np.int32)[text]
    ones = np.ones(len(text), dtype=np.float32)
    pairs = sparse.hstack(
        [sparse.csr_array((ones, (text, np.roll(contexts, -at)))) for at in _OFFSETS]
    ).tocoo()
    smoothed = pairs.sum(axis=0) ** 0.75
    expected = pairs.sum(axis=1)[pairs.row] * smoothed[pairs.col] / smoothed.sum()
    pairs.data = np.log1p(pairs.data / expected)
    pairs.data /= np.sqrt(np.bincount(pairs.row, pairs.data**2))[pairs.row]
    left, strengths, _ = randomized_svd(pairs.tocsr(), VECTOR_WIDTH - 2, n_iter=4, random_state=0)
    vectors = left * np.sqrt(strengths)
    vectors *= 0.5 * np.sqrt(VECTOR_WIDTH) / np.linalg.norm(vectors, axis=1, keepdims=True)

    # How often a word has a capital in mid-sentence tells names from nouns.
    after_lower = np.roll(np.array([form[0].islower() for form in forms]), 1)
    capitals = np.bincount(text, after_lower & np.array([form[0].isupper() for form in forms]))
    capitalised = (capitals + 0.25) / (np.bincount(text, after_lower) + 0.5)
    vectors = np.column_stack([vectors, 4 * capitalised - 2, np.log(np.bincount(text)) / 4])
    vectors[0] = 0
    return words, np.clip(np.rint(vectors * VECTOR_SCALE), -127, 127).astype(np.int8)
