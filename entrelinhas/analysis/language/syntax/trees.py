"""Chooses each word's head so that a sentence is one tree."""

import numpy as np
import numpy.typing as npt

Heads = npt.NDArray[np.int64]


def _tops(heads: Heads) -> Heads:
    """Follow heads from each word until a root, or a word on a cycle, is reached."""
    for _ in range(heads.shape[-1].bit_length()):
        heads = np.take_along_axis(heads, heads, axis=-1)
    return heads


def _mend(scores: npt.NDArray[np.float32]) -> Heads:
    """Keep the likeliest root, then join each stray part to the tree by the arc that costs least."""
    costs = np.logaddexp.reduce(scores, axis=1, keepdims=True) - scores
    root = costs.diagonal().argmin()
    np.fill_diagonal(costs, np.inf)
    heads: Heads = costs.argmin(axis=1)
    heads[root] = root
    while not (is_joined := (tops := _tops(heads)) == root).all():
        looping, joined = np.unique(tops[~is_joined]), np.flatnonzero(is_joined)
        extra = costs[np.ix_(looping, joined)] - costs[looping, heads[looping], None]
        word, head = np.unravel_index(extra.argmin(), extra.shape)
        heads[looping[word]] = joined[head]
    return heads


def choose_heads(scores: npt.NDArray[np.float32], lengths: Heads) -> Heads:
    """Take padded sentences' scores by word and head. The root is its own head."""
    heads: Heads = scores.argmax(axis=-1)
    tops, is_padding = _tops(heads), np.arange(heads.shape[1]) >= lengths[:, None]
    top = tops[:, :1]
    is_tree = ((tops == top) | is_padding).all(axis=1) & (np.take_along_axis(heads, top, axis=1) == top)[:, 0]
    for row in np.flatnonzero(~is_tree):
        heads[row, : lengths[row]] = _mend(scores[row, : lengths[row], : lengths[row]])
    return heads
