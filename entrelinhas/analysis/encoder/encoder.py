"""Turns texts of any length into subword vectors."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from entrelinhas.analysis.encoder import packed
from entrelinhas.analysis.encoder.checkpoint import Checkpoint
from entrelinhas.analysis.encoder.hardware import pick_device, pick_dtype, send
from entrelinhas.analysis.encoder.int8 import as_run
from entrelinhas.analysis.encoder.network import UNSCORED, Network, TransformersNetwork, missing_head
from entrelinhas.analysis.encoder.pieces import Piece, in_batches
from entrelinhas.analysis.encoder.subwords import Indices, SubwordTokenizer
from entrelinhas.analysis.encoder.threads import run_side_by_side, threads_for
from entrelinhas.errors import ModelError

BATCH_TOKENS = {"cpu": 512, "mps": 8192, "cuda": 32768}
SAMPLES = Path(__file__).with_name("samples")


class Reading(NamedTuple):
    states: Tensor
    """(layer, subword, width), on the encoder's device."""
    surprisal: Tensor
    """Per subword, in nats; NaN where the subword was not masked."""


def sample_lines(name: str) -> list[str]:
    """A few model-written sentences."""
    return (SAMPLES / f"{name}.txt").read_text(encoding="utf-8").splitlines()


class Encoder:
    def __init__(
        self,
        checkpoint: Checkpoint,
        device: str | None = None,
        dtype: torch.dtype | None = None,
        *,
        tokenizer: SubwordTokenizer | None = None,
        vocabulary: Indices | None = None,
    ) -> None:
        """`tokenizer` spares loading an equal one. A masked subword competes with the `vocabulary`."""
        if checkpoint.precision != "float" and not packed.is_supported(checkpoint):
            raise ModelError(f"Only BERT and XLM-R run in integers. Choose float for {checkpoint.name}.")
        self.checkpoint, self.device = checkpoint, pick_device(device)
        run = as_run(checkpoint, self.device)
        self.precision = run.precision
        self.dtype = torch.float32 if self.precision != "float" else dtype or pick_dtype(self.device)
        self._fitted_depth, self._is_head_fitted = 0, False
        try:
            self.tokenizer = tokenizer or SubwordTokenizer(checkpoint)
            self.network: Network = (
                packed.PackedNetwork(run, self.device, self.dtype, vocabulary)
                if packed.is_supported(checkpoint)
                else TransformersNetwork(run, self.device, self.dtype)
            )
        except Exception as error:  # Each loader has its own errors for a damaged file.
            raise ModelError(
                f"{checkpoint.name} cannot be loaded ({error}). Replace the files in {checkpoint.folder}."
            ) from error

    def read(
        self,
        sequences: Sequence[Indices],
        layers: Sequence[int],
        masked: Sequence[NDArray[np.bool_]] | None = None,
    ) -> list[Reading]:
        """Reads subword ids, given without special tokens. Layer 0 is the input embeddings.

        Subwords marked in `masked` are hidden from the model, which reports how much each surprises it.
        """
        lengths = [len(ids) for ids in sequences]
        states, surprisal = self.read_joined(sequences, layers, masked)
        return [
            Reading(*pair) for pair in zip(states.split(lengths, 1), surprisal.split(lengths), strict=True)
        ]

    def read_joined(
        self,
        sequences: Sequence[Indices],
        layers: Sequence[int],
        masked: Sequence[NDArray[np.bool_]] | None = None,
    ) -> Reading:
        """The same as `read`, with the sequences laid end to end in one reading."""
        self.fit(max(layers) if masked is None else self.network.depth, masked is not None)
        return self._read(sequences, layers, masked, BATCH_TOKENS.get(self.device.type, BATCH_TOKENS["mps"]))

    def sample(self, name: str) -> list[Indices]:
        return [each.ids for each in self.tokenizer.split(sample_lines(name))]

    def fit(self, depth: int, with_head: bool = False) -> None:
        """Integer layers fit themselves to the first text that they meet, which must always be the same."""
        if self.precision == "float":
            return
        # Threads that meet here read the same sample, so it does not matter which fits a layer.
        if depth > self._fitted_depth:
            self._read(self.sample("fit"), [depth], None, np.inf)
            self._fitted_depth = max(depth, self._fitted_depth)
        if with_head and not self._is_head_fitted:
            sample = self.sample("fit")
            self._read(sample, [0], [np.arange(len(ids)) % 6 == 0 for ids in sample], np.inf)
            self._is_head_fitted = True

    def _read(
        self,
        sequences: Sequence[Indices],
        layers: Sequence[int],
        masked: Sequence[NDArray[np.bool_]] | None,
        batch_tokens: float,
    ) -> Reading:
        ids = np.concatenate(sequences)
        answers = np.full_like(ids, UNSCORED)
        if masked is not None:
            if self.tokenizer.mask_id is None:
                raise missing_head(self.checkpoint)
            hidden = np.concatenate(masked)
            answers[hidden], ids[hidden] = ids[hidden], self.tokenizer.mask_id
        states = torch.empty(len(layers), len(ids), self.network.width, dtype=self.dtype, device=self.device)
        surprisal = torch.full((len(ids),), torch.nan, device=self.device)

        @torch.no_grad()
        def run(batch: list[Piece]) -> None:
            framed, lengths, rows, places = self._frame(ids, batch)
            batch_answers = np.full_like(framed, UNSCORED)
            batch_answers[rows] = answers[places]
            scored = places[answers[places] != UNSCORED]
            found, surprises = self.network.run(
                self._tensor(framed), lengths, layers, self._tensor(batch_answers) if len(scored) else None
            )
            states[:, self._tensor(places)] = found[:, self._tensor(rows)]
            if surprises is not None:
                surprisal[self._tensor(scored)] = surprises

        capacity = self.network.max_length - len(self.tokenizer.prefix) - len(self.tokenizer.suffix)
        batches = in_batches([len(each) for each in sequences], capacity, batch_tokens)
        run_side_by_side(run, list(batches), threads_for(self.device))
        return Reading(states, surprisal)

    def _frame(self, ids: Indices, batch: list[Piece]) -> tuple[Indices, list[int], Indices, Indices]:
        """The batch with special tokens, its lengths, the rows it answers for, and their places in ids."""
        prefix, suffix = self.tokenizer.prefix, self.tokenizer.suffix
        parts, lengths, rows, places, origin = [], [], [], [], 0
        for piece in batch:
            parts += [prefix, ids[piece.start : piece.stop], suffix]
            lengths.append(len(prefix) + piece.stop - piece.start + len(suffix))
            places.append(np.arange(piece.keep_start, piece.keep_stop))
            rows.append(places[-1] + (origin + len(prefix) - piece.start))
            origin += lengths[-1]
        return np.concatenate(parts), lengths, np.concatenate(rows), np.concatenate(places)

    def _tensor(self, values: Indices) -> Tensor:
        return send(values, self.device)
