"""Widens each family's window while its members stay similar (Sorato, Goularte and Fileto 2020)."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from entrelinhas.analysis.patterns.choices import FEWEST_MEMBERS, WINDOW_SIZES, Measure
from entrelinhas.analysis.patterns.families.grouping import Members
from entrelinhas.analysis.patterns.families.places import Place
from entrelinhas.analysis.patterns.families.templates import Template
from entrelinhas.analysis.patterns.families.widening import widen
from entrelinhas.analysis.patterns.pairs.join import closeness_matrix, closest_pairs
from entrelinhas.analysis.patterns.vectors import Vectors

THRESHOLD_SAMPLE = 1500
CENTRE_CANDIDATES = 200


class Wider(NamedTuple):
    """The windows of one size."""

    row_of: Members
    """For each mined item, the row of its window; -1 where its sentence is too short."""
    vectors: Vectors


class Longest(NamedTuple):
    size: int
    members: Members
    """The most typical first."""
    template: Template


def grow(
    families: Sequence[Longest],
    places: Sequence[Place],
    windows: Callable[[int], Wider],
    measure: Measure,
    share: float,
) -> list[Longest]:
    """A family takes a step if half its members stay similar, and have something in common in the new slots.

    Wider windows are all more alike, so each size has its own threshold: the one that keeps the same share
    of its pairs.
    """
    longest = list(families)
    for size in WINDOW_SIZES:
        if not (growing := [number for number, each in enumerate(longest) if each.size == size - 2]):
            continue
        wider = windows(size)
        threshold = _threshold(wider.vectors, measure, share)
        for number in growing:
            members = _still_similar(longest[number].members, wider, measure, threshold)
            enough, narrow = max(FEWEST_MEMBERS, len(families[number].members) / 2), longest[number].template
            if len(members) >= enough:
                template, kept = widen(narrow, members.tolist(), places, size // 2)
                if len(kept) >= enough and (template.before, template.after) != (narrow.before, narrow.after):
                    longest[number] = Longest(size, np.array(kept), template)
    return longest


def _threshold(vectors: Vectors, measure: Measure, share: float) -> float:
    sample = vectors[:: len(vectors) // THRESHOLD_SAMPLE + 1]
    kept = max(1, round(share * len(sample) * (len(sample) - 1) / 2))
    return float(closest_pairs(sample, measure, kept).closeness.min(initial=np.inf))


def _still_similar(members: Members, wider: Wider, measure: Measure, threshold: float) -> Members:
    """The largest set of members that are similar to one of them, with that one first."""
    members = members[wider.row_of[members] >= 0]
    if len(members) < FEWEST_MEMBERS:
        return members
    vectors = wider.vectors[wider.row_of[members]]
    similar = closeness_matrix(vectors[:CENTRE_CANDIDATES], vectors, measure) >= threshold
    centre = int(similar.sum(1).argmax())
    similar[centre, centre] = False
    return np.concatenate([members[[centre]], members[similar[centre]]])
