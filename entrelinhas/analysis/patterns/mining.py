"""From similar pairs to ranked families, each with its template and its longest form."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from entrelinhas.analysis.patterns.choices import SENTENCE_SIZE, WINDOW_SIZES
from entrelinhas.analysis.patterns.families import Members, group_families
from entrelinhas.analysis.patterns.interest import interest
from entrelinhas.analysis.patterns.join import Pairs, unit_length
from entrelinhas.analysis.patterns.templates import ANYTHING, Surroundings, sentence_template, window_template
from entrelinhas.analysis.patterns.windows import Vectors


@dataclass(frozen=True)
class Family:
    members: Members
    """The most typical first."""
    similarities: NDArray[np.float64]
    """Each member's cosine with the first."""
    cohesion: float
    template: str
    interest: float


def mine_families(
    vectors: Vectors,
    pairs: Pairs,
    contexts: Sequence[Surroundings],
    size: int,
    must_agree: Sequence[str] | None = None,
) -> list[Family]:
    """Most interesting first. Items whose `must_agree` values differ are never joined."""
    if size in WINDOW_SIZES:
        # A mean forgets word order, and would put "o negro ," with "o negro riu-se".
        pairs = _agreeing(pairs, [each.shape for each in contexts])
    if must_agree:
        pairs = _agreeing(pairs, must_agree)

    def template(members: Members) -> str:
        own = [contexts[member] for member in members]
        return sentence_template(own) if size == SENTENCE_SIZE else window_template(own, size)

    groups = group_families(len(vectors), pairs)
    if size in WINDOW_SIZES:
        groups = _merge_alike(
            groups, lambda members: (template(members), must_agree and must_agree[members[0]])
        )
    families = []
    for group in groups:
        members, similarities, cohesion = by_typicality(vectors, group)
        weight = interest([contexts[member] for member in members], size)
        families.append(Family(members, similarities, cohesion, template(members), weight))
    return sorted(families, key=lambda family: (-round(family.interest, 6), family.members.min()))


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


def _merge_alike(groups: list[Members], key: Callable[[Members], tuple[str, object]]) -> list[Members]:
    """Groups with one template become one, unless it has an open slot, which may hide a difference."""
    while True:
        alike: dict[object, list[Members]] = defaultdict(list)
        for number, group in enumerate(groups):
            described = key(group)
            alike[number if ANYTHING in described[0].split() else described].append(group)
        if len(alike) == len(groups):
            return groups
        groups = [np.concatenate(same) for same in alike.values()]
