"""Parts for the scholar's pages."""

from entrelinhas.queries import workbench
from entrelinhas.queries.books import library as books
from entrelinhas.queries.books.topics import topic_ids
from entrelinhas.queries.rows import Rows
from entrelinhas.queries.study import chapters, progress
from entrelinhas.queries.study import topics as topic_queries
from entrelinhas.workspace.books import jobs, labels, removal, topics
from entrelinhas.workspace.books import reports as book_reports
from entrelinhas.workspace.commands.base import Commands, lookup, method
from entrelinhas.workspace.study import library, readiness, words


class BooksParts(Commands[Rows]):
    revision = lookup(progress.revision)
    stage_errors = lookup(progress.errors)
    facets = lookup(books.facets)
    upload_books = method(library.upload_books)
    book_doubts = method(library.book_doubts)
    has_corrected_chapters = lookup(chapters.is_corrected)
    analyses_citing = method(removal.analyses_citing)
    topic_names = lookup(topic_ids)
    topic_terms = lookup(topic_queries.terms)
    find_topic = method(topics.find_topic)
    finish_topic = method(readiness.finish_topic)
    add_typed_words = method(words.add_typed_words)
    queued_suggestions = method(words.queued_suggestions)
    tallies = lookup(topic_queries.tallies)
    topic_passages = lookup(topic_queries.passages)
    occurrence_place = lookup(topic_queries.place)
    thresholds = lookup(topic_queries.thresholds)
    complete_mining = method(readiness.complete_mining)
    find_pattern = method(jobs.find_pattern)
    family_holding = lookup(topic_queries.family_holding)
    family = lookup(workbench.family)
    forget_name = method(labels.forget_name)
    corpus_figures = method(book_reports.corpus_figures)
    pattern_figures = method(book_reports.pattern_figures)
    chosen_sides = method(book_reports.chosen_sides)
    word_pairs = method(book_reports.word_pairs)
    item_map = method(book_reports.item_map)
    map_values = method(book_reports.map_values)
