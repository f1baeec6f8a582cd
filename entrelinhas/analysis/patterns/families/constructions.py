"""Groups windows into families, one for each construction."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from entrelinhas.analysis.patterns.choices import FEWEST_MEMBERS
from entrelinhas.analysis.patterns.families.grouping import group_families
from entrelinhas.analysis.patterns.families.interest import Background, construction_interest
from entrelinhas.analysis.patterns.families.places import Place
from entrelinhas.analysis.patterns.families.templates import Occurrences, Template
from entrelinhas.analysis.patterns.families.ties import Construction, Kind, Tie, template_of, ties, usual
from entrelinhas.analysis.patterns.families.widening import widen
from entrelinhas.analysis.patterns.pairs.join import Pairs

# An occurrence goes to the first kind of family that takes it.
KINDS: tuple[Kind, ...] = ("word", "tag", "function")
# A family that says again, in another order or tense, what a better one said keeps this much of its interest.
REPEATED = 0.25

Tied = dict[int, Tie]
"""The items that stand in one construction, by number."""


class Group(NamedTuple):
    members: list[int]
    template: Template
    interest: float


def group_constructions(
    places: Sequence[Place], pairs: Pairs, size: int, frames: Sequence[str], background: Background
) -> list[Group]:
    """Disjoint families. Items whose `frames` differ are never joined.

    The vectors find a construction, and its template completes it: a family with fixed words takes every
    free item that has them. A family with an open slot has only the items that are similar.
    """
    grouping = _Grouping(places, size, frames, background)
    found = _attested(places, pairs, size // 2, frames)
    groups = []
    for kind in KINDS:
        of_kind = [tied for construction, tied in found if construction.kind == kind]
        if kind == "tag":
            of_kind = list(_similar(of_kind, pairs, grouping.is_free))
        for tied in sorted(of_kind, key=lambda tied: (-grouping.interest(tied), min(tied))):
            if group := grouping.take(tied):
                groups.append((_subject(tied), group))
    said = set()
    ranked = []
    for subject, group in sorted(groups, key=lambda each: (-each[1].interest, min(each[1].members))):
        ranked.append(group._replace(interest=group.interest * REPEATED) if subject in said else group)
        said.add(subject)
    return ranked


class _Grouping:
    def __init__(
        self, places: Sequence[Place], size: int, frames: Sequence[str], background: Background
    ) -> None:
        self.places, self.reach, self.frames, self.background = places, size // 2, frames, background
        self.is_free = np.ones(len(places), dtype=bool)
        self._items = Occurrences(places)

    def interest(self, tied: Tied) -> float:
        places = [self.places[item] for item in tied]
        return round(construction_interest(list(tied.values()), places, self.background), 6)

    def take(self, tied: Tied) -> Group | None:
        """Makes a family of the items that are still free, if they are enough."""
        tied = usual({item: tie for item, tie in tied.items() if self.is_free[item]})
        if len(tied) < FEWEST_MEMBERS:
            return None
        members, template = list(tied), template_of(list(tied.values()))
        is_open = tied[members[0]].construction.kind == "tag"
        if not is_open:
            members = [
                item
                for item in self._items.candidates(template)
                if self.is_free[item]
                and self.frames[item] == self.frames[members[0]]
                and template.spans(self.places[item])
            ]
        # At the smallest size the fixed words are the construction: "a" adds nothing to "escrava fugida".
        reach = self.reach if is_open or self.reach > 1 else 0
        template, members = widen(template, members, self.places, reach)
        self.is_free[members] = False
        return Group(members, template, self.interest(tied))


def _attested(
    places: Sequence[Place], pairs: Pairs, reach: int, frames: Sequence[str]
) -> list[tuple[Construction, Tied]]:
    """The constructions that enough items stand in, one of them at least in a similar pair."""
    targets = {(place.sentence_id, place.start) for place in places}
    found: dict[tuple[Construction, str], Tied] = defaultdict(dict)
    for item, place in enumerate(places):
        for tie in ties(place, reach, targets):
            found[tie.construction, frames[item]][item] = tie
    recurs = np.isin(np.arange(len(places)), [pairs.first, pairs.second])
    return [
        (key[0], tied)
        for key, tied in found.items()
        if len(tied) >= FEWEST_MEMBERS and recurs[list(tied)].any()
    ]


def _similar(constructions: Sequence[Tied], pairs: Pairs, is_free: NDArray[np.bool_]) -> Iterator[Tied]:
    """Each construction with only those of its free items that gather around some centre."""
    for step in (-1, 1):
        of_side = [tied for tied in constructions if next(iter(tied.values())).construction.step == step]
        codes = np.full(len(is_free), -1)
        for number, tied in enumerate(of_side):
            codes[list(tied)] = number
        codes[~is_free] = -1
        alike = pairs.select((codes[pairs.first] == codes[pairs.second]) & (codes[pairs.first] >= 0))
        gathered = {int(item) for family in group_families(len(codes), alike) for item in family}
        for tied in of_side:
            if similar := {item: tie for item, tie in tied.items() if item in gathered}:
                yield similar


def _subject(tied: Tied) -> object:
    """What a family is about, whatever its word order or tense."""
    tie = next(iter(tied.values()))
    kind, step, _, filler = tie.construction
    if kind == "tag":
        return step, "ADJ" if tie.filler.tense == "part" else tie.filler.pos
    return filler
