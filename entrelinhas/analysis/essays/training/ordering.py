"""Fits the roles of sentences, on the paragraphs of real essays and the graders' notes on their theses."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from entrelinhas.analysis.essays.argument.roles import ROLES, RoleModel
from entrelinhas.analysis.essays.estimate.linear import fit_logistic
from entrelinhas.analysis.essays.weights import Array

# The share of moves that may go anywhere, so that one odd sentence does not condemn an essay.
SLACK = 0.02


class Outlined(NamedTuple):
    vectors: Array
    roles: Sequence[int]
    theses: Mapping[int, bool]
    """For the sentences that a note settles, whether each is a thesis."""


def fit_roles(essays: Sequence[Outlined]) -> RoleModel:
    from sklearn.linear_model import LogisticRegression

    vectors = np.concatenate([each.vectors for each in essays])
    roles = np.concatenate([each.roles for each in essays])
    centre, spread = vectors.mean(0), vectors.std(0) + 1e-6
    classifier = LogisticRegression(C=0.002, tol=2e-3).fit((vectors - centre) / spread, roles)
    weights = classifier.coef_.T / spread[:, None]
    noted = [(each.vectors[at], label) for each in essays for at, label in each.theses.items()]
    sentences, labels = map(np.array, zip(*noted, strict=True))
    thesis = fit_logistic(sentences, labels, penalty=1000)
    moves = np.zeros((ROLES + 1, ROLES))
    for each in essays:
        for before, after in pairwise([ROLES, *each.roles]):
            moves[before, after] += 1
    shares = np.bincount(roles) / len(roles)
    # Nothing follows the conclusion's last sentence, so its row keeps only the slack.
    moves = (1 - SLACK) * moves / np.maximum(moves.sum(1, keepdims=True), 1) + SLACK * shares
    return RoleModel(
        weights=np.column_stack([weights, thesis.weights]),
        biases=np.append(classifier.intercept_ - centre @ weights, thesis.bias),
        shares=shares,
        starts=moves[ROLES],
        moves=moves[:ROLES],
    )
