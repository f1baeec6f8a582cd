"""The tables that a saved analysis's document shows. Its JSON has every row."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from operator import itemgetter
from typing import Any, NamedTuple

from entrelinhas.reports.books.wording import Wording
from entrelinhas.reports.charts import Records
from entrelinhas.reports.rendering import environment
from entrelinhas.translation import Message, translate

MOST_FILLERS = 10
MOST_FAMILIES = 20
FACETS = {
    "book": Message("Distribution by book"),
    "author": Message("Distribution by author"),
    "movement": Message("Distribution by movement"),
    "decade": Message("Distribution by decade"),
    "speech": Message("Distribution in narration and speech"),
}
VALUES = {
    "narration": Message("in narration"),
    "speech": Message("in speech"),
    "unknown": Message("not known"),
}
RELATIONS = {
    "does": Message("what it does"),
    "undergoes": Message("what is done to it"),
    "described_as": Message("how it is described"),
    "owns": Message("what it owns"),
    "owned_by": Message("who owns it"),
}


class Table(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]


def tables(analysis: dict[str, Any], language: str) -> Iterator[Table]:
    number = environment(language).filters["number"]
    for title, header, rows in (
        _sketches(analysis["sketches"], number),
        *_distribution(analysis["distribution"], number),
        _keyness(analysis["keyness"], _sides(analysis["method"], language), number),
    ):
        if rows:
            header, *rows = ([translate(cell, language) for cell in row] for row in (header, *rows))
            yield Table(translate(title, language), header, rows)


def _sketches(fillers: Records, number: Any) -> Table:
    rows = []
    for (group, relation), own in groupby(fillers, itemgetter("word_group", "relation")):
        best = islice((row for row in own if row["count"] > 1), MOST_FILLERS)
        shown = ", ".join(f"{row['filler']} ({row['count']}; {number(row['log_dice'], 1)})" for row in best)
        if shown and relation in RELATIONS:
            rows.append((group, RELATIONS[relation], shown))
    header = (Message("Target words"), Message("Grammatical relation"), Message("Words (count; logDice)"))
    return Table(Message("Sketches of the groups"), header, rows)


def _distribution(counts: Records, number: Any) -> Iterator[Table]:
    """A row for each value and a column for each word group, where the facet has more than one value."""
    for facet, own in groupby((row for row in counts if row["rank"] is None), itemgetter("facet")):
        cells = {(row["value"], row["feature"]): row for row in own}
        values, groups = (list(dict.fromkeys(side)) for side in zip(*cells, strict=True))
        rows = [
            [VALUES.get(value, value) if facet != "book" else value]
            + [
                f"{cells[value, group]['count']} ({number(cells[value, group]['per_10k'], 1)})"
                for group in groups
            ]
            for value in values
        ]
        if len(rows) > 1 or facet == "book":
            yield Table(FACETS[facet], [Message("Uses (per 10,000 words)"), *groups], rows)


def _sides(method: dict[str, Any], language: str) -> tuple[str, str]:
    focus, reference = (Wording(language).stated(method.get(side) or ()) for side in ("focus", "reference"))
    return f"A ({focus})", f"B ({reference or translate(Message('the rest'), language)})"


def _keyness(keys: Records, sides: tuple[str, str], number: Any) -> Table:
    families = [row for row in keys if row["rank"]][:MOST_FAMILIES]
    rows = [
        [
            f"{row['rank']}. {row['feature']}" if row["rank"] else row["feature"],
            number(row["focus_count"]),
            number(row["reference_count"]),
            number(row["log_likelihood"], 1),
            number(row["log_ratio"], 2),
            " … ".join(
                number(row[end], 2) for end in ("log_ratio_low", "log_ratio_high") if row[end] is not None
            ),
        ]
        for row in (*(row for row in keys if not row["rank"]), *families)
    ]
    header = ("", *sides, Message("Log-likelihood"), Message("Log ratio"), Message("95% interval"))
    return Table(Message("Keyness of the groups and of the families that differ most"), header, rows)
