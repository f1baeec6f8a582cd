"""What each kind of training learns from, how it is measured, and when it has beaten the active model."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, Protocol

import numpy as np

from entrelinhas.analysis.essays.essay import Essay
from entrelinhas.analysis.essays.estimate.levels import Scale, fit_margin
from entrelinhas.analysis.essays.estimate.networks import Example
from entrelinhas.analysis.essays.training.agreement import auc, chance_of_gain, confusion, qwk
from entrelinhas.analysis.essays.training.plan import HELD_OUT
from entrelinhas.analysis.essays.training.splits import theme_of
from entrelinhas.analysis.essays.training.trainer import Metrics
from entrelinhas.analysis.essays.weights import Array

FALSE_ALARMS = 0.01
SIGNIFICANCE = 0.05


class Labelled(NamedTuple):
    example: Example
    part: str
    rival_total: int
    """The total that the active model gives."""


class Contest(NamedTuple):
    """The trained model against the active one, on the held-out prompts."""

    trained: Metrics
    active: Metrics
    p_value: float
    is_safe: bool
    """Nothing else that matters got worse."""

    @property
    def is_won(self) -> bool:
        return self.is_safe and self.p_value <= SIGNIFICANCE


class Task(Protocol):
    def examples(self, part: str, epoch: int = 0) -> list[Example]: ...

    def measure(self, examples: Sequence[Example], outputs: Array, card: dict[str, Any]) -> Metrics: ...

    def card(self, examples: Sequence[Example], outputs: Array) -> dict[str, Any]:
        """What is set on the validation prompts once training is over."""

    def contest(self, outputs: Array, card: dict[str, Any]) -> Contest:
        """The outputs are for the held-out examples."""


class Grading:
    def __init__(self, rows: Sequence[Labelled]) -> None:
        self._rows = rows

    def examples(self, part: str, epoch: int = 0) -> list[Example]:
        return [row.example for row in self._rows if row.part == part]

    def measure(self, examples: Sequence[Example], outputs: Array, card: dict[str, Any]) -> Metrics:
        return self._compare(examples, _totals(outputs))

    def card(self, examples: Sequence[Example], outputs: Array) -> dict[str, Any]:
        return {"margin": fit_margin(outputs.sum(1), _targets(examples).sum(1))}

    def contest(self, outputs: Array, card: dict[str, Any]) -> Contest:
        examples, own = self.examples(HELD_OUT), _totals(outputs)
        rival = np.array([row.rival_total for row in self._rows if row.part == HELD_OUT])
        trained, active = self._compare(examples, own), self._compare(examples, rival)
        human = _targets(examples).sum(1)
        p_value = chance_of_gain(abs(rival - human) - abs(own - human), _themes(examples))
        return Contest(trained, active, p_value, trained["qwk"] > active["qwk"])

    def _compare(self, examples: Sequence[Example], model: Array) -> Metrics:
        human = _targets(examples).sum(1)
        return {"qwk": qwk(human, model), "mean_error": float(np.abs(human - model).mean())}


class Matching:
    """Each on-topic essay is also paired with another prompt, a new one in every epoch."""

    def __init__(self, rows: Sequence[Labelled], seed: int, rival_score: Callable[[Essay], float]) -> None:
        self._rows, self._seed, self._rival_score = rows, seed, rival_score

    def examples(self, part: str, epoch: int = 0) -> list[Example]:
        own = [row.example for row in self._rows if row.part == part]
        prompts = _by_theme(own)
        if len(prompts) < 2:
            prompts = _by_theme(
                [row.example for row in self._rows if part == HELD_OUT or row.part != HELD_OUT]
            )
        random = np.random.default_rng([self._seed, epoch])
        swapped = []
        for example in filter(lambda each: each.target[0], own):
            essay = example.draft.essay
            others = [other for theme, other in prompts.items() if theme != theme_of(essay.prompt_title)]
            moved = replace(others[random.integers(len(others))], text=essay.text, title=essay.title)
            swapped.append(Example(replace(example.draft, essay=moved), target=[0]))
        return own + swapped

    def measure(self, examples: Sequence[Example], outputs: Array, card: dict[str, Any]) -> Metrics:
        return self._compare(examples, outputs[:, 0] - card["threshold"])

    def card(self, examples: Sequence[Example], outputs: Array) -> dict[str, Any]:
        on_topic = outputs[_targets(examples) == 1]
        return {"threshold": min(0.0, float(np.quantile(on_topic, FALSE_ALARMS))) if len(on_topic) else 0.0}

    def contest(self, outputs: Array, card: dict[str, Any]) -> Contest:
        examples, own = self.examples(HELD_OUT), outputs[:, 0] - card["threshold"]
        rival = np.array([self._rival_score(each.draft.essay) for each in examples])
        trained, active = self._compare(examples, own), self._compare(examples, rival)
        labels = _targets(examples)[:, 0].astype(int)
        mended = ((own >= 0) == labels).astype(int) - ((rival >= 0) == labels)
        # Each class weighs the same, so that the gains add up to the gain in balanced accuracy.
        p_value = chance_of_gain(mended / np.bincount(labels)[labels], _themes(examples))
        is_safe = trained["false_alarms"] <= max(active["false_alarms"], FALSE_ALARMS)
        return Contest(trained, active, p_value, is_safe)

    def _compare(self, examples: Sequence[Example], scores: Array) -> Metrics:
        off_topic = _targets(examples)[:, 0] == 0
        matrix = confusion(off_topic, scores < 0)
        return {
            "auc": auc(off_topic, -scores),
            "balanced_accuracy": matrix.balanced_accuracy,
            "f1": matrix.f1,
            "false_alarms": 1 - matrix.specificity,
        }


def _targets(examples: Sequence[Example]) -> Array:
    return np.array([example.target for example in examples], float)


def _totals(outputs: Array) -> Array:
    return np.array([Scale(0).grade(each).total for each in outputs])


def _themes(examples: Sequence[Example]) -> Array:
    return np.array([theme_of(example.draft.essay.prompt_title) for example in examples])


def _by_theme(examples: Sequence[Example]) -> dict[str, Essay]:
    return {theme_of(example.draft.essay.prompt_title): example.draft.essay for example in examples}
