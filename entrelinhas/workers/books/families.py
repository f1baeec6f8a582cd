"""Groups a graph's items into families, and stores them."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from entrelinhas.analysis.patterns.choices import MOST_PAIRS, Measure, check_pair_count
from entrelinhas.analysis.patterns.families.growth import Longest, Wider, grow
from entrelinhas.analysis.patterns.families.interest import Background
from entrelinhas.analysis.patterns.families.mining import Family, mine_families
from entrelinhas.analysis.patterns.families.places import Place
from entrelinhas.analysis.patterns.families.templates import Occurrences
from entrelinhas.analysis.patterns.families.ties import LONGEST_LINK
from entrelinhas.analysis.patterns.pairs.join import Pairs, closest_pairs
from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.items import Items, read_items
from entrelinhas.schema.statements import Statements
from entrelinhas.workers.books.neighbourhoods import read_pairs
from entrelinhas.workers.books.patterns import Member, Pattern, Summary, store_patterns
from entrelinhas.workers.books.places import read_places

SQL = Statements(__file__)


class MiningJob(NamedTuple):
    mining_id: int
    graph_id: int
    asked_share: float | None
    same_pos: bool
    space_id: int
    size: int
    measure: Measure
    book_ids: list[int] | None
    generation: int
    floor_closeness: float
    closeness: float | None
    topic: str
    scope: str | None
    of_classes: bool
    asked_threshold: float | None


def store_families(
    connection: Connection, mining: MiningJob, counted: list[int]
) -> tuple[list[list[int]], float | None]:
    """Returns the book of each member of each family, and the threshold as a closeness.

    `counted` has the occurrences that a template may find, some of which have no window of this size.
    """
    items = read_items(connection, mining.space_id, mining.size, mining.book_ids, scope=mining.scope)
    rows = items.rows
    by_occurrence = read_places(connection, {*counted, *(row.occurrence_id for row in rows)})
    places = [by_occurrence[row.occurrence_id] for row in rows]
    pairs, closeness = _similar_pairs(connection, mining, items)
    share = len(pairs.first) / max(len(rows) * (len(rows) - 1) // 2, 1)
    # Two windows of one sentence share words, so their likeness is no recurrence.
    sentences = np.array([row.sentence_id for row in rows])
    pairs = pairs.select(sentences[pairs.first] != sentences[pairs.second])
    frames = [row.frame for row in rows] if mining.same_pos else None
    families = mine_families(
        items.vectors,
        pairs,
        places,
        mining.size,
        _background(connection, mining, list(by_occurrence.values())),
        frames,
    )
    texts = {mining.size: {row.occurrence_id: row.text for row in rows}}

    def windows(size: int) -> Wider:
        wider = read_items(connection, mining.space_id, size, mining.book_ids, scope=mining.scope)
        texts[size] = {row.occurrence_id: row.text for row in wider.rows}
        row_of = {row.occurrence_id: number for number, row in enumerate(wider.rows)}
        return Wider(np.array([row_of.get(row.occurrence_id, -1) for row in rows]), wider.vectors)

    seeds = [Longest(mining.size, family.members, family.template) for family in families]
    longest = grow(seeds, places, windows, mining.measure, share)
    ids, grown = [row.occurrence_id for row in rows], zip(families, longest, strict=True)
    store_patterns(connection, mining.mining_id, list(_patterns(mining, ids, by_occurrence, grown, texts)))
    return [[rows[member].book_id for member in family.members] for family in families], closeness


def _background(connection: Connection, mining: MiningJob, places: Sequence[Place]) -> Background:
    reach = LONGEST_LINK + 1
    near = {
        word.lemma for each in places for word in each.words[max(each.start - reach, 0) : each.stop + reach]
    }
    frequencies = connection.execute(SQL["frequencies"], {"lemmas": list(near), "book_ids": mining.book_ids})
    words = scalar(connection, SQL["words"], book_ids=mining.book_ids)
    return Background(dict(frequencies.fetchall()), len(places) / (words or 1))


def _similar_pairs(connection: Connection, mining: MiningJob, items: Items) -> tuple[Pairs, float | None]:
    """The pairs at the mining's threshold, and that threshold as a closeness."""
    closeness = mining.closeness
    if mining.asked_share is not None:
        count = len(items.rows)
        kept = max(1, round(mining.asked_share * count * (count - 1) / 2))
        check_pair_count(kept)
        best = closest_pairs(items.vectors, mining.measure, kept).closeness
        closeness = float(best[-1]) if len(best) else None
    if closeness is None or closeness < mining.floor_closeness:
        pairs = closest_pairs(
            items.vectors, mining.measure, MOST_PAIRS + 1, np.inf if closeness is None else closeness
        )
        check_pair_count(len(pairs.first))
        return pairs, closeness
    item_ids = [row.item_id for row in items.rows]
    stored = read_pairs(connection, mining.graph_id, mining.floor_closeness, item_ids).pairs
    return stored.select(stored.closeness >= closeness), closeness


def _patterns(
    mining: MiningJob,
    occurrence_ids: Sequence[int],
    places: dict[int, Place],
    families: Iterable[tuple[Family, Longest]],
    texts: dict[int, dict[int, str]],
) -> Iterator[Pattern]:
    """`texts` has the window of each size around each occurrence."""
    count = cache(Occurrences(list(places.values())).count)

    def summary(found: Family | Longest, size: int) -> Summary:
        return Summary(found.template.text, texts[size][occurrence_ids[found.members[0]]], len(found.members))

    for family, grown in families:
        template, ids = family.template, [occurrence_ids[item] for item in family.members]
        wordings = (places[id_].text(*template.spans(places[id_])[0]) for id_ in ids)
        reaches = np.isin(family.members, grown.members).tolist()
        yield Pattern(
            list(map(Member, ids, family.similarities.tolist(), reaches, wordings)),
            summary(family, mining.size),
            grown.size,
            summary(grown, grown.size),
            family.cohesion,
            family.interest,
            template.query(mining.topic),
            count(template),
        )
