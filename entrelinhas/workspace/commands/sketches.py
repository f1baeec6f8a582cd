"""What words keep company with."""

from entrelinhas.workspace.books import (
    close_reading,
)
from entrelinhas.workspace.commands.base import Commands, T, command


class Sketches(Commands[T]):
    compare = command(close_reading.compare)
    around = command(close_reading.around)
