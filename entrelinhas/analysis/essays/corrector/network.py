"""XLM-R's lower layers, the upper of them adapted, under a head that chooses an edit for each token."""

from collections.abc import Sequence
from functools import cache, partial
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from entrelinhas.analysis.encoder.attention import attention
from entrelinhas.analysis.encoder.encoder import Encoder
from entrelinhas.analysis.encoder.hardware import pick_dtype, send
from entrelinhas.analysis.encoder.packed import PRODUCTS, Block, PackedNetwork
from entrelinhas.analysis.encoder.weights import Linear, Transform
from entrelinhas.analysis.essays.corrector.edits import Edit, Gap
from entrelinhas.analysis.essays.corrector.features import FEATURES, WORD_FEATURES, Inputs

FROZEN_LAYERS, LAYERS = 4, 10
RANK = 32
HEAD_WIDTH, POINTER_WIDTH = 384, 64
FURTHEST = 32
IMPOSSIBLE = -1e4


class Scores(NamedTuple):
    """Logits, with the tokens of all the paragraphs laid end to end."""

    edits: Tensor
    gaps: Tensor
    controllers: list[Tensor]
    """For each paragraph, (token, token): the word that each agrees with, or itself for none."""


class Adapter(nn.Module):
    """A frozen product plus a trained one of low rank (LoRA)."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.down = nn.Parameter(torch.randn(RANK, inputs) * inputs**-0.5)
        self.up = nn.Parameter(torch.zeros(outputs, RANK))

    def forward(self, weight: Tensor, bias: Tensor, gelu: bool, states: Tensor) -> Tensor:
        low = functional.linear(states, self.down.to(states.dtype))
        result = functional.linear(states, weight, bias).addmm_(low, self.up.to(states.dtype).T)
        return functional.gelu(result) if gelu else result


class Network(nn.Module):
    """Its parameters are only what is trained. Given them, it folds the adapters into the upper layers."""

    def __init__(self, encoder: Encoder, trained: dict[str, Tensor] | None = None) -> None:
        super().__init__()
        assert isinstance(encoder.network, PackedNetwork)
        encoder.fit(FROZEN_LAYERS)
        self._base, self.device, self._dtype = encoder.network, encoder.device, encoder.dtype
        self._is_trained, config = trained is not None, encoder.checkpoint.config
        width, inner = config["hidden_size"], config["intermediate_size"]
        shapes = [(width, 3 * width), (width, width), (width, inner), (inner, width)]
        self.adapters = nn.ModuleDict(
            {
                f"{number}_{name}": Adapter(*shape)
                for number in range(FROZEN_LAYERS, LAYERS)
                for name, shape in zip(PRODUCTS, shapes, strict=True)
            }
        )
        self.hint = nn.Linear(FEATURES, width, bias=False)
        nn.init.zeros_(self.hint.weight)
        self.head = Head(width)
        if trained is not None:
            self.load_state_dict(trained)
        self._block = cache(self._load_block)
        self.to(self.device).train(trained is None)

    def forward(self, paragraphs: Sequence[Inputs]) -> Scores:
        lengths = [len(each.ids) for each in paragraphs]
        starts = np.cumsum(lengths) - lengths
        ids = send(np.concatenate([each.ids for each in paragraphs]), self.device)
        bounds = [each.bounds + start for each, start in zip(paragraphs, starts, strict=True)]
        first, last = send(np.concatenate(bounds), self.device).T
        features = send(np.concatenate([each.features for each in paragraphs]), self.device)
        attend = attention(lengths, self.device, self._dtype)
        states = self._base.embed(ids, lengths)
        for number in range(FROZEN_LAYERS):
            states = self._base.block(number)(states, attend)
        low, states = states, states.index_add(0, last, self.hint(features).to(self._dtype))
        for number in range(FROZEN_LAYERS, LAYERS):
            states = self._block(number)(states, attend)
        vectors = torch.cat([states[first], states[last], low[last]], 1)
        scores: Scores = self.head(vectors, features, [len(each.bounds) for each in paragraphs])
        return scores

    def _load_block(self, number: int) -> Block:
        def adapt(name: str, layer: Linear) -> Linear | Transform:
            adapter = self.adapters[f"{number}_{name}"]
            assert isinstance(adapter, Adapter)
            if self._is_trained:
                up, down = (each.detach().cpu() for each in (adapter.up, adapter.down))
                return layer._replace(weight=layer.weight.addmm_(up, down))
            frozen = (each.to(self.device, self._dtype) for each in (layer.weight, layer.bias))
            return partial(adapter, *frozen, layer.gelu)

        return self._base.load_block(number, adapt)


class Head(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.norm = nn.BatchNorm1d(3 * width, affine=False, momentum=0.02)
        self.states = nn.Linear(3 * width, HEAD_WIDTH)
        self.features = nn.Linear(FEATURES, HEAD_WIDTH)
        self.neighbours = nn.Linear(3 * HEAD_WIDTH, HEAD_WIDTH)
        self.dropout = nn.Dropout(0.1)
        self.output = nn.Linear(HEAD_WIDTH, len(Edit) + len(Gap) + 2 * POINTER_WIDTH)
        self.distances = nn.Parameter(torch.zeros(2 * FURTHEST + 1))
        with torch.no_grad():
            self.output.bias[[Edit.KEEP, len(Edit) + Gap.NOTHING]] = 5.0

    def forward(self, vectors: Tensor, features: Tensor, counts: list[int]) -> Scores:
        in_bf16 = pick_dtype(vectors.device) == torch.bfloat16
        with torch.autocast(vectors.device.type, torch.bfloat16, enabled=in_bf16):
            own = functional.gelu(
                self.states(self.dropout(self.norm(vectors.float()))) + self.features(features)
            )
            padded = [functional.pad(each, (0, 0, 1, 1)) for each in own.split(counts)]
            around = torch.cat([torch.cat([each[:-2], each[1:-1], each[2:]], 1) for each in padded])
            hidden = own + functional.gelu(self.neighbours(around))
        widths = [len(Edit), len(Gap), POINTER_WIDTH, POINTER_WIDTH]
        edits, gaps, queries, keys = self.output(self.dropout(hidden.float())).split(widths, 1)
        applies = features[:, WORD_FEATURES : WORD_FEATURES + len(Edit)] > 0
        pointers = [
            self._point(*pair) for pair in zip(queries.split(counts), keys.split(counts), strict=True)
        ]
        return Scores(edits.masked_fill(~applies, IMPOSSIBLE), gaps, pointers)

    def _point(self, queries: Tensor, keys: Tensor) -> Tensor:
        places = torch.arange(len(keys), device=keys.device)
        apart = (places - places[:, None]).clamp(-FURTHEST, FURTHEST)
        scores: Tensor = queries @ keys.T * POINTER_WIDTH**-0.5 + 10 * self.distances[apart + FURTHEST]
        return scores
