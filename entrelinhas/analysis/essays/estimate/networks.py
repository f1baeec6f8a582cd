"""The two networks that can be fine-tuned: one grades, the other matches an essay with a prompt."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from entrelinhas.analysis.essays.essay import COMPETENCES, STEP
from entrelinhas.analysis.essays.estimate.backbone import Backbone, Standardiser
from entrelinhas.analysis.essays.text.draft import Draft
from entrelinhas.analysis.essays.text.spans import flatten
from entrelinhas.analysis.essays.weights import Array

PROMPT_CHARACTERS = 1200
COSINE_GAIN = 10


class Example(NamedTuple):
    draft: Draft
    prior: Sequence[float] = ()
    """The shipped grader's five estimates."""
    target: Sequence[float] = ()
    """Five human marks; or 1 for an essay on its prompt, and 0 for one that is not."""


class Network(nn.Module):
    def __init__(self, backbone: Backbone, inputs: int, outputs: int) -> None:
        super().__init__()
        self.backbone = backbone
        self.standardisers = nn.ModuleList(Standardiser(backbone.width) for _ in range(inputs))
        self.head = nn.Linear(backbone.width, outputs)
        nn.init.zeros_(self.head.weight)
        nn.init.zeros_(self.head.bias)

    def texts(self, example: Example) -> tuple[str, ...]:
        raise NotImplementedError

    def pool(self, examples: Sequence[Example]) -> Tensor:
        """(input, example, width)."""
        return torch.stack([self.backbone(texts) for texts in zip(*map(self.texts, examples), strict=True)])

    def standardise(self, pooled: Tensor) -> list[Tensor]:
        return [scale(vectors) for scale, vectors in zip(self.standardisers, pooled, strict=True)]

    def start(self, pooled: Tensor, examples: Sequence[Example]) -> None:
        """Fits the head on the training essays, before any layer moves."""

    def loss(self, outputs: Tensor, examples: Sequence[Example]) -> Tensor:
        raise NotImplementedError

    @torch.no_grad()
    def predict(self, examples: Sequence[Example]) -> Array:
        """One at a time, since padding would make an essay's result depend on its neighbours."""
        return np.array([self([example])[0].tolist() for example in examples])

    def _tensor(self, rows: object) -> Tensor:
        return torch.tensor(np.array(rows), dtype=torch.float32, device=self.head.weight.device)


class GraderNetwork(Network):
    """Learns how the human marks depart from the shipped grader's, so that a few essays are enough."""

    def __init__(self, backbone: Backbone) -> None:
        super().__init__(backbone, 1, len(COMPETENCES))
        self.stretch = nn.Parameter(torch.zeros(1))

    def texts(self, example: Example) -> tuple[str, ...]:
        return (f"{flatten(example.draft.essay.prompt_title)}: {example.draft.body}",)

    def forward(self, examples: Sequence[Example]) -> Tensor:
        (vectors,) = self.standardise(self.pool(examples))
        prior = self._tensor([example.prior for example in examples])
        return torch.add(prior * (1 + self.stretch), STEP * self.head(vectors / self.backbone.width**0.5))

    @torch.no_grad()
    def start(self, pooled: Tensor, examples: Sequence[Example]) -> None:
        from sklearn.linear_model import RidgeCV

        prior, target = np.array([[each.prior, each.target] for each in examples]).swapaxes(0, 1)
        spread = target.sum(1).std() / max(prior.sum(1).std(), 1)
        self.stretch.fill_(float(np.clip(np.sqrt(spread), 0.5, 2)) - 1)
        residuals = (target - prior * (1 + self.stretch.item())) / STEP
        inputs = self.standardise(pooled)[0].cpu().numpy() / self.backbone.width**0.5
        ridge = RidgeCV(np.logspace(0.5, 4, 8)).fit(inputs, residuals)
        self.head.weight.copy_(self._tensor(ridge.coef_))
        self.head.bias.copy_(self._tensor(ridge.intercept_))

    def loss(self, outputs: Tensor, examples: Sequence[Example]) -> Tensor:
        errors = (outputs - self._tensor([example.target for example in examples])) / STEP
        return errors.square().mean() + errors.mean(1).square().mean()


class TopicNetwork(Network):
    """Scores the product of two vectors: a linear layer could not compare them side by side."""

    def __init__(self, backbone: Backbone) -> None:
        super().__init__(backbone, 2, 1)

    def texts(self, example: Example) -> tuple[str, ...]:
        prompt = example.draft.essay.prompt
        return example.draft.body, flatten(f"{prompt.title} {prompt.text}")[:PROMPT_CHARACTERS]

    def forward(self, examples: Sequence[Example]) -> Tensor:
        essay, prompt = (functional.normalize(each, eps=1) for each in self.standardise(self.pool(examples)))
        product = essay * prompt
        return torch.add(COSINE_GAIN * (product.sum(1, keepdim=True) - 0.2), self.head(product))

    def loss(self, outputs: Tensor, examples: Sequence[Example]) -> Tensor:
        return functional.binary_cross_entropy_with_logits(
            outputs, self._tensor([each.target for each in examples])
        )


def learned(network: Network) -> dict[str, Tensor]:
    """A copy of all that the pretrained checkpoint does not already hold."""
    return {
        name: each.detach().to("cpu", copy=True)
        for name, each in network.named_parameters()
        if each.requires_grad or not name.startswith("backbone.transformer.")
    }
