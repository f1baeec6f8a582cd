"""Tells apart the senses of a group of words: its uses, each split only where its vectors fall apart."""

import math
from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from entrelinhas.analysis.patterns.families.grouping import Members
from entrelinhas.analysis.patterns.terms import MOST_ASKED
from entrelinhas.analysis.patterns.vectors import Vectors, unit_length

Points = NDArray[np.float64]

MOST_OF_A_USE = 4
FEWEST_MEMBERS, LEAST_SHARE = 8, 0.05
# Cuts that follow only grammar, such as "a sala" against "na sala", score up to 0.23.
LEAST_SILHOUETTE = 0.25
CLUSTERED_SAMPLE = 2000
VOTERS, MAJORITY = 7, 6
CUES = 6


def sense_points(vectors: Vectors, forms: Sequence[str]) -> Points:
    """The target's vector without what its inflection explains."""
    points = unit_length(vectors)
    points -= points.mean(0)
    inflections = np.array(forms)
    for inflection in np.unique(inflections):
        same = inflections == inflection
        # Shrunk, so that a rare form is not left with nothing.
        points[same] -= points[same].sum(0) / (same.sum() + 3)
    return unit_length(points)


def settle_uses(vectors: Vectors, uses: Sequence[str], are_sure: Sequence[bool]) -> list[str]:
    """A doubtful use gives way to that of the nearest sure ones, if nearly all of them agree."""
    settled, sure = list(uses), np.flatnonzero(are_sure)
    voters = sure[:: len(sure) // CLUSTERED_SAMPLE + 1]
    doubtful = np.flatnonzero(np.logical_not(are_sure))
    # A use that the rules never saw for sure has nobody to vote for it.
    seen = {use for use, count in Counter(uses[voter] for voter in voters).items() if count >= VOTERS}
    if len(seen) > 1:
        points = unit_length(vectors)
        cosines = (points[doubtful] @ points[voters].T).round(6)
        for item, nearest in zip(
            doubtful.tolist(), np.argsort(-cosines, kind="stable")[:, :VOTERS], strict=True
        ):
            ((use, votes),) = Counter(uses[voter] for voter in voters[nearest].tolist()).most_common(1)
            if votes >= MAJORITY and uses[item] in seen:
                settled[item] = use
    return settled


def find_senses(points: Points, uses: Sequence[str], asked: int | None = None) -> Members:
    """Each point's sense, from 0, the commonest first. The commonest use gets as many as were `asked` for."""
    labels = np.zeros(len(points), dtype=np.intp)
    for number, use in enumerate(sorted(set(uses), key=lambda use: (-uses.count(use), use))):
        own = np.array(uses) == use
        labels[own] = number * MOST_ASKED + _clusters(points[own], None if number else asked)
    senses, inverse, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    return np.argsort(np.lexsort((senses, -sizes)))[inverse]


def extend_senses(points: Points, uses: Sequence[str], known: Members) -> Members:
    """Keeps the known senses. A point labelled -1 joins the nearest of its use, or else a new one."""
    labels = known.copy()
    for use in sorted(set(uses)):
        own = np.array(uses) == use
        nearest = _nearest(points[own], known[own]) if (known[own] >= 0).any() else labels.max() + 1
        labels[own] = np.where(known[own] >= 0, known[own], nearest)
    return labels


def typicality(points: Points, labels: Members) -> Points:
    senses, centres = _centres(points, labels)
    return np.asarray(np.einsum("ij,ij->i", points, centres[np.searchsorted(senses, labels)]))


def cues(nearby: Sequence[Collection[str]], labels: Members) -> dict[int, str]:
    """For each sense, the nearby words that are most over-represented in it."""
    overall = Counter(text for texts in nearby for text in texts)
    found = {}
    for sense in np.unique(labels).tolist():
        own = np.flatnonzero(labels == sense)
        uses = Counter(text for member in own.tolist() for text in nearby[member])
        lift = {
            text: count * len(nearby) / (overall[text] * len(own))
            for text, count in uses.items()
            if count > 1
        }
        ranked = sorted((-uses[text] * math.log(ratio), text) for text, ratio in lift.items() if ratio > 1)
        found[sense] = ", ".join(text for _, text in ranked[:CUES])
    return found


def _clusters(points: Points, asked: int | None) -> Members:
    """The cut of Ward's tree that was asked for, or else the best one if any is well separated."""
    best, best_score = np.zeros(len(points), dtype=np.intp), LEAST_SILHOUETTE
    if len(points) < (asked + 1 if asked else 3 * FEWEST_MEMBERS):
        return best
    from scipy.cluster.hierarchy import fcluster, linkage

    points = unit_length(points - points.mean(0))
    step = len(points) // CLUSTERED_SAMPLE + 1
    # Between unit vectors, one matrix product gives every distance. Rounding keeps equal ones equal.
    cosines = (points[::step] @ points[::step].T)[np.triu_indices(len(points[::step]), 1)]
    tree = linkage(np.sqrt((2 - 2 * cosines).round(9).clip(0)), "ward")
    for count in [asked] if asked else range(2, MOST_OF_A_USE + 1):
        labels = np.full(len(points), -1)
        labels[::step] = fcluster(tree, count, "maxclust") - 1
        for _ in range(5):
            labels = _nearest(points, labels)
        if asked:
            return labels
        sizes = np.unique(labels, return_counts=True)[1]
        is_sizeable = len(sizes) > 1 and sizes.min() >= max(FEWEST_MEMBERS, LEAST_SHARE * len(points))
        if is_sizeable and (score := _silhouette(points, labels)) > best_score:
            best, best_score = labels, score
    return best


def _silhouette(points: Points, labels: Members) -> float:
    """By cosine distance. The mean distance to a cluster is one product with its sum, so this is linear."""
    _, own, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    distances = sizes - points @ ((np.arange(len(sizes))[:, None] == own) @ points).T
    rows = np.arange(len(points))
    within = distances[rows, own] / (sizes[own] - 1)
    distances[rows, own] = np.inf
    between = (distances / sizes).min(1)
    return float(((between - within) / np.maximum(between, within).clip(1e-9)).mean())


def _nearest(points: Points, labels: Members) -> Members:
    """The sense whose centre is nearest to each point. The label -1 means not yet known."""
    senses, centres = _centres(points, labels)
    return np.asarray(senses[(points @ centres.T).argmax(1)])


def _centres(points: Points, labels: Members) -> tuple[Members, Points]:
    senses = np.unique(labels[labels >= 0])
    return senses, unit_length((senses[:, None] == labels) @ points)
