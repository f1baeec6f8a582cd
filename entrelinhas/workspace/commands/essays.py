"""Loading essays and looking after them."""

from entrelinhas.workspace.commands.base import Commands, T, command
from entrelinhas.workspace.essays import loading


class Essays(Commands[T]):
    ingest_essays = command(loading.ingest_essays)
    grade = command(loading.grade)
