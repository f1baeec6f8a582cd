"""Close reading of words in their passages."""

from entrelinhas.workspace.books import (
    close_reading,
)
from entrelinhas.workspace.commands.base import Commands, T, command


class Reading(Commands[T]):
    concordance = command(close_reading.concordance)
    collocates = command(close_reading.collocates)
