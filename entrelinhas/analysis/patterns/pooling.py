"""Pools word vectors into the items around occurrences, on the device that holds them."""

from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor

from entrelinhas.analysis.encoder.hardware import send
from entrelinhas.analysis.encoder.words import range_means
from entrelinhas.analysis.patterns.choices import SENTENCE_SIZE, WINDOW_SIZES, WORD_SIZE, Pooling
from entrelinhas.analysis.patterns.windows import Targets


def pool_items(words: Tensor, targets: Targets, pooling: Pooling) -> Iterator[tuple[int, Tensor]]:
    """For each size, the half-precision vectors of the targets that `targets.having(size)` lists.

    Under concat pooling a window's vector holds just its two outermost words: no measure depends on the
    order of the coordinates, so the narrower items supply the rest.
    """
    yield SENTENCE_SIZE, range_means(words, targets.sentence_starts, targets.sentence_stops).half()
    totals = range_means(words, targets.starts, targets.stops)
    yield WORD_SIZE, totals.half()
    for size in WINDOW_SIZES:
        chosen = targets.having(size)
        starts, stops = targets.window(size, chosen)
        rows, first, last = send(np.stack([chosen, starts, stops - 1]), words.device)
        if pooling == "mean":
            totals[rows] = sums = totals[rows] + words[first] + words[last]
            yield size, (sums / size).half()
        else:
            yield size, torch.cat([words[first], words[last]], 1).half()
