"""Close reading of words in their passages."""

from entrelinhas.workspace.books import (
    close_reading,
)
from entrelinhas.workspace.books import search as searches
from entrelinhas.workspace.commands.base import Commands, T, command


class Reading(Commands[T]):
    search = command(searches.search)
    keywords = command(searches.keywords)
    concordance = command(close_reading.concordance)
    collocates = command(close_reading.collocates)
