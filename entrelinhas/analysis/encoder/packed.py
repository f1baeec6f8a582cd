"""BERT and RoBERTa over sequences laid end to end, so that no time is spent on padding."""

from collections.abc import Callable, Sequence
from functools import cached_property
from threading import Lock
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from entrelinhas.analysis.encoder.attention import attention
from entrelinhas.analysis.encoder.checkpoint import Checkpoint
from entrelinhas.analysis.encoder.hardware import send
from entrelinhas.analysis.encoder.network import UNSCORED, missing_head
from entrelinhas.analysis.encoder.subwords import Indices
from entrelinhas.analysis.encoder.surprisal import VocabularyHead
from entrelinhas.analysis.encoder.weights import Linear, Transform, Weights

PRODUCTS = {
    "query_key_value": [f"attention.self.{part}" for part in ("query", "key", "value")],
    "attention_output": ["attention.output.dense"],
    "expand": ["intermediate.dense"],
    "contract": ["output.dense"],
}
"""Several weights give one product, with their outputs side by side."""


class Block(NamedTuple):
    heads: int
    query_key_value: Transform
    attention_output: Transform
    attention_norm: Transform
    expand: Transform
    contract: Transform
    output_norm: Transform

    def __call__(self, states: Tensor, attend: Transform, wanted: Tensor | None = None) -> Tensor:
        """The next layer's states: all of them, or those of the `wanted` rows."""
        context = attend(self.query_key_value(states).view(len(states), 3, self.heads, -1))
        if wanted is not None:
            context, states = context[wanted], states[wanted]
        states = self.attention_norm(self.attention_output(context.flatten(1)).add_(states))
        return self.output_norm(self.contract(self.expand(states)).add_(states))


def is_supported(checkpoint: Checkpoint) -> bool:
    config = checkpoint.config
    return (
        config.get("model_type") in ("bert", "roberta", "xlm-roberta")
        and config.get("hidden_act", "gelu") == "gelu"
        and config.get("position_embedding_type", "absolute") == "absolute"
        and not config.get("is_decoder")
    )


class PackedNetwork:
    def __init__(
        self,
        checkpoint: Checkpoint,
        device: torch.device,
        dtype: torch.dtype,
        vocabulary: Indices | None = None,
    ) -> None:
        config = checkpoint.config
        self._checkpoint, self._vocabulary = checkpoint, vocabulary
        self._weights = Weights(checkpoint, device, dtype)
        self._heads: int = config["num_attention_heads"]
        self._blocks: dict[int, Block] = {}
        self._loading = Lock()
        self._words = self._weights.table("embeddings.word_embeddings.weight")
        positions, types = (
            self._weights[f"embeddings.{table}_embeddings.weight"].to(device)
            for table in ("position", "token_type")
        )
        first_position = 0 if config["model_type"] == "bert" else config.get("pad_token_id", 1) + 1
        self._positions = positions[first_position:] + types[0]
        self._embedding_norm = self._weights.norm("embeddings.LayerNorm")
        self.depth: int = config["num_hidden_layers"]
        self.width: int = config["hidden_size"]
        self.max_length = len(self._positions)

    def run(
        self, ids: Tensor, lengths: list[int], layers: Sequence[int], answers: Tensor | None
    ) -> tuple[Tensor, Tensor | None]:
        states = self.embed(ids, lengths)
        attend = attention(lengths, ids.device, states.dtype)
        kept = {0: states}
        for number in range(max(layers) if answers is None else self.depth):
            wanted = None
            if answers is not None and number + 1 == self.depth and self.depth not in layers:
                # Nothing reads the last layer's other rows.
                wanted = answers != UNSCORED
                answers = answers[wanted]
            states = self.block(number)(states, attend, wanted)
            if number + 1 in layers:
                kept[number + 1] = states
        chosen = torch.stack([kept[layer] for layer in layers])
        if answers is None:
            return chosen, None
        with self._loading:
            head = self._head
        return chosen, head.surprisal(states, answers)

    def embed(self, ids: Tensor, lengths: list[int]) -> Tensor:
        """Tokens past the last position share it."""
        places = np.arange(len(ids)) - np.repeat(np.cumsum(lengths) - lengths, lengths)
        positions = self._positions[send(places.clip(max=self.max_length - 1), ids.device)]
        return self._embedding_norm((self._words(ids) + positions).to(self._weights.dtype))

    def block(self, number: int) -> Block:
        """Each is loaded when it is first run, so that only one is ever held both as read and as run."""
        if number not in self._blocks:
            with self._loading:
                self._blocks[number] = self._blocks.get(number) or self.load_block(number)
        return self._blocks[number]

    def load_block(
        self, number: int, adapt: Callable[[str, Linear], Linear | Transform] | None = None
    ) -> Block:
        """`adapt` gives each of the `PRODUCTS` other weights, or replaces it."""
        weights, layer = self._weights, f"encoder.layer.{number}"

        def product(name: str) -> Transform:
            linear = weights.linear(*(f"{layer}.{part}" for part in PRODUCTS[name]), gelu=name == "expand")
            adapted = adapt(name, linear) if adapt else linear
            return weights.product(adapted) if isinstance(adapted, Linear) else adapted

        return Block(
            self._heads,
            attention_norm=weights.norm(f"{layer}.attention.output.LayerNorm"),
            output_norm=weights.norm(f"{layer}.output.LayerNorm"),
            **{name: product(name) for name in PRODUCTS},
        )

    @cached_property
    def _head(self) -> VocabularyHead:
        if "head.dense.weight" not in self._weights:
            raise missing_head(self._checkpoint)
        return VocabularyHead(self._weights, self._vocabulary)
