"""Parts for the scholar's pages."""

from entrelinhas.queries.books import chapters, topics
from entrelinhas.queries.books import library as books
from entrelinhas.queries.books.pages import progress, study
from entrelinhas.queries.rows import Rows
from entrelinhas.workspace.books import jobs, readiness, sides
from entrelinhas.workspace.books.library import removal
from entrelinhas.workspace.books.pages import library, typed_words
from entrelinhas.workspace.books.patterns import figures, labels
from entrelinhas.workspace.books.topics import names, terms
from entrelinhas.workspace.commands.base import Commands, lookup, method


class BooksParts(Commands[Rows]):
    revision = lookup(progress.revision)
    stage_errors = lookup(progress.errors)
    facets = lookup(books.facets)
    upload_books = method(library.upload_books)
    book_doubts = method(library.book_doubts)
    has_corrected_chapters = lookup(chapters.is_corrected)
    analyses_citing = method(removal.analyses_citing)
    topic_names = lookup(topics.topic_ids)
    topics_and_groups = lookup(topics.all_groups)
    group_names = lookup(topics.group_names)
    absent_words = method(terms.absent_words)
    topic_terms = lookup(study.terms)
    find_topic = method(names.find_topic)
    finish_topic = method(readiness.finish_topic)
    add_typed_words = method(typed_words.add_typed_words)
    tallies = lookup(study.tallies)
    topic_passages = lookup(study.passages)
    occurrence_place = lookup(study.place)
    thresholds = lookup(study.thresholds)
    complete_mining = method(readiness.complete_mining)
    find_pattern = method(jobs.find_pattern)
    family_holding = lookup(study.family_holding)
    family = lookup(study.family)
    forget_name = method(labels.forget_name)
    corpus_figures = method(figures.corpus_figures)
    pattern_figures = method(figures.pattern_figures)
    chosen_sides = method(sides.chosen_sides)
    word_pairs = method(figures.word_pairs)
    item_map = method(figures.item_map)
    map_values = method(figures.map_values)
