"""Adapts an encoder to the language of a corpus by masked-language-model training."""

import shutil
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import peft
import torch
import transformers
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from entrelinhas.analysis.encoder.checkpoint import VOCABULARY_PATTERNS, Checkpoint
from entrelinhas.analysis.encoder.hardware import pick_device, pick_dtype
from entrelinhas.analysis.encoder.network import missing_head
from entrelinhas.analysis.encoder.subwords import Indices, SubwordTokenizer

transformers.logging.disable_progress_bar()

LONGEST_SEQUENCE = 126
BATCH_TOKENS = 1024
MASKED_SHARE = 0.15
ADAPTER_RATE, FULL_RATE = 5e-4, 5e-5


class Adaptation:
    """Trains every weight on a GPU, and low-rank adapters elsewhere.

    The adapters are in all the layers, since the layer that patterns are mined from is not at the top.
    """

    def __init__(self, base: Checkpoint, device: str | None, seed: int, adapters: bool | None = None) -> None:
        self._base, self._seed, self._device = base, seed, pick_device(device)
        self._tokenizer = SubwordTokenizer(base)
        self.adapters = self._device.type != "cuda" if adapters is None else adapters
        torch.manual_seed(seed)
        model, loading = transformers.AutoModelForMaskedLM.from_pretrained(
            base.folder, output_loading_info=True
        )
        if self._tokenizer.mask_id is None or loading["missing_keys"]:
            raise missing_head(base)
        self._config = model.config
        self._masked = torch.zeros(0, dtype=torch.bool)
        # Scoring the whole vocabulary at unmasked positions would double the cost.
        model.get_output_embeddings().register_forward_pre_hook(lambda _, inputs: inputs[0][self._masked])
        if self.adapters:
            model = peft.get_peft_model(
                model, peft.LoraConfig(r=16, lora_alpha=32, target_modules="all-linear")
            )
        self._model: Any = model.to(self._device)
        self._trained = {name: each for name, each in self._model.named_parameters() if each.requires_grad}
        self._optimiser = torch.optim.AdamW(self._trained.values())

    def sequences(self, texts: Sequence[str]) -> list[Indices]:
        longest = min(LONGEST_SEQUENCE, self._config.max_position_embeddings - 4)
        split = self._tokenizer.split(texts)
        return [ids[start : start + longest] for ids, _ in split for start in range(0, len(ids), longest)]

    @torch.no_grad()
    def held_out_loss(self, sequences: list[Indices]) -> float:
        """In nats per masked subword. The masks are the same on every call."""
        self._model.eval()
        random = np.random.default_rng(0)
        return float(torch.cat([self._losses(batch, random) for batch in _batches(sequences, random)]).mean())

    def train_epoch(self, sequences: list[Indices], epoch: int, epochs: int) -> float:
        """Depends only on the seed, the epoch and the saved state, so resuming changes nothing."""
        self._model.train()
        random = np.random.default_rng([self._seed, epoch])
        torch.manual_seed(int(random.integers(2**31)))
        batches, losses = _batches(sequences, random), []
        for step, batch in enumerate(batches):
            progress = (epoch - 1 + (step + 0.5) / len(batches)) / epochs
            rate = (ADAPTER_RATE if self.adapters else FULL_RATE) * min(
                progress / 0.05, (1 - progress) / 0.95
            )
            self._optimiser.param_groups[0]["lr"] = rate
            loss = self._losses(batch, random).mean()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(self._trained.values(), 1.0)
            self._optimiser.step()
            self._optimiser.zero_grad()
            losses.append(loss.detach())
        return float(torch.stack(losses).mean())

    def save_state(self, path: Path) -> None:
        torch.save({"weights": self._trained, "optimiser": self._optimiser.state_dict()}, path)

    def load_state(self, path: Path) -> None:
        state = torch.load(path, self._device, weights_only=True)
        self._model.load_state_dict(state["weights"], strict=False)
        self._optimiser.load_state_dict(state["optimiser"])

    def save_model(self, folder: Path) -> None:
        """In peft's format or transformers', with the vocabulary."""
        self._model.save_pretrained(folder, **({"save_embedding_layers": False} if self.adapters else {}))
        for pattern in (*VOCABULARY_PATTERNS, "tokenizer_config.json", "merges.txt"):
            for path in self._base.folder.glob(pattern):
                shutil.copyfile(path, folder / path.name)

    def _losses(self, batch: list[Indices], random: np.random.Generator) -> torch.Tensor:
        prefix, suffix = self._tokenizer.prefix, self._tokenizer.suffix
        framed = [torch.from_numpy(np.r_[prefix, ids, suffix]) for ids in batch]
        original = pad_sequence(framed, batch_first=True, padding_value=self._config.pad_token_id or 0)
        real = pad_sequence([torch.ones_like(each) for each in framed], batch_first=True)
        masked = torch.zeros_like(original, dtype=torch.bool)
        for row, ids in zip(masked, batch, strict=True):
            count = max(1, round(len(ids) * MASKED_SHARE))
            row[random.choice(len(ids), count, replace=False) + len(prefix)] = True
        # As in BERT, some chosen subwords stay visible, so that vectors of unmasked words are trained too.
        hidden = masked & torch.from_numpy(random.random(masked.shape) < 0.85)
        shown = original.masked_fill(hidden, self._tokenizer.mask_id or 0)
        self._masked = masked.to(self._device)
        with torch.autocast(self._device.type, torch.bfloat16, pick_dtype(self._device) == torch.bfloat16):
            output = self._model(input_ids=shown.to(self._device), attention_mask=real.to(self._device))
        return functional.cross_entropy(
            output.logits.float(), original[masked].to(self._device), reduction="none"
        )


def assemble(stored: Path, base: Callable[[], Checkpoint], whole: Path) -> None:
    """Turns what `save_model` wrote into an ordinary checkpoint."""
    if (stored / "adapter_config.json").exists():
        model = transformers.AutoModelForMaskedLM.from_pretrained(base().folder)
        peft.PeftModel.from_pretrained(model, stored).merge_and_unload().save_pretrained(whole)
    shutil.copytree(stored, whole, ignore=shutil.ignore_patterns("adapter_*"), dirs_exist_ok=True)


def _batches(sequences: list[Indices], random: np.random.Generator) -> list[list[Indices]]:
    """Sequences of about one length go together, and the batches come in random order."""
    batches: list[list[Indices]] = [[]]
    for ids in sorted((sequences[number] for number in random.permutation(len(sequences))), key=len):
        if (len(batches[-1]) + 1) * len(ids) > BATCH_TOKENS:
            batches.append([])
        batches[-1].append(ids)
    return [batches[number] for number in random.permutation(len(batches))]
