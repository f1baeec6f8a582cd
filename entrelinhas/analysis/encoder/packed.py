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
from entrelinhas.analysis.encoder.weights import Transform, Weights

# The vocabulary is scored in slices whose logits stay in the cache.
VOCABULARY_SLICE = 4096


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
    def __init__(self, checkpoint: Checkpoint, device: torch.device, dtype: torch.dtype) -> None:
        config = checkpoint.config
        self._checkpoint = checkpoint
        self._weights = Weights(checkpoint, device, dtype)
        self._heads: int = config["num_attention_heads"]
        self._blocks: list[Block] = []
        self._loading = Lock()
        self._words, positions, types = (
            self._weights.tensors[f"embeddings.{table}_embeddings.weight"].to(device)
            for table in ("word", "position", "token_type")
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
        states = self._embedding_norm((self._words[ids] + self._positions[positions]).to(self._weights.dtype))
        attend = attention(lengths, ids.device, states.dtype)
        kept = {0: states}
        for number in range(max(layers) if answers is None else self.depth):
            block = self._block(number)
            context = attend(block.query_key_value(states).view(len(ids), 3, self._heads, -1))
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
    def _head(self) -> "VocabularyHead":
        if "head.dense.weight" not in self._weights.tensors:
            raise missing_head(self._checkpoint)
        return VocabularyHead(self._weights)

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


class VocabularyHead:
    def __init__(self, weights: Weights) -> None:
        tensors = weights.tensors
        self._dense, self._norm = weights.linear("head.dense", gelu=True), weights.norm("head.LayerNorm")
        decoder = tensors.get("head.decoder.weight", tensors["embeddings.word_embeddings.weight"])
        slices = zip(
            decoder.split(VOCABULARY_SLICE), tensors["head.bias"].split(VOCABULARY_SLICE), strict=True
        )
        self._slices = [weights.product(weight, bias) for weight, bias in slices]

    def surprisal(self, states: Tensor, answers: Tensor) -> Tensor:
        """Minus the log probability of each answer, computed only where there is one."""
        scored = answers != UNSCORED
        rows, answers = self._norm(self._dense(states[scored])), answers[scored]
        totals, picked = [], []
        for decode in self._slices:
            logits = decode(rows).float()
            totals.append(logits.logsumexp(1))
            picked.append(
                logits.gather(1, (answers[:, None] % VOCABULARY_SLICE).clamp(max=logits.shape[1] - 1))
            )
        answer_logits = torch.cat(picked, 1).gather(1, answers[:, None] // VOCABULARY_SLICE)[:, 0]
        return torch.stack(totals, 1).logsumexp(1) - answer_logits
