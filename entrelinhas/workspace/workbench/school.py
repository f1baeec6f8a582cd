"""Parts for loading essays."""

from entrelinhas.queries import essays, workbench
from entrelinhas.queries.rows import Rows
from entrelinhas.workspace.commands.base import Commands, lookup, method
from entrelinhas.workspace.essays import loading


class SchoolParts(Commands[Rows]):
    load_essays = method(loading.load_essays)
    classes = lookup(essays.classes)
    recent_prompts = lookup(workbench.recent_prompts)
