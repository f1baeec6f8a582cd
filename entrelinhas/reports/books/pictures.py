"""What goes into the pictures that `reading/pictures.html` draws."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from entrelinhas.queries.books.pages.hits import Hit, Piece
from entrelinhas.queries.books.sketches import Filler
from entrelinhas.reports.books.wording import Wording

SLICES = 150
# The log-likelihood that chance exceeds once in twenty times.
SIGNIFICANT = 3.84


class Count(NamedTuple):
    number: int
    link: str | None = None
    """To its passages."""


class Bar(NamedTuple):
    label: str
    lengths: tuple[float, ...]
    """Two are drawn back to back."""
    counts: tuple[Count, ...]
    measure: float | None = None
    tip: str = ""
    is_faint: bool = False


class Panel(NamedTuple):
    title: str
    bars: list[Bar]
    side: int = 0


class Frequency(NamedTuple):
    value: str | None
    hits: int
    rate: float
    """Per 10,000 words of a facet's piece, or else a percentage of all the hits."""
    words: int | None = None


class Tick(NamedTuple):
    along: float
    hits: int
    first: Hit


class Strip(NamedTuple):
    title: str
    hits: int
    rate: float
    ticks: list[Tick]


def frequencies(hits: Sequence[Hit], pieces: Iterable[Piece] | None) -> list[Frequency]:
    """The commonest first, or with `pieces` all of those in their order."""
    counts = Counter(hit.value for hit in hits)
    if pieces is None:
        ranked = sorted(counts.items(), key=lambda pair: (-pair[1], pair[0] or ""))
        return [Frequency(value, count, 100 * count / len(hits)) for value, count in ranked]
    words = Counter[str]()
    for piece in pieces:
        words[piece.value] += piece.words
    return [
        Frequency(value, counts[value], 1e4 * counts[value] / size, size) for value, size in words.items()
    ]


def strips(hits: Iterable[Hit], books: Iterable[Piece]) -> list[Strip]:
    slices: dict[int, dict[int, list[Hit]]] = defaultdict(lambda: defaultdict(list))
    for hit in hits:
        slices[hit.book_id][int(hit.along * SLICES)].append(hit)
    made = []
    for book in books:
        ticks = [Tick(at / SLICES, len(own), own[0]) for at, own in slices[book.book_id].items()]
        count = sum(tick.hits for tick in ticks)
        made.append(Strip(book.value, count, 1e4 * count / book.words, ticks))
    return made


def sketch_panels(
    rows: Iterable[Filler],
    node: str,
    uses: Sequence[int],
    wording: Wording,
    link: Callable[[int, str, str], str | None] = lambda side, relation, filler: None,
) -> list[Panel]:
    """`uses` has one number for a sketch, and two for a contrast."""

    def bar(row: Filler) -> Bar:
        numbers = (row.count, row.other_count) if len(uses) == 2 else (row.count,)
        counts = tuple(
            Count(number, link(side, row.relation, row.filler) if number else None)
            for side, number in enumerate(numbers)
        )
        tip = f"{', '.join(row.lemmas)}: “{row.example.strip()}” ({row.book})"
        if len(uses) == 1:
            return Bar(row.filler, numbers, counts, row.log_dice, tip)
        shares = tuple(number / max(total, 1) for number, total in zip(numbers, uses, strict=True))
        return Bar(row.filler, shares, counts, None, tip, row.log_likelihood < SIGNIFICANT)

    def from_a_to_b(row: Filler) -> float:
        return row.log_likelihood * (-1 if row.typical_of == "A" else 1)

    return [
        Panel(
            wording.relation(relation, node),
            list(map(bar, sorted(own, key=from_a_to_b) if uses[1:] else own)),
        )
        for relation, own in groupby(rows, attrgetter("relation"))
    ]
