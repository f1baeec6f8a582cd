"""The figures on a topic's patterns and on the corpus, which the reports and the pages share."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from entrelinhas.queries.books.patterns import Mining, Pattern
from entrelinhas.workspace.arguments import listed
from entrelinhas.workspace.books.reading.word_vectors import with_word_vectors
from entrelinhas.workspace.books.sides import NO_SIDES
from entrelinhas.workspace.books.subcorpora import Conditions, subcorpus
from entrelinhas.workspace.books.topics.names import find_topic
from entrelinhas.workspace.reporting import open_figures
from entrelinhas.workspace.session import Session

if TYPE_CHECKING:
    from entrelinhas.queries.figures import Figures
    from entrelinhas.reports.books.maps import Map

LEADING_FAMILIES, MOST_DIFFERENT = 12, 15


@contextmanager
def corpus_figures(session: Session, topic: str | None, where: Conditions) -> Iterator["Figures"]:
    chosen = {"topic": topic and find_topic(session, topic), "book_ids": subcorpus(session, where)}
    session.catch_up("tag", "narrate", "count", "phrases")
    with open_figures(session, "corpus", **chosen) as figures:
        yield figures


@contextmanager
def pattern_figures(session: Session, /, mining: Mining | Pattern, **parameters: Any) -> Iterator["Figures"]:
    defaults: dict[str, Any] = {
        "pattern_id": None,
        "hidden": False,
        "quotes": None,
        "leading": LEADING_FAMILIES,
        "most_different": MOST_DIFFERENT,
        **NO_SIDES,
    }
    mined = {"mining_id": mining.mining_id, "topic": mining.topic}
    with open_figures(session, "patterns", **defaults | mined | parameters) as figures:
        yield figures


def word_pairs(
    session: Session, mining: Mining | Pattern, pattern_id: int | None = None
) -> dict[str, list[int]]:
    """Chooses the occurrences to compare word by word, and has their sentences embedded."""
    with pattern_figures(session, mining, pattern_id=pattern_id) as figures:
        pairs = figures["pairs_to_compare"]
    with_word_vectors(
        session, [each[name] for each in pairs for name in ("sentence_id", "other_sentence_id")]
    )
    return {
        "compared": [each["occurrence_id"] for each in pairs],
        "compared_with": [each["other_occurrence_id"] for each in pairs],
    }


def item_map(session: Session, figures: "Figures") -> "Map":
    from entrelinhas.reports.books.maps import Map

    return Map(figures, session.settings.home / "maps")


def map_values(
    session: Session, figures: "Figures", axis: Conditions, methods: Iterable[str]
) -> dict[str, Any]:
    drawn = item_map(session, figures)
    wanted = [(method, size) for method in dict.fromkeys(["pca", *methods]) for size in (2, 3)]
    data = drawn.data(listed(axis), wanted) if drawn else None
    for word in data["unknown"] if data else ():
        session.say("No point of the map has the word %r, so it is no end of an axis.", word)
    return {"map": data}
