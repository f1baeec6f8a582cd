"""The reports on a topic's patterns and on the corpus."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Unpack

from entrelinhas.errors import UsageError
from entrelinhas.queries.books import close_reading
from entrelinhas.queries.books import library as books
from entrelinhas.queries.books.patterns import Mining, Pattern
from entrelinhas.queries.rows import Rows
from entrelinhas.reports import Language
from entrelinhas.workspace.arguments import File, listed
from entrelinhas.workspace.books.close_reading import with_word_vectors
from entrelinhas.workspace.books.distribution import find_sides
from entrelinhas.workspace.books.method import Method, MethodOptions
from entrelinhas.workspace.books.subcorpora import Conditions, choose, subcorpus
from entrelinhas.workspace.books.topics import find_topic
from entrelinhas.workspace.reading.sketching import drawn_sketches
from entrelinhas.workspace.reporting import open_figures, report_path, write_report
from entrelinhas.workspace.session import Session
from entrelinhas.workspace.study.readiness import complete_mining

if TYPE_CHECKING:
    from entrelinhas.queries.figures import Figures
    from entrelinhas.reports.maps import Map

NO_SIDES: dict[str, Any] = {
    "focus": [],
    "reference": [],
    "focus_scope": None,
    "reference_scope": None,
    "focus_named": [],
    "reference_named": [],
}


def report_patterns(
    session: Session,
    output: File,
    topic: str | None = None,
    *,
    focus: Conditions = None,
    reference: Conditions = None,
    axis: str | Iterable[str] | None = None,
    projections: str | Iterable[str] | None = None,
    language: Language = "pt",
    **options: Unpack[MethodOptions],
) -> Rows:
    """Write the report on a topic. The map has every projection, unless `projections` names some."""
    from entrelinhas.analysis.patterns.projection import METHODS

    method, output = Method(**options), report_path(output)
    if not set(listed(projections)) <= set(METHODS):
        raise UsageError(f"--projection must be one of: {', '.join(METHODS)}.")
    topic = find_topic(session, topic)
    sides = chosen_sides(session, method, focus, reference)
    mining = complete_mining(session, topic, method)
    pairs = word_pairs(session, mining)
    of_words = _word_charts(session, mining, pairs["compared"])
    sketches = drawn_sketches(session, topic, method.where, language)
    with pattern_figures(session, mining, **sides, **pairs) as figures:
        return write_report(
            session,
            output,
            "patterns",
            language,
            figures=figures,
            sketches=sketches,
            **of_words,
            **map_values(session, figures, axis, listed(projections) or METHODS),
        )


def report_corpus(
    session: Session,
    output: File,
    topic: str | None = None,
    where: Conditions = None,
    language: Language = "pt",
) -> Rows:
    """Write the books' sizes, sentence lengths and parts of speech, and how similarity is spread."""
    with corpus_figures(session, topic, where) as figures:
        return write_report(session, output, "corpus", language, figures=figures)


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


def _word_charts(session: Session, mining: Mining, occurrence_ids: list[int]) -> dict[str, Any]:
    """The occurrences' sentences are embedded already."""
    from entrelinhas.queries.books.projector import labelled_words
    from entrelinhas.reports.word_charts import rings, word_map

    connection = session.connection
    sample = with_word_vectors(session, close_reading.sample_sentences(connection, mining.mining_id))
    vectors, words = labelled_words(connection, sample, mining.topic)
    return {
        "rings": [rings(close_reading.around_target(connection, id_).records()) for id_ in occurrence_ids],
        "word_map": word_map(vectors, words.records()) if sample else None,
    }


def default_focus(session: Session, method: Method) -> list[str]:
    """The commonest movement, or else author or book, that divides the corpus; none for one book."""
    corpus = choose(session, method.where).book_ids
    rows = [row for row in books.facets(session.connection) if not corpus or row.book_id in corpus]
    for facet in ("movement", "author", "book"):
        counts = Counter(sorted(row.value for row in rows if row.facet == facet))
        if len(counts) > 1:
            return [f"{facet}={max(counts, key=lambda value: (value != 'unknown', counts[value]))}"]
    return []


def chosen_sides(
    session: Session, method: Method, focus: Conditions, reference: Conditions
) -> dict[str, Any]:
    focus = listed(focus) or default_focus(session, method)
    named = {"focus_named": focus, "reference_named": listed(reference)}
    return find_sides(session, method, focus, reference) | named if focus else NO_SIDES


def item_map(session: Session, figures: "Figures") -> "Map":
    from entrelinhas.reports.maps import Map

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
