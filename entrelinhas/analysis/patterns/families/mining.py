"""From similar pairs to ranked families, each with its template."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from entrelinhas.analysis.patterns.choices import SENTENCE_SIZE, WINDOW_SIZES
from entrelinhas.analysis.patterns.families.constructions import Group, group_constructions
from entrelinhas.analysis.patterns.families.grouping import Members, group_families
from entrelinhas.analysis.patterns.families.interest import Background, cluster_interest
from entrelinhas.analysis.patterns.families.places import Place
from entrelinhas.analysis.patterns.families.templates import Template
from entrelinhas.analysis.patterns.families.widening import widen
from entrelinhas.analysis.patterns.pairs.join import Pairs
from entrelinhas.analysis.patterns.vectors import Vectors, unit_length


@dataclass(frozen=True)
class Family:
    members: Members
    """The most typical first."""
    similarities: NDArray[np.float64]
    """Each member's cosine with the first."""
    cohesion: float
    template: Template
    interest: float


def mine_families(
    vectors: Vectors,
    pairs: Pairs,
    places: Sequence[Place],
    size: int,
    background: Background,
    must_agree: Sequence[str] | None = None,
) -> list[Family]:
    """Most interesting first. Items whose `must_agree` values differ are never joined."""
    if must_agree:
        pairs = _agreeing(pairs, must_agree)
    if size in WINDOW_SIZES:
        groups = group_constructions(places, pairs, size, must_agree or [""] * len(places), background)
    else:
        groups = _clusters(pairs, places, size)
    families = [
        Family(*by_typicality(vectors, np.array(group.members)), group.template, group.interest)
        for group in groups
    ]
    return sorted(families, key=lambda family: (-round(family.interest, 6), family.members.min()))


def _clusters(pairs: Pairs, places: Sequence[Place], size: int) -> list[Group]:
    """The encoder tells "-- Sim, senhor" from "— Sim, senhor", so sentences that read alike are joined."""
    groups = [_cluster(each.tolist(), places, size) for each in group_families(len(places), pairs)]
    if size != SENTENCE_SIZE:
        return groups
    alike: dict[object, list[int]] = defaultdict(list)
    for members, template, _ in groups:
        wording = tuple(word.text for word in places[members[0]].words if not word.is_sign)
        alike[(template.before, template.after) if template.before or template.after else wording] += members
    return [_cluster(members, places, size) for members in alike.values()]


def _cluster(members: list[int], places: Sequence[Place], size: int) -> Group:
    """Words and sentences are grouped by their vectors alone, and described by what they all share."""
    reach = WINDOW_SIZES[-1] // 2 if size == SENTENCE_SIZE else 1
    template, _ = widen(Template(), members, places, reach, share=1)
    return Group(members, template, cluster_interest([places[member] for member in members], size))


def by_typicality(vectors: Vectors, group: Members) -> tuple[Members, NDArray[np.float64], float]:
    """The members from the most typical, their cosines with that one, and the mean cosine of their pairs."""
    group = np.sort(group)
    unit = unit_length(vectors[group])
    with_others = (unit @ unit.sum(0) - 1) / (len(group) - 1)
    order = np.argsort(-with_others.round(6), kind="stable")
    return group[order], unit[order] @ unit[order[0]], float(with_others.mean())


def _agreeing(pairs: Pairs, labels: Sequence[str]) -> Pairs:
    codes = np.unique(np.array(labels, dtype=str), return_inverse=True)[1]
    return pairs.select(codes[pairs.first] == codes[pairs.second])
