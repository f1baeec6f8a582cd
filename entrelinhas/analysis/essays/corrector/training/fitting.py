"""Trains the network, in rounds that each mix all the sources."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from entrelinhas.analysis.encoder.subwords import SubwordTokenizer
from entrelinhas.analysis.essays.corrector.features import Inputs, describe
from entrelinhas.analysis.essays.corrector.network import Network
from entrelinhas.analysis.essays.corrector.options import Proposer
from entrelinhas.analysis.essays.corrector.training.examples import Example, forms_of
from entrelinhas.analysis.essays.corrector.training.planting import Planter

IGNORED = -100
BATCH_SUBWORDS, LONGEST_EXAMPLE = 1000, 400
ADAPTER_RATE, HEAD_RATE = 7e-4, 7e-4
WARM_UP, COOL_DOWN = 0.015, 0.8
POINTER_WEIGHT = 0.15


@dataclass(frozen=True)
class Source:
    examples: Sequence[Example]
    passes: float
    """Over all the rounds."""
    densities: Sequence[float]
    """Of planted errors: one is drawn for each paragraph."""
    missed: float = 0.0
    """The chance that an error of the text has no label."""

    def share(self, number: int, rounds: int) -> list[Example]:
        size = self.passes * len(self.examples) / rounds
        places = range(round(number * size), round((number + 1) * size))
        return [self.examples[at % len(self.examples)] for at in places]


class Lesson(NamedTuple):
    example: Example
    inputs: Inputs
    missed: float


class Trainer:
    def __init__(
        self, network: Network, tokenizer: SubwordTokenizer, proposer: Proposer, planter: Planter
    ) -> None:
        self.network, self._tokenizer, self._proposer, self._planter = network, tokenizer, proposer, planter
        heads = [*network.head.parameters(), *network.hint.parameters()]
        self.optimiser = torch.optim.AdamW(
            [{"params": [*network.adapters.parameters()]}, {"params": heads}], betas=(0.9, 0.98), fused=True
        )

    def run_round(self, sources: Sequence[Source], number: int, rounds: int) -> float:
        """Returns the mean loss."""
        random = Random(number)
        torch.manual_seed(number)
        drawn = [(each, source) for source in sources for each in source.share(number, rounds)]
        random.shuffle(drawn)
        done, losses = 0, []
        for batch in self._batches(drawn, random):
            done += len(batch)
            progress = (number + done / len(drawn)) / rounds
            scale = min(progress / WARM_UP, 1.0, (1 - progress) / COOL_DOWN)
            for group, rate in zip(self.optimiser.param_groups, (ADAPTER_RATE, HEAD_RATE), strict=True):
                group["lr"] = rate * scale
            loss = self._loss(batch)
            loss.backward()
            torch.nn.utils.clip_grad_norm_(self.network.parameters(), 1.0)
            self.optimiser.step()
            self.optimiser.zero_grad()
            losses.append(loss.item())
        return sum(losses) / len(losses)

    def _batches(self, drawn: list[tuple[Example, Source]], random: Random) -> Iterator[list[Lesson]]:
        batch = []
        for original, source in drawn:
            example = self._planter.planted(original, random.choice(source.densities), random)
            inputs = describe(forms_of(example), self._proposer, self._tokenizer)
            if len(inputs.ids) <= LONGEST_EXAMPLE:
                batch.append(Lesson(example, inputs, source.missed))
            if sum(len(each.inputs.ids) for each in batch) >= BATCH_SUBWORDS:
                yield sorted(batch, key=lambda each: -len(each.inputs.ids))
                batch = []

    def _loss(self, batch: list[Lesson]) -> Tensor:
        scores = self.network([each.inputs for each in batch])
        slots = [slot for each in batch for slot in each.example]
        options = [offered for each in batch for offered in each.inputs.options]
        missed = scores.edits.new_tensor([each.missed for each in batch for _ in each.example])
        edits = [
            slot.edit if not slot.edit or slot.edit in offered else None
            for slot, offered in zip(slots, options, strict=True)
        ]
        loss = _summed(_as_labelled(scores.edits, missed), edits)
        loss += _summed(_as_labelled(scores.gaps, missed), [slot.gap for slot in slots])
        for (example, _, _), pointers in zip(batch, scores.controllers, strict=True):
            places: dict[int | None, int] = {slot.key: at for at, slot in enumerate(example)}
            controllers = [places.get(slot.controller) for slot in example]
            loss += POINTER_WEIGHT * _summed(pointers.log_softmax(1), controllers)
        return loss / len(slots)


def _as_labelled(logits: Tensor, missed: Tensor) -> Tensor:
    """Log probabilities, where the first label, "no error", also stands for an error that was missed."""
    logs = logits.log_softmax(1)
    unmarked = torch.logaddexp(logs[:, 0] + (1 - missed).log(), missed.log())
    return torch.cat([unmarked[:, None], logs[:, 1:]], 1)


def _summed(logs: Tensor, labels: Sequence[int | None]) -> Tensor:
    known = torch.tensor([IGNORED if label is None else int(label) for label in labels], device=logs.device)
    return functional.nll_loss(logs, known, ignore_index=IGNORED, reduction="sum")
