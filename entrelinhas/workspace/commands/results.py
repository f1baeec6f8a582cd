"""The essays' results, as rows and reports."""

from entrelinhas.workspace.commands.base import Commands, T, command
from entrelinhas.workspace.essays import evaluation
from entrelinhas.workspace.essays import reports as essay_reports
from entrelinhas.workspace.gradebook import grades


class Results(Commands[T]):
    scores = command(grades.scores)
    gradebook = command(grades.gradebook)
    progress = command(grades.progress)
    export_gradebook = command(grades.export_gradebook)
    evaluate = command(evaluation.evaluate)
    report_essays = command(essay_reports.report_essays)
    report_model = command(essay_reports.report_model)
