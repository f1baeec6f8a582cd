"""The training loop. It is seeded, and can be taken up again after any epoch."""

from collections.abc import Callable, Iterator, Sequence
from math import ceil
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor

from entrelinhas.analysis.essays.estimate.networks import Example, Network, learned
from entrelinhas.analysis.essays.training.plan import Options
from entrelinhas.analysis.essays.weights import Array
from entrelinhas.errors import InputError

Metrics = dict[str, float]
STATE = "state.pt"
IN_MEMORY = 8
RECENTRING_ESSAYS = 256
HEAD_RATE = 1e-3
WARM_UP = 0.1


class Trainer:
    def __init__(self, network: Network, options: Options, checkpoint: Path) -> None:
        # Dropout stays off: its noise would swamp the small differences that the head is fitted on.
        self._network, self._options, self._state = network.eval(), options, checkpoint / STATE
        named = [(name, each) for name, each in network.named_parameters() if each.requires_grad]
        layers = [each for name, each in named if name.startswith("backbone.")]
        head = [each for name, each in named if not name.startswith("backbone.")]
        self._optimizer = torch.optim.AdamW([{"params": layers}, {"params": head}])

    def run(
        self,
        training: Callable[[int], list[Example]],
        validation: Sequence[Example],
    ) -> Iterator[tuple[int, Metrics, Array]]:
        """Yields each epoch's losses and validation outputs, once its checkpoint is written.

        Epoch 0 only fits the head. At the end the network is that of the best epoch.
        """
        network = self._network
        state: dict[str, Any] = {"epoch": -1, "lowest": float("inf"), "best": learned(network)}
        if self._state.exists():
            state = torch.load(self._state, "cpu", weights_only=True)
            network.load_state_dict(state["weights"], strict=False)
            self._optimizer.load_state_dict(state["optimizer"])
        for epoch in range(state["epoch"] + 1, self._options.epochs + 1):
            metrics = self._train(training(epoch), epoch) if epoch else self._start(training(epoch))
            outputs = network.predict(validation)
            loss = network.loss(torch.tensor(outputs).to(network.head.weight), validation).item()
            if not np.isfinite(loss):
                raise InputError("Training diverged. Queue it again with a lower --learning-rate.")
            state |= {"epoch": epoch, "weights": learned(network), "optimizer": self._optimizer.state_dict()}
            if loss < state["lowest"]:
                state |= {"lowest": loss, "best": state["weights"]}
            torch.save(state, self._state)
            yield epoch, metrics | {"validation_loss": loss}, outputs
        network.load_state_dict(state["best"], strict=False)

    def _start(self, examples: list[Example]) -> Metrics:
        self._network.start(self._recentre(examples, spread_too=True), examples)
        return {}

    @torch.no_grad()
    def _recentre(self, examples: list[Example], spread_too: bool = False) -> Tensor:
        network = self._network.eval()
        pooled = torch.cat([network.pool(part) for part in _chunks(examples, IN_MEMORY)], 1)
        for standardiser, vectors in zip(network.standardisers, pooled, strict=True):
            standardiser.fit(vectors, spread_too)  # type: ignore[operator]
        return pooled

    def _train(self, examples: list[Example], epoch: int) -> Metrics:
        network, options = self._network, self._options
        order = np.random.default_rng([options.seed, epoch]).permutation(len(examples))
        shuffled, total = [examples[at] for at in order], 0.0
        batches = _chunks(shuffled, options.batch_size)
        network.standardisers.train()
        for step, batch in enumerate(batches):
            progress = (epoch - 1 + (step + 0.5) / len(batches)) / options.epochs
            pace = min(progress / WARM_UP, (1 - progress) / (1 - WARM_UP))
            for group, rate in zip(
                self._optimizer.param_groups, (options.learning_rate, HEAD_RATE), strict=True
            ):
                group["lr"] = rate * pace
            for part in _chunks(batch, IN_MEMORY):
                loss = network.loss(network(part), part) * len(part)
                (loss / len(batch)).backward()
                total += loss.item()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            self._optimizer.step()
            self._optimizer.zero_grad()
        self._recentre(shuffled[:RECENTRING_ESSAYS])
        return {"training_loss": total / len(examples)}


def _chunks(examples: list[Example], size: int) -> list[list[Example]]:
    """Of even sizes, since a lone essay has nothing to differ from."""
    count = ceil(len(examples) / size)
    return [examples[at::count] for at in range(count)]
