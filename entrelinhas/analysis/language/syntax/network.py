"""LSTM layers over the tagger's states, which score every arc of a sentence and name the chosen ones."""

import torch
from torch import Tensor, nn

from entrelinhas.analysis.language.neural.network import STATE_WIDTH
from entrelinhas.analysis.language.neural.recurrence import run_both_ways

_WORDS, _WORD_WIDTH = 8000, 48  # only the commonest words have a row of their own
_WIDTH = 256
_LAYERS = 3
_ARC_WIDTH = 128
_LABEL_WIDTH = 128
_DROPOUT = 0.28
# Distances between a word and its head are told apart up to these bounds.
_SPANS = torch.tensor([-32, -16, -10, -7, -5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 6, 9, 15, 31])


class ParserNetwork(nn.Module):
    def __init__(self, treebanks: int, relations: int) -> None:
        super().__init__()
        self.words = nn.Embedding(_WORDS, _WORD_WIDTH)
        self.treebank = nn.Embedding(treebanks, _WIDTH)
        self.entry = nn.Linear(STATE_WIDTH + _WORD_WIDTH, _WIDTH)
        self.layers = nn.ModuleList(
            nn.LSTM(_WIDTH, _WIDTH // 2, batch_first=True, bidirectional=True) for _ in range(_LAYERS)
        )
        self.arc = nn.Linear(_WIDTH, 2 * _ARC_WIDTH)
        self.query = nn.Linear(_ARC_WIDTH, _ARC_WIDTH + len(_SPANS) + 1)
        self.pair = nn.Linear(_WIDTH, 2 * _LABEL_WIDTH)
        self.span = nn.Embedding(len(_SPANS) + 1, _LABEL_WIDTH)
        self.relation = nn.Linear(2 * _LABEL_WIDTH, relations)
        for table in (self.words, self.treebank, self.span):
            nn.init.normal_(table.weight, std=0.1)

    def _drop(self, values: Tensor) -> Tensor:
        if not self.training:
            return values
        return values * nn.functional.dropout(torch.ones_like(values[:, :1]), _DROPOUT)

    def forward(self, states: Tensor, words: Tensor, treebanks: Tensor, lengths: Tensor) -> Tensor:
        """Read padded sentences, given the tagger's states and the rows of the words' vectors."""
        own = self.words(words * (words < _WORDS)).to(states.dtype)
        rows: Tensor = self.entry(self._drop(torch.cat([states, own], dim=-1)))
        rows = rows + self.treebank(treebanks)[:, None].to(rows.dtype)
        for layer in self.layers:
            assert isinstance(layer, nn.LSTM)
            normal = self._drop(nn.functional.layer_norm(rows, [_WIDTH]))
            rows = rows * 0.5 + run_both_ways(layer, normal, None if self.training else lengths)
        return self._drop(nn.functional.layer_norm(rows, [_WIDTH]))

    def arcs(self, rows: Tensor, lengths: Tensor) -> Tensor:
        """Score each word (rows) against each head (columns). The root is its own head."""
        words, heads = nn.functional.gelu(self.arc(rows)).chunk(2, dim=-1)
        queries, by_span = self.query(words).split(_ARC_WIDTH, dim=-1)
        places = torch.arange(rows.shape[1])
        spans = torch.bucketize(places - places[:, None], _SPANS).expand(len(rows), -1, -1)
        scores: Tensor = (queries @ heads.mT).float() * _ARC_WIDTH**-0.5 + by_span.float().gather(2, spans)
        return scores.masked_fill((places >= lengths[:, None])[:, None], -1e4)

    def relations(self, rows: Tensor, heads: Tensor) -> Tensor:
        """Score the relations of each word to the given head."""
        words, above = self.pair(rows).chunk(2, dim=-1)
        above = above.gather(1, heads[..., None].expand_as(above))
        spans = self.span(torch.bucketize(heads - torch.arange(rows.shape[1]), _SPANS)).to(words.dtype)
        joined = torch.cat([nn.functional.gelu(words + above + spans), words * above], dim=-1)
        scores: Tensor = self.relation(joined).float()
        return scores
