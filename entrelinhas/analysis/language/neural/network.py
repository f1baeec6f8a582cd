"""A two-layer bidirectional LSTM that scores each word's tag, features, lemma and sentence start."""

from typing import NamedTuple, cast

import torch
from torch import Tensor, nn

from entrelinhas.analysis.language.neural.recurrence import run_both_ways

VECTOR_WIDTH = 96
VECTOR_SCALE = 32  # vectors are bytes; their last two columns show capitals and frequency
_FEATURE_WIDTH = 96
_WIDTH = 160
STATE_WIDTH = 3 * _WIDTH + VECTOR_WIDTH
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

    def capitals(self) -> Tensor:
        """Tell how often each word has a capital in mid-sentence."""
        return self.vectors[:, -2] / VECTOR_SCALE / 4 + 0.5

    def _drop(self, values: Tensor) -> Tensor:
        """Drop the same units all along a row, which is far cheaper than drawing for each word."""
        if not self.training:
            return values
        return values * nn.functional.dropout(torch.ones_like(values[:, :1]), _DROPOUT)

    def forward(self, features: Tensor, words: Tensor, treebanks: Tensor, lengths: Tensor) -> Scores:
        """Score padded rows of words. The result has one row for each real word, in order."""
        is_word = torch.arange(words.shape[1]) < lengths[:, None]
        return self.score(self.read(features, words, treebanks, lengths)[is_word])

    def score(self, states: Tensor) -> Scores:
        hidden = nn.functional.gelu(self.hidden(states[:, : 3 * _WIDTH]))
        return Scores(*self.output(hidden).float().split(self.labels, dim=-1))

    def read(self, features: Tensor, words: Tensor, treebanks: Tensor, lengths: Tensor) -> Tensor:
        """Return what the network makes of each word in padded rows, and then the word's vector."""
        described = self.features(features.flatten(0, 1)).unflatten(0, words.shape)
        vectors = self.vectors[words].to(described.dtype) / VECTOR_SCALE
        embedded = self.word(self._drop(torch.cat([described, vectors], dim=-1)))
        embedded = nn.functional.layer_norm(embedded, [_WIDTH]) + self.treebank(treebanks)[:, None]
        first = self._run(0, embedded, lengths)
        context = first + self._run(1, self._drop(first), lengths)
        return torch.cat([self._drop(torch.cat([context, embedded], dim=-1)), vectors], dim=-1)

    def _run(self, number: int, rows: Tensor, lengths: Tensor) -> Tensor:
        return run_both_ways(cast(nn.LSTM, self.layers[number]), rows, None if self.training else lengths)
