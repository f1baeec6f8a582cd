"""The reports on a topic's patterns and on the corpus."""

from collections.abc import Iterable
from typing import Any, Unpack

from entrelinhas.errors import UsageError
from entrelinhas.queries.books import close_reading
from entrelinhas.queries.books.patterns import Mining
from entrelinhas.queries.rows import Rows
from entrelinhas.reports import Language
from entrelinhas.workspace.arguments import File, listed
from entrelinhas.workspace.books.method import Method, MethodOptions
from entrelinhas.workspace.books.pages.sketches import drawn_sketches
from entrelinhas.workspace.books.patterns.figures import (
    corpus_figures,
    map_values,
    pattern_figures,
    word_pairs,
)
from entrelinhas.workspace.books.readiness import complete_mining
from entrelinhas.workspace.books.reading.word_vectors import with_word_vectors
from entrelinhas.workspace.books.sides import chosen_sides
from entrelinhas.workspace.books.subcorpora import Conditions
from entrelinhas.workspace.books.topics.names import find_topic
from entrelinhas.workspace.reporting import report_path, write_report
from entrelinhas.workspace.session import Session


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


def _word_charts(session: Session, mining: Mining, occurrence_ids: list[int]) -> dict[str, Any]:
    """The occurrences' sentences are embedded already."""
    from entrelinhas.queries.books.projector import labelled_words
    from entrelinhas.reports.books.word_charts import rings, word_map

    connection = session.connection
    sample = with_word_vectors(session, close_reading.sample_sentences(connection, mining.mining_id))
    vectors, words = labelled_words(connection, sample, mining.topic)
    return {
        "rings": [rings(close_reading.around_target(connection, id_).records()) for id_ in occurrence_ids],
        "word_map": word_map(vectors, words.records()) if sample else None,
    }
