"""The library."""

from entrelinhas.workspace.books.library import catalogue, chapters, statistics
from entrelinhas.workspace.commands.base import Commands, T, change, command


class Books(Commands[T]):
    ingest_books = command(catalogue.ingest_books)
    books_list = command(catalogue.books_list)
    books_edit = change(catalogue.books_edit)
    books_chapters = command(chapters.books_chapters)
    books_chapter = change(chapters.books_chapter)
    books_chapters_reset = change(chapters.books_chapters_reset)
    statistics_books = command(statistics.statistics_books)
    statistics_sentences = command(statistics.statistics_sentences)
    statistics_pairs = command(statistics.statistics_pairs)
    statistics_groups = command(statistics.statistics_groups)
