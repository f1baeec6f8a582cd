"""Parts for an essay's page."""

from entrelinhas.queries import essays, marks, workbench
from entrelinhas.queries.rows import Rows
from entrelinhas.workspace.commands.base import Commands, lookup


class GradingParts(Commands[Rows]):
    essay = lookup(workbench.essay)
    scored_essay = lookup(essays.essay)
    dismissed_marks = lookup(marks.dismissed)
    is_ruled_off_topic = lookup(workbench.is_ruled_off_topic)
