"""Parts for the scholar's pages."""

from entrelinhas.queries import books, workbench
from entrelinhas.queries.rows import Rows
from entrelinhas.workspace.books import jobs, topics
from entrelinhas.workspace.books import reports as book_reports
from entrelinhas.workspace.commands.base import Commands, lookup, method


class BooksParts(Commands[Rows]):
    facets = lookup(books.facets)
    find_topic = method(topics.find_topic)
    find_pattern = method(jobs.find_pattern)
    ready_mining = method(jobs.ready_mining)
    default_graphs = lookup(workbench.default_graphs)
    family = lookup(workbench.family)
    passage = lookup(workbench.passage)
    corpus_figures = method(book_reports.corpus_figures)
    pattern_figures = method(book_reports.pattern_figures)
    chosen_sides = method(book_reports.chosen_sides)
    word_pairs = method(book_reports.word_pairs)
    item_map = method(book_reports.item_map)
    map_values = method(book_reports.map_values)
