"""The essays' results, as rows and reports."""

from entrelinhas.workspace.commands.base import Commands, T, command
from entrelinhas.workspace.essays import evaluation, results
from entrelinhas.workspace.essays import reports as essay_reports


class Results(Commands[T]):
    scores = command(results.scores)
    evaluate = command(evaluation.evaluate)
    report_essays = command(essay_reports.report_essays)
    report_model = command(essay_reports.report_model)
