"""Tells apart the senses of a group of target words."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from entrelinhas.analysis.patterns.families import Members
from entrelinhas.analysis.patterns.join import unit_length
from entrelinhas.analysis.patterns.templates import Surroundings
from entrelinhas.analysis.patterns.windows import Vectors

Points = NDArray[np.float64]

MOST_SENSES = 12
CLUSTERED_SAMPLE = 2000
SIGN_WEIGHT = 0.7
CUE_REACH, CUES = 3, 6


def sense_points(vectors: Vectors, contexts: Sequence[Surroundings]) -> Points:
    """The target's vector without what its inflection explains, beside some plain signs of sense."""
    points = unit_length(vectors)
    points -= points.mean(0)
    inflections = np.array([each.target.text for each in contexts])
    for inflection in np.unique(inflections):
        same = inflections == inflection
        # Shrunk, so that a rare form is not left with nothing.
        points[same] -= points[same].sum(0) / (same.sum() + 3)
    signs = np.array([*map(_signs, contexts)], dtype=float)
    return unit_length(np.hstack([unit_length(points), SIGN_WEIGHT * (signs - signs.mean(0))]))


def find_senses(points: Points) -> Members:
    """Each point's sense, from 0, the commonest first.

    It errs towards too many, since a scholar can leave out two senses but not half of one.
    """
    count = min(round(math.sqrt(len(points)) / 3), MOST_SENSES)
    if count < 2:
        return np.zeros(len(points), dtype=np.intp)
    from scipy.cluster.hierarchy import fcluster, linkage

    step = len(points) // CLUSTERED_SAMPLE + 1
    labels = np.full(len(points), -1)
    # Between unit vectors, one matrix product gives every distance. Rounding keeps equal ones equal.
    cosines = (points[::step] @ points[::step].T)[np.triu_indices(len(points[::step]), 1)]
    distances = np.sqrt((2 - 2 * cosines).round(9).clip(0))
    labels[::step] = fcluster(linkage(distances, "ward"), count, "maxclust")
    for _ in range(5):
        labels = nearest_senses(points, labels)
    senses, inverse, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    return np.argsort(np.lexsort((senses, -sizes)))[inverse]


def nearest_senses(points: Points, labels: Members) -> Members:
    """The sense whose centre is nearest to each point. The label -1 means not yet known."""
    senses, centres = _centres(points, labels)
    return np.asarray(senses[(points @ centres.T).argmax(1)])


def typicality(points: Points, labels: Members) -> Points:
    senses, centres = _centres(points, labels)
    return np.asarray(np.einsum("ij,ij->i", points, centres[np.searchsorted(senses, labels)]))


def cues(contexts: Sequence[Surroundings], labels: Members) -> dict[int, str]:
    """For each sense, the nearby words that are most over-represented in it."""
    nearby = [
        {word.text for word in (*each.before[-CUE_REACH:], *each.after[:CUE_REACH]) if word.pos != "PUNCT"}
        for each in contexts
    ]
    overall = Counter(text for texts in nearby for text in texts)
    found = {}
    for sense in np.unique(labels).tolist():
        own = np.flatnonzero(labels == sense)
        uses = Counter(text for member in own for text in nearby[member])
        lift = {
            text: count * len(contexts) / (overall[text] * len(own))
            for text, count in uses.items()
            if count > 1
        }
        ranked = sorted((-uses[text] * math.log(ratio), text) for text, ratio in lift.items() if ratio > 1)
        found[sense] = ", ".join(text for _, text in ranked[:CUES])
    return found


def _signs(context: Surroundings) -> list[bool]:
    """Its part of speech; a name after it, as for a title; a capital in mid-sentence, as for God."""
    before, after = context.at(-1), context.at(1)
    is_title = bool(after and after.pos == "PROPN")
    is_exalted = context.target.is_capitalised and bool(before and before.pos != "PUNCT") and not is_title
    return [context.target.pos == "ADJ", context.target.pos == "VERB", is_title, is_exalted]


def _centres(points: Points, labels: Members) -> tuple[Members, Points]:
    senses = np.unique(labels[labels >= 0])
    return senses, unit_length((senses[:, None] == labels) @ points)
