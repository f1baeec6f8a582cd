"""The library and its reports."""

from entrelinhas.workspace.books import (
    library,
    projector,
    statistics,
)
from entrelinhas.workspace.books import reports as book_reports
from entrelinhas.workspace.commands.base import Commands, T, change, command
from entrelinhas.workspace.study import chapters


class Books(Commands[T]):
    ingest_books = command(library.ingest_books)
    books_list = command(library.books_list)
    books_edit = change(library.books_edit)
    books_chapters = command(chapters.books_chapters)
    books_chapter = change(chapters.books_chapter)
    books_chapters_reset = change(chapters.books_chapters_reset)
    statistics_books = command(statistics.statistics_books)
    statistics_sentences = command(statistics.statistics_sentences)
    statistics_pairs = command(statistics.statistics_pairs)
    statistics_groups = command(statistics.statistics_groups)
    report_patterns = command(book_reports.report_patterns)
    report_corpus = command(book_reports.report_corpus)
    export_projector = command(projector.export_projector)
