"""A transformer that can be trained, and that reads a text of any length into one vector."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from entrelinhas.analysis.encoder.checkpoint import Checkpoint
from entrelinhas.analysis.encoder.hardware import pick_dtype
from entrelinhas.analysis.encoder.pieces import cut
from entrelinhas.analysis.encoder.subwords import SubwordTokenizer
from entrelinhas.errors import ModelError

LONGEST_PIECE = 512
# Position tables of the RoBERTa family begin with two rows that no token uses.
RESERVED_POSITIONS = 2


class Backbone(nn.Module):
    """Trains its top layers, or all when that is None. The vocabulary table is never trained."""

    def __init__(self, checkpoint: Checkpoint, top_layers: int | None) -> None:
        from transformers import AutoModel
        from transformers.utils import logging

        super().__init__()
        logging.set_verbosity_error()
        logging.disable_progress_bar()
        try:
            self.tokenizer = SubwordTokenizer(checkpoint)
            self.transformer = AutoModel.from_pretrained(checkpoint.folder, dtype=torch.float32)
        except Exception as error:  # Each loader has its own errors for a damaged file.
            raise ModelError(f"{checkpoint.name} cannot be loaded for training ({error}).") from error
        config = self.transformer.config
        self.width: int = config.hidden_size
        positions = getattr(config, "max_position_embeddings", LONGEST_PIECE) - RESERVED_POSITIONS
        self._capacity = (
            min(LONGEST_PIECE, positions) - len(self.tokenizer.prefix) - len(self.tokenizer.suffix)
        )
        self._choose_trainable(top_layers)

    def forward(self, texts: Sequence[str]) -> Tensor:
        """The mean of each text's subwords, read in overlapping pieces."""
        device, tokenizer = self.transformer.device, self.tokenizer
        rows, kept, owners = [], [], []
        for owner, subwords in enumerate(tokenizer.split([f"{text} ." for text in texts])):
            for piece in cut(len(subwords.ids), self._capacity):
                ids = np.concatenate(
                    [tokenizer.prefix, subwords.ids[piece.start : piece.stop], tokenizer.suffix]
                )
                places = torch.arange(len(ids)) + piece.start - len(tokenizer.prefix)
                rows.append(torch.from_numpy(ids))
                kept.append(((places >= piece.keep_start) & (places < piece.keep_stop)) / len(subwords.ids))
                owners.append(owner)
        padding = self.transformer.config.pad_token_id or 0
        padded = pad_sequence(rows, batch_first=True, padding_value=padding).to(device)
        visible = pad_sequence([torch.ones_like(row) for row in rows], batch_first=True).to(device)
        with torch.autocast(device.type, torch.bfloat16, enabled=pick_dtype(device) == torch.bfloat16):
            states = self.transformer(input_ids=padded, attention_mask=visible).last_hidden_state
        sums = (states.float() * pad_sequence(kept, batch_first=True).to(device)[..., None]).sum(1)
        belongs = torch.arange(len(texts))[:, None] == torch.tensor(owners)
        return torch.matmul(belongs.to(sums), sums)

    def _choose_trainable(self, top_layers: int | None) -> None:
        transformer = self.transformer
        stacks = [each for each in transformer.modules() if isinstance(each, nn.ModuleList)]
        transformer.requires_grad_(top_layers is None)
        if top_layers and stacks:
            max(stacks, key=len)[-top_layers:].requires_grad_(True)
        for unused in (transformer.get_input_embeddings(), getattr(transformer, "pooler", None)):
            if unused is not None:
                unused.requires_grad_(False)


class Standardiser(nn.Module):
    """Essays differ by far less than one update moves them all, so training sees only their differences."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.centre = nn.Parameter(torch.zeros(width), requires_grad=False)
        self.spread = nn.Parameter(torch.ones(width), requires_grad=False)

    def forward(self, vectors: Tensor) -> Tensor:
        return torch.div(vectors - (vectors.mean(0) if self.training else self.centre), self.spread)

    @torch.no_grad()
    def fit(self, vectors: Tensor, spread_too: bool) -> None:
        self.centre.copy_(vectors.mean(0))
        if spread_too:
            self.spread.copy_(vectors.std(0) + 0.1 * vectors.std(0).mean() + 1e-4)
