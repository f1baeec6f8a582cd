"""XLM-R's lower layers, the upper of them adapted, under a head that chooses an edit for each token."""

from collections.abc import Sequence
from functools import cache, partial
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from entrelinhas.analysis.encoder.attention import attention
from entrelinhas.analysis.encoder.checkpoint import Checkpoint
from entrelinhas.analysis.encoder.hardware import pick_dtype, send
from entrelinhas.analysis.encoder.weights import Transform, Weights
from entrelinhas.analysis.essays.corrector.edits import Edit, Gap
from entrelinhas.analysis.essays.corrector.features import FEATURES, WORD_FEATURES, Inputs

FROZEN_LAYERS, LAYERS = 4, 10
RANK = 32
HEAD_WIDTH, POINTER_WIDTH = 384, 64
FURTHEST = 32
IMPOSSIBLE = -1e4
PRODUCTS = {
    "query_key_value": [f"attention.self.{part}" for part in ("query", "key", "value")],
    "attention_output": ["attention.output.dense"],
    "expand": ["intermediate.dense"],
    "contract": ["output.dense"],
}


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
    """Its parameters are only what is trained. Given them, it folds the adapters into the encoder."""

    def __init__(
        self, checkpoint: Checkpoint, device: torch.device, trained: dict[str, Tensor] | None = None
    ) -> None:
        super().__init__()
        dtype = pick_dtype(device) if checkpoint.precision == "float" else torch.float32
        config, weights = checkpoint.config, Weights(checkpoint, device, dtype)
        self.device, self._dtype, self._heads = device, weights.dtype, config["num_attention_heads"]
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
        self._words = weights.table("embeddings.word_embeddings.weight")
        positions, types = (
            weights[f"embeddings.{table}_embeddings.weight"].to(device)
            for table in ("position", "token_type")
        )
        self._positions = positions[config["pad_token_id"] + 1 :] + types[0]
        self._embedding_norm = weights.norm("embeddings.LayerNorm")
        # Each is built when it is first run, so that only one is ever held in floating point.
        self._layer = cache(partial(self._build_layer, weights, is_trained=trained is not None))
        self.to(device).train(trained is None)

    def forward(self, paragraphs: Sequence[Inputs]) -> Scores:
        lengths = [len(each.ids) for each in paragraphs]
        starts = np.cumsum(lengths) - lengths
        ids = send(np.concatenate([each.ids for each in paragraphs]), self.device)
        places = np.concatenate([np.arange(length) for length in lengths]).clip(max=len(self._positions) - 1)
        bounds = [each.bounds + start for each, start in zip(paragraphs, starts, strict=True)]
        first, last = send(np.concatenate(bounds), self.device).T
        features = send(np.concatenate([each.features for each in paragraphs]), self.device)
        attend = attention(lengths, self.device, self._dtype)
        embedded = (self._words(ids) + self._positions[send(places, self.device)]).to(self._dtype)
        states = low = self._embedding_norm(embedded)
        for number, layer in enumerate(map(self._layer, range(LAYERS))):
            if number == FROZEN_LAYERS:
                low, states = states, states.index_add(0, last, self.hint(features).to(self._dtype))
            context = attend(layer["query_key_value"](states).view(len(ids), 3, self._heads, -1))
            states = layer["attention_norm"](layer["attention_output"](context.flatten(1)).add_(states))
            states = layer["output_norm"](layer["contract"](layer["expand"](states)).add_(states))
        vectors = torch.cat([states[first], states[last], low[last]], 1)
        scores: Scores = self.head(vectors, features, [len(each.bounds) for each in paragraphs])
        return scores

    def _build_layer(self, weights: Weights, number: int, is_trained: bool) -> dict[str, Transform]:
        prefix = f"encoder.layer.{number}"
        layer = {
            "attention_norm": weights.norm(f"{prefix}.attention.output.LayerNorm"),
            "output_norm": weights.norm(f"{prefix}.output.LayerNorm"),
        }
        for name, parts in PRODUCTS.items():
            weight, bias = (
                torch.cat([weights[f"{prefix}.{part}.{table}"] for part in parts])
                for table in ("weight", "bias")
            )
            gelu = name == "expand"
            adapter = self.adapters[f"{number}_{name}"] if number >= FROZEN_LAYERS else None
            if not isinstance(adapter, Adapter):
                layer[name] = weights.product(weight, bias, gelu)
            elif is_trained:
                layer[name] = weights.product(weight + (adapter.up @ adapter.down).detach().cpu(), bias, gelu)
            else:
                layer[name] = partial(
                    adapter, *(each.to(self.device, self._dtype) for each in (weight, bias)), gelu
                )
        return layer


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
        with torch.autocast(vectors.device.type, torch.bfloat16, enabled=vectors.dtype == torch.bfloat16):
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
