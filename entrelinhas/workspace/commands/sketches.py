"""What words keep company with."""

from entrelinhas.workspace.books import (
    close_reading,
)
from entrelinhas.workspace.commands.base import Commands, T, command
from entrelinhas.workspace.sketches import sketching


class Sketches(Commands[T]):
    sketch = command(sketching.sketch)
    compare = command(close_reading.compare)
    around = command(close_reading.around)
