"""Runs a bidirectional LSTM over padded rows, so that a row's result does not depend on its padding."""

import torch
from torch import Tensor, nn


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
    mirror = torch.arange(len(rows))[:, None], (lengths[:, None] - 1 - torch.arange(rows.shape[1])).clamp(min=0)
    return torch.cat([one_way(weights[:4], rows), one_way(weights[4:], rows[mirror])[mirror]], dim=-1)
