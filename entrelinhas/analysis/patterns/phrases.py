"""Counts the runs of words that recur in a corpus."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.int64]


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
    starts, phrases = np.arange(len(terms)), terms
    vocabulary, width = int(terms.max(initial=0)) + 1, int(cells.max(initial=0)) + 1
    for size in range(1, longest + 1):
        _, first, phrases, uses = np.unique(
            phrases, return_index=True, return_inverse=True, return_counts=True
        )
        is_listed = uses >= (fewest if size > 1 else 1)
        listed = is_listed[phrases]
        keys, counts = np.unique(phrases[listed] * width + cells[starts[listed]], return_counts=True)
        bounds = np.searchsorted(keys // width, [*np.flatnonzero(is_listed), len(uses)])
        yield Phrases(
            size, terms[starts[first[is_listed], None] + np.arange(size)], bounds, keys % width, counts
        )
        # Only a frequent phrase can be the start of a longer one.
        goes_on = (uses >= fewest)[phrases] & runs_on[starts + size - 1]
        starts = starts[goes_on]
        phrases = phrases[goes_on] * vocabulary + terms[starts + size]
