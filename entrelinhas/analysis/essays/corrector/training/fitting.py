"""Trains the network, in rounds that each mix all the sources."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random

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
WARM_UP, COOL_DOWN = 0.015, 0.55
POINTER_WEIGHT = 0.15


@dataclass(frozen=True)
class Source:
    examples: Sequence[Example]
    passes: float
    """Over all the rounds."""
    densities: Sequence[float]
    """Of planted errors: one is drawn for each paragraph."""

    def share(self, number: int, rounds: int) -> list[Example]:
        size = self.passes * len(self.examples) / rounds
        places = range(round(number * size), round((number + 1) * size))
        return [self.examples[at % len(self.examples)] for at in places]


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
        drawn = [
            (each, random.choice(source.densities))
            for source in sources
            for each in source.share(number, rounds)
        ]
        random.shuffle(drawn)
        examples = (self._planter.planted(example, density, random) for example, density in drawn)
        done, losses = 0, []
        for batch in self._batches(examples):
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

    def _batches(self, examples: Iterable[Example]) -> Iterator[list[tuple[Example, Inputs]]]:
        batch = []
        for example in examples:
            inputs = describe(forms_of(example), self._proposer, self._tokenizer)
            if len(inputs.ids) <= LONGEST_EXAMPLE:
                batch.append((example, inputs))
            if sum(len(inputs.ids) for _, inputs in batch) >= BATCH_SUBWORDS:
                yield sorted(batch, key=lambda pair: -len(pair[1].ids))
                batch = []

    def _loss(self, batch: list[tuple[Example, Inputs]]) -> Tensor:
        scores = self.network([inputs for _, inputs in batch])
        slots = [slot for example, _ in batch for slot in example]
        options = [each for _, inputs in batch for each in inputs.options]
        edits = [
            slot.edit if not slot.edit or slot.edit in offered else None
            for slot, offered in zip(slots, options, strict=True)
        ]
        loss = _summed(scores.edits, edits) + _summed(scores.gaps, [slot.gap for slot in slots])
        for (example, _), pointers in zip(batch, scores.controllers, strict=True):
            places: dict[int | None, int] = {slot.key: at for at, slot in enumerate(example)}
            loss += POINTER_WEIGHT * _summed(pointers, [places.get(slot.controller) for slot in example])
        return loss / len(slots)


def _summed(logits: Tensor, labels: Sequence[int | None]) -> Tensor:
    known = torch.tensor([IGNORED if label is None else int(label) for label in labels], device=logits.device)
    return functional.cross_entropy(logits, known, ignore_index=IGNORED, reduction="sum")
