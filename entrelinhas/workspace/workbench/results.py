"""Parts for the gradebook, and for the lists and reports of essays."""

from entrelinhas.queries.essays import listing
from entrelinhas.queries.gradebook import entries as entry_queries
from entrelinhas.queries.gradebook import options, progress
from entrelinhas.queries.rows import Rows
from entrelinhas.workspace.commands.base import Commands, lookup, method
from entrelinhas.workspace.essays import reports as essay_reports
from entrelinhas.workspace.gradebook import grades, sheets


class ResultsParts(Commands[Rows]):
    filter_options = lookup(options.filter_options)
    scope = lookup(options.scope)
    essay_list = lookup(listing.essay_list)
    entries = lookup(entry_queries.entries)
    has_more_entries = lookup(entry_queries.has_more)
    count_unnamed = lookup(entry_queries.count_unnamed)
    student_progress = lookup(progress.progress)
    gradebook_spreadsheet = method(grades.gradebook_spreadsheet)
    essay_sheets = method(sheets.essay_sheets)
    essay_figures = method(essay_reports.essay_figures)
    model_figures = method(essay_reports.model_figures)
