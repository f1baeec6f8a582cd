"""Mixes the level that the evidence gives with the learned estimate, on the real exam's scale."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

import numpy as np

from entrelinhas.analysis.essays.essay import TOP_LEVEL
from entrelinhas.analysis.essays.weights import Array

BLEND = "blend.json"
# Between these totals of the learned estimate, the discount fades from all to nothing.
WEAK, FAIR = 400, 550
Signals = Sequence[Mapping[str, float]]
"""Those of each competence."""


@dataclass(frozen=True)
class Blend:
    weights: Signals
    """None is negative."""
    biases: Sequence[float]
    shares: Sequence[float]
    """How much of each level the evidence sets. The learned estimate sets the rest."""
    slope: float
    offsets: Sequence[float]
    discount: float = 0.0
    """Fitted levels lean to the mean, which would flatter a weak essay by this much in each competence."""
    shifts: Mapping[str, Sequence[float]] = field(default_factory=dict)
    """By precision, how far integers move the learned estimate on average."""

    @classmethod
    def load(cls, folder: Path) -> "Blend":
        return cls(**json.loads((folder / BLEND).read_bytes()))

    def save(self, folder: Path) -> None:
        (folder / BLEND).write_text(json.dumps(asdict(self), indent=2) + "\n", encoding="utf-8")

    def mixed(self, signals: Signals, learned: Array) -> Array:
        """At the severity of the training essays' graders."""
        pairs = zip(self.weights, signals, strict=True)
        sums = [sum(weight * found[name] for name, weight in weights.items()) for weights, found in pairs]
        discount = np.interp(learned.sum(), (WEAK, FAIR), (self.discount, 0))
        return np.asarray(learned + (np.add(sums, self.biases) - learned) * self.shares - discount)

    def __call__(self, signals: Signals, learned: Array) -> Array:
        """Not cut at the top level, so that a calibration can still tell the best essays apart."""
        mixed = self.mixed(signals, learned)
        # No weak essay has the exam's marks, and nothing says that it is harsher on them than the sites are.
        return np.asarray(np.maximum(self.slope * mixed + self.offsets, mixed))


def held_under(estimates: Array, ceilings: Sequence[int] | Array) -> Array:
    return np.where(np.less(ceilings, TOP_LEVEL), np.minimum(estimates, ceilings), estimates)
