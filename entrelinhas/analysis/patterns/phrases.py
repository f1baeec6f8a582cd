"""Counts the runs of words that recur in a corpus."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.integer]


class Phrases(NamedTuple):
    """Those of one size. Phrase i has `counts[bounds[i] : bounds[i + 1]]` uses in those `cells`."""

    size: int
    terms: Numbers
    """A row for each phrase."""
    bounds: Numbers
    cells: Numbers
    counts: Numbers


def count_phrases(
    terms: Numbers, cells: Numbers, runs_on: NDArray[np.bool_], longest: int, fewest: int
) -> Iterator[Phrases]:
    """Every word, and the longer phrases with at least `fewest` uses.

    Each word has a term's number and a cell's, and `runs_on` says whether a phrase may go on to the next.
    """
    starts, keys = np.arange(len(terms), dtype=np.int32), terms
    vocabulary, width = int(terms.max(initial=0)) + 1, int(cells.max(initial=0)) + 1
    for size in range(1, longest + 1):
        # Sorted by their keys, the uses of a phrase lie side by side.
        starts, uses = starts[np.argsort(keys)], np.unique(keys, return_counts=True)[1]
        del keys
        is_listed = uses >= (fewest if size > 1 else 1)
        yield _counted(terms, cells, starts[is_listed.repeat(uses)], uses[is_listed], size, width)
        # Only a frequent phrase can be the start of a longer one.
        goes_on = (uses >= fewest).repeat(uses) & runs_on[starts + size - 1]
        starts = starts[goes_on]
        keys = np.arange(0, len(uses) * vocabulary, vocabulary).repeat(uses)[goes_on]
        keys += terms[starts + size]


def _counted(
    terms: Numbers, cells: Numbers, starts: Numbers, uses: Numbers, size: int, width: int
) -> Phrases:
    """`starts` has the uses of each phrase in turn."""
    keys = np.arange(0, len(uses) * width, width).repeat(uses)
    keys += cells[starts]
    keys, counts = np.unique(keys, return_counts=True)
    bounds = np.searchsorted(keys, np.arange(len(uses) + 1) * width)
    firsts = starts[uses.cumsum() - uses]
    return Phrases(size, terms[firsts[:, None] + np.arange(size)], bounds, keys % width, counts)
