"""Groups similar items into families, without chaining and with no randomness."""

import heapq

import numpy as np
from numpy.typing import NDArray

from entrelinhas.analysis.patterns.choices import FEWEST_MEMBERS
from entrelinhas.analysis.patterns.pairs.join import Pairs

Members = NDArray[np.intp]


def group_families(count: int, pairs: Pairs) -> list[Members]:
    """Disjoint families, each with its centre first. Every member is similar to its centre.

    The item with the most free neighbours becomes a centre and takes them; then the counts are brought up to
    date. Since only the centre's own neighbours join, a chain of similar items cannot join unrelated ends.
    Ties go to the earlier item.
    """
    neighbours = [others.astype(np.intp) for others, _ in pairs.neighbours(count)]
    free_neighbours = np.array([len(others) for others in neighbours], dtype=np.intp)
    is_free = np.ones(count, dtype=bool)
    families = []
    # A count only falls, so a stale entry is put right when it comes to the top.
    waiting = sorted((-len(others), item) for item, others in enumerate(neighbours))
    while waiting and -waiting[0][0] >= FEWEST_MEMBERS - 1:
        listed, centre = heapq.heappop(waiting)
        if free_neighbours[centre] != -listed:
            heapq.heappush(waiting, (-int(free_neighbours[centre]), centre))
            continue
        members = np.r_[centre, neighbours[centre][is_free[neighbours[centre]]]]
        is_free[members] = False
        np.subtract.at(free_neighbours, np.concatenate([neighbours[member] for member in members]), 1)
        free_neighbours[members] = -1
        families.append(members)
    return families
