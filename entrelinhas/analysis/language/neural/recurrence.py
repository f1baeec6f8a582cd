"""Runs a bidirectional LSTM over padded rows, so that a row's result does not depend on its padding."""

from collections.abc import Iterator

import numpy as np
import numpy.typing as npt
import torch
from torch import Tensor, nn

Indices = npt.NDArray[np.int64]

_BATCH_WORDS = 2000


def padded_batches(lengths: Indices) -> Iterator[tuple[Tensor, Tensor, Tensor]]:
    """Batch rows laid end to end. Yield their words' places, their lengths, and what is no padding."""
    starts, order = torch.from_numpy(lengths.cumsum() - lengths), np.argsort(-lengths, kind="stable")
    while len(order):
        longest = int(lengths[order[0]])
        count = max(_BATCH_WORDS // longest, 4)
        rows, order = order[:count], order[count:]
        sizes, steps = torch.from_numpy(lengths[rows]), torch.arange(longest)
        is_word = steps < sizes[:, None]
        yield starts[rows, None] + steps * is_word, sizes, is_word


def run_both_ways(layer: nn.LSTM, rows: Tensor, lengths: Tensor | None) -> Tensor:
    """Without lengths the padding is read too, which suits a training batch of almost one length."""
    if lengths is None:
        states: Tensor = layer(rows)[0]
        return states

    # Packed rows would be as exact, but only padded ones reach the fast kernels of oneDNN.
    def one_way(weights: list[Tensor], inputs: Tensor) -> Tensor:
        start = inputs.new_zeros(1, len(inputs), layer.hidden_size)
        return torch.lstm(inputs, (start, start), weights, True, 1, 0.0, False, False, True)[0]

    weights: list[Tensor] = list(layer.parameters())
    mirror = (
        torch.arange(len(rows))[:, None],
        (lengths[:, None] - 1 - torch.arange(rows.shape[1])).clamp(min=0),
    )
    return torch.cat([one_way(weights[:4], rows), one_way(weights[4:], rows[mirror])[mirror]], dim=-1)
