"""Searching the books, and reading words in their passages."""

from entrelinhas.workspace.books.reading import concordance as contexts
from entrelinhas.workspace.books.reading import keywords as phrases
from entrelinhas.workspace.books.reading import search as queries
from entrelinhas.workspace.books.reading import word_vectors
from entrelinhas.workspace.commands.base import Commands, T, command


class Reading(Commands[T]):
    search = command(queries.search)
    keywords = command(phrases.keywords)
    concordance = command(contexts.concordance)
    collocates = command(contexts.collocates)
    compare = command(word_vectors.compare)
    around = command(word_vectors.around)
