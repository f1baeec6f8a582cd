"""A linear score, and the regressions that fit one."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from entrelinhas.analysis.essays.weights import Array


@dataclass(frozen=True)
class Linear:
    weights: Array
    bias: float

    def __call__(self, signals: Array) -> Array:
        return np.asarray(signals @ self.weights + self.bias)


def fit_logistic(signals: Array, labels: Array, balanced: bool = True, penalty: float = 1.0) -> Linear:
    from sklearn.linear_model import LogisticRegression

    model = LogisticRegression(C=1 / penalty, class_weight="balanced" if balanced else None, max_iter=500)
    return _fit(model, signals, labels)


def fit_log_size(signals: Array, sizes: Array) -> Linear:
    """The score is the logarithm of the expected size."""
    from sklearn.linear_model import GammaRegressor

    return _fit(GammaRegressor(alpha=0.01, max_iter=500), signals, sizes)


def _fit(model: Any, signals: Array, targets: Array) -> Linear:
    centre, spread = signals.mean(0), signals.std(0) + 1e-6
    model.fit((signals - centre) / spread, targets)
    weights = model.coef_.ravel() / spread
    return Linear(weights, float(model.intercept_.item() - centre @ weights))


def sigmoid(score: float) -> float:
    return float((1 + np.tanh(score / 2)) / 2)


def unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9))
