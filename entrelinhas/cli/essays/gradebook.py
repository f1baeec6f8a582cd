"""Commands that show grades."""

from pathlib import Path
from typing import Annotated

import typer

from entrelinhas.cli.commands import Limit, Workspace, app, command, export
from entrelinhas.cli.essays.options import (
    EssayId,
    InLanguage,
    OnlyAssignment,
    OnlyClass,
    OnlyCollection,
    OnlySchool,
    OnlyStudent,
    Student,
)
from entrelinhas.queries.rows import Rows


@command(app.command(), preview=True)
def scores(
    workspace: Workspace,
    assignment: OnlyAssignment = None,
    class_name: OnlyClass = None,
    school: OnlySchool = None,
    student: OnlyStudent = None,
    collection: OnlyCollection = None,
    review: Annotated[
        bool, typer.Option("--review", help="Only essays that a teacher should look at.")
    ] = False,
    limit: Limit = None,
) -> Rows:
    """Show each essay's scores."""
    return workspace.scores(collection, limit, review, assignment, class_name, school, student)


@command(app.command())
def explain(
    workspace: Workspace,
    essay_id: EssayId,
    language: InLanguage = "pt",
    technical: Annotated[bool, typer.Option("--technical", help="Add the measurements.")] = False,
) -> Rows:
    """Show the reasons for one essay's grade, and its errors."""
    return workspace.explain(essay_id, language, technical)


@command(app.command(), preview=True)
def gradebook(
    workspace: Workspace,
    class_name: OnlyClass = None,
    assignment: OnlyAssignment = None,
    school: OnlySchool = None,
    missing: Annotated[bool, typer.Option("--missing", help="Only who has not handed in.")] = False,
    limit: Limit = None,
) -> Rows:
    """Show each student's grade in each assignment, and who has not handed in."""
    return workspace.gradebook(class_name, assignment, school, missing, limit)


@command(app.command())
def progress(
    workspace: Workspace,
    student: Student,
    errors: Annotated[bool, typer.Option("--errors", help="Count each kind of error instead.")] = False,
) -> Rows:
    """Show one student's grades and errors, essay by essay."""
    return workspace.progress(student, errors)


@command(export.command("gradebook"))
def export_gradebook(
    workspace: Workspace,
    output: Annotated[Path, typer.Option("--output", "-o", help="A file ending in .xlsx or .csv.")],
    class_name: OnlyClass = None,
    assignment: OnlyAssignment = None,
    school: OnlySchool = None,
    language: InLanguage = "pt",
) -> Rows:
    """Write the gradebook: a row for each student, and a column for each assignment."""
    return workspace.export_gradebook(output, class_name, assignment, school, language)
