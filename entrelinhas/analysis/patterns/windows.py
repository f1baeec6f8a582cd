"""Where the items around occurrences lie: their target words, their windows and their sentences."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Places = NDArray[np.int64]


class Targets(NamedTuple):
    """Places among the tokens of sentences laid end to end. A target of several tokens fills one slot."""

    starts: Places
    stops: Places
    sentence_starts: Places
    sentence_stops: Places

    def having(self, size: int) -> Places:
        """The numbers of the targets whose sentences have all the tokens of an item of this size."""
        room = np.minimum(self.starts - self.sentence_starts, self.sentence_stops - self.stops)
        return np.flatnonzero(room >= size // 2)

    def window(self, size: int, chosen: Places) -> tuple[Places, Places]:
        return self.starts[chosen] - size // 2, self.stops[chosen] + size // 2

    def describe(self, size: int, forms: Sequence[str], tags: Sequence[str]) -> list[tuple[str, str]]:
        """The text of each window of this size, and the parts of speech of its slots."""
        reach, (starts, stops) = size // 2, self.window(size, self.having(size))
        return [
            (
                " ".join(forms[start:stop]),
                " ".join([*tags[start : start + reach + 1], *tags[stop - reach : stop]]),
            )
            for start, stop in zip(starts.tolist(), stops.tolist(), strict=True)
        ]
