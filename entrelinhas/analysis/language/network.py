"""A two-layer bidirectional LSTM that scores each word's tag, features, lemma and sentence start."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

VECTOR_WIDTH = 96
VECTOR_SCALE = 32  # vectors are bytes; their last two columns show capitals and frequency
_FEATURE_WIDTH = 96
_WIDTH = 160
_HIDDEN = 256
_DROPOUT = 0.35


class Scores(NamedTuple):
    pos: Tensor
    morph: Tensor
    edit: Tensor
    start: Tensor


class Network(nn.Module):
    vectors: Tensor

    def __init__(self, features: int, words: int, treebanks: int, labels: list[int]) -> None:
        super().__init__()
        self.labels = labels
        self.register_buffer("vectors", torch.zeros(words, VECTOR_WIDTH, dtype=torch.int8))
        self.features = nn.EmbeddingBag(features, _FEATURE_WIDTH, mode="sum", padding_idx=0)
        # Treebanks disagree on many words. Told which it reads, the network learns from all and copies one.
        self.treebank = nn.Embedding(treebanks, _WIDTH)
        self.word = nn.Linear(_FEATURE_WIDTH + VECTOR_WIDTH, _WIDTH)
        self.layers = nn.ModuleList(
            nn.LSTM(width, _WIDTH, batch_first=True, bidirectional=True) for width in (_WIDTH, 2 * _WIDTH)
        )
        self.hidden = nn.Linear(3 * _WIDTH, _HIDDEN)
        self.output = nn.Linear(_HIDDEN, sum(labels))
        nn.init.normal_(self.features.weight, std=0.1)
        nn.init.normal_(self.treebank.weight, std=0.1)

    def capitalised(self) -> Tensor:
        """Tell of each word whether it has a capital in mid-sentence at least seven times in eight."""
        return self.vectors[:, -2] >= 1.5 * VECTOR_SCALE

    def _drop(self, values: Tensor) -> Tensor:
        """Drop the same units all along a row, which is far cheaper than drawing for each word."""
        if not self.training:
            return values
        return values * nn.functional.dropout(torch.ones_like(values[:, :1]), _DROPOUT)

    def forward(self, features: Tensor, words: Tensor, treebanks: Tensor, lengths: Tensor) -> Scores:
        """Score padded rows of words. The result has one row for each real word, in order."""
        described = self.features(features.flatten(0, 1)).unflatten(0, words.shape)
        embedded = self.word(self._drop(torch.cat([described, self.vectors[words] / VECTOR_SCALE], dim=-1)))
        embedded = nn.functional.layer_norm(embedded, [_WIDTH]) + self.treebank(treebanks)[:, None]
        first = self._run(self.layers[0], embedded, lengths)
        context = first + self._run(self.layers[1], self._drop(first), lengths)
        hidden = nn.functional.gelu(self.hidden(self._drop(torch.cat([context, embedded], dim=-1))))
        is_word = torch.arange(words.shape[1]) < lengths[:, None]
        return Scores(*self.output(hidden[is_word]).float().split(self.labels, dim=-1))

    def _run(self, layer: nn.Module, rows: Tensor, lengths: Tensor) -> Tensor:
        if self.training:
            # A training batch has rows of almost one length, and unpacked rows run several times faster.
            states: Tensor = layer(rows)[0]
            return states
        packed = pack_padded_sequence(rows, lengths, batch_first=True, enforce_sorted=False)
        return pad_packed_sequence(layer(packed)[0], batch_first=True)[0]
