"""Commands for people's grades."""

from typing import Annotated

import typer

from entrelinhas.cli.commands import Limit, Workspace, app, command
from entrelinhas.cli.essays.options import (
    Assignment,
    EssayId,
    OnlyAssignment,
    OnlyClass,
    OnlyCollection,
    OnlyGrader,
    OnlySchool,
)
from entrelinhas.queries.rows import Rows
from entrelinhas.reports.grading.verdicts import GROUNDS


@command(app.command())
def mark(
    workspace: Workspace,
    essay_id: EssayId,
    grader: Annotated[str, typer.Option(help="Who gave the grade.")],
    grades: Annotated[
        list[int] | None,
        typer.Argument(help="Competences I to V, or the total alone. An annulment needs none."),
    ] = None,
    off_topic: Annotated[bool, typer.Option("--off-topic", help="Annul it as off topic.")] = False,
    verdict: Annotated[
        str | None,
        typer.Option(help=f"tangent, which caps II, III and V at 40; or annul it as: {', '.join(GROUNDS)}."),
    ] = None,
) -> Rows:
    """Enter a person's grade, which becomes the final one."""
    return workspace.mark(essay_id, grades, grader, off_topic, verdict)


@command(app.command(), preview=True)
def queue(
    workspace: Workspace,
    assignment: OnlyAssignment = None,
    class_name: OnlyClass = None,
    school: OnlySchool = None,
    grader: Annotated[
        str | None, typer.Option(help="In double grading, leave out those that this person graded.")
    ] = None,
    limit: Limit = None,
) -> Rows:
    """List the essays that wait for a person's grade or review."""
    return workspace.queue(assignment, class_name, school, grader, limit)


@command(app.command())
def double_grade(
    workspace: Workspace,
    assignment: Assignment,
    off: Annotated[
        bool, typer.Option("--off", help="Go back to counting each essay's latest grade.")
    ] = False,
) -> Rows:
    """Have two people grade each essay of an assignment, and show what each awaits."""
    return workspace.double_grade(assignment, off)


@command(app.command(), preview=True)
def disagreements(workspace: Workspace, collection: OnlyCollection = None, limit: Limit = None) -> Rows:
    """List the pairs of grades that disagree by INEP's rule."""
    return workspace.disagreements(collection, limit)


@command(app.command())
def calibrate(
    workspace: Workspace,
    collection: OnlyCollection = None,
    grader: OnlyGrader = None,
    reset: Annotated[bool, typer.Option("--reset", help="Go back to the model's own scale.")] = False,
    undo: Annotated[bool, typer.Option("--undo", help="Go back to the scale before the last fit.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only measure what it would do.")] = False,
) -> Rows:
    """Fit the grades to the severity of some thirty human ones."""
    return workspace.calibrate(collection, grader, reset, undo, dry_run)
