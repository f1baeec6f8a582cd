"""Parts for the lists and reports of essays."""

from entrelinhas.queries import workbench
from entrelinhas.queries.gradebook import options
from entrelinhas.queries.rows import Rows
from entrelinhas.workspace.commands.base import Commands, lookup, method
from entrelinhas.workspace.essays import reports as essay_reports


class ResultsParts(Commands[Rows]):
    filter_options = lookup(options.filter_options)
    essay_list = lookup(workbench.essay_list)
    essay_figures = method(essay_reports.essay_figures)
    model_figures = method(essay_reports.model_figures)
