"""A linear score, and the logistic regression that fits one."""

from dataclasses import dataclass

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

    centre, spread = signals.mean(0), signals.std(0) + 1e-6
    model = LogisticRegression(C=1 / penalty, class_weight="balanced" if balanced else None, max_iter=500)
    model.fit((signals - centre) / spread, labels)
    weights = model.coef_[0] / spread
    return Linear(weights, float(model.intercept_[0] - centre @ weights))


def sigmoid(score: float) -> float:
    return float((1 + np.tanh(score / 2)) / 2)


def unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9))
