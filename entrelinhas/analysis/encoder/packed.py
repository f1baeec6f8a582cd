"""BERT and RoBERTa over sequences laid end to end, so that no time is spent on padding."""

from collections.abc import Sequence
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
from entrelinhas.analysis.encoder.weights import Transform, Weights


class Block(NamedTuple):
    query_key_value: Transform
    attention_output: Transform
    attention_norm: Transform
    expand: Transform
    contract: Transform
    output_norm: Transform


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
        self._blocks: list[Block] = []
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
        starts = np.cumsum(lengths) - lengths
        positions = send(np.arange(len(ids)) - np.repeat(starts, lengths), ids.device)
        states = self._embedding_norm((self._words(ids) + self._positions[positions]).to(self._weights.dtype))
        attend = attention(lengths, ids.device, states.dtype)
        kept = {0: states}
        for number in range(max(layers) if answers is None else self.depth):
            block = self._block(number)
            context = attend(block.query_key_value(states).view(len(ids), 3, self._heads, -1))
            if answers is not None and number + 1 == self.depth and self.depth not in layers:
                # Nothing reads the last layer's other rows.
                context, states, answers = (each[answers != UNSCORED] for each in (context, states, answers))
            states = block.attention_norm(block.attention_output(context.flatten(1)).add_(states))
            states = block.output_norm(block.contract(block.expand(states)).add_(states))
            if number + 1 in layers:
                kept[number + 1] = states
        chosen = torch.stack([kept[layer] for layer in layers])
        if answers is None:
            return chosen, None
        with self._loading:
            head = self._head
        return chosen, head.surprisal(states, answers)

    @cached_property
    def _head(self) -> VocabularyHead:
        if "head.dense.weight" not in self._weights:
            raise missing_head(self._checkpoint)
        return VocabularyHead(self._weights, self._vocabulary)

    def _block(self, number: int) -> Block:
        with self._loading:
            if number == len(self._blocks):
                self._blocks.append(_load_block(self._weights, f"encoder.layer.{number}"))
        return self._blocks[number]


def _load_block(weights: Weights, name: str) -> Block:
    return Block(
        weights.linear(*(f"{name}.attention.self.{part}" for part in ("query", "key", "value"))),
        weights.linear(f"{name}.attention.output.dense"),
        weights.norm(f"{name}.attention.output.LayerNorm"),
        weights.linear(f"{name}.intermediate.dense", gelu=True),
        weights.linear(f"{name}.output.dense"),
        weights.norm(f"{name}.output.LayerNorm"),
    )
