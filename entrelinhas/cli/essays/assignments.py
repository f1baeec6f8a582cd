"""Commands for assignments, and for correcting the essays that answer them."""

from pathlib import Path
from typing import Annotated

import typer

from entrelinhas.cli.commands import Workspace, app, command, group
from entrelinhas.cli.essays.options import CLASS_HELP, Assignment, EssayId, Into, OnlyClass
from entrelinhas.queries.rows import Rows

assignments = group("Give themes to classes, and correct them.")
essays = group("Correct essays.")
uploads = group("See what was loaded, and when.")
for _name, _group in (("assignments", assignments), ("essays", essays), ("uploads", uploads)):
    app.add_typer(_group, name=_name)

Classes = Annotated[list[str] | None, typer.Option("--class", help=f"{CLASS_HELP} Repeatable.")]
Day = Annotated[str | None, typer.Option("--date", help="As 2026-03-15 or 15/03/2026.")]
Texts = Annotated[Path | None, typer.Option(help="A text file with the supporting texts.")]


def _text_in(path: Path | None) -> str | None:
    from entrelinhas.ingest.file import MEGABYTE
    from entrelinhas.ingest.finding import one_file

    return one_file(path).read_text(MEGABYTE) if path else None


@command(assignments.command("list"))
def list_assignments(workspace: Workspace, class_name: OnlyClass = None) -> Rows:
    """List the assignments."""
    return workspace.assignments_list(class_name)


@command(assignments.command())
def add(
    workspace: Workspace,
    theme: Annotated[str, typer.Argument(help="As it is set to the classes.")],
    classes: Classes = None,
    day: Day = None,
    texts: Texts = None,
) -> Rows:
    """Give a theme to classes, by default today."""
    return workspace.assignments_add(theme, classes, day, _text_in(texts) or "")


@command(assignments.command("edit"))
def edit_assignment(
    workspace: Workspace,
    assignment: Assignment,
    theme: Annotated[str | None, typer.Option(help="The corrected theme.")] = None,
    classes: Classes = None,
    day: Day = None,
    texts: Texts = None,
) -> Rows:
    """Change an assignment. With another theme or other texts, its essays are graded again."""
    return workspace.assignments_edit(assignment, theme, classes or None, day, _text_in(texts))


@command(assignments.command())
def merge(workspace: Workspace, assignment: Assignment, into: Into) -> Rows:
    """Move an assignment's essays and classes into another."""
    return workspace.assignments_merge(assignment, into)


@command(essays.command("edit"))
def edit_essay(
    workspace: Workspace,
    essay_id: EssayId,
    student: Annotated[
        str | None, typer.Option(help='A name, e-mail, number or id=7; "" for nobody.')
    ] = None,
    new_student: Annotated[
        str | None, typer.Option(help="The name of a student who is not here yet.")
    ] = None,
    class_name: Annotated[str | None, typer.Option("--class", help=f'{CLASS_HELP} "" for none.')] = None,
    assignment: Annotated[str | None, typer.Option(help="An assignment's id or theme.")] = None,
    prompt: Annotated[str | None, typer.Option(help="A theme, in place of an assignment.")] = None,
    day: Day = None,
    text: Annotated[Path | None, typer.Option(help="A text file with the corrected essay.")] = None,
) -> Rows:
    """Change an essay's student, class, theme, date or text."""
    return workspace.essays_edit(
        essay_id, student, new_student, class_name, assignment, prompt, day, _text_in(text)
    )


@command(uploads.command("list"))
def list_uploads(workspace: Workspace) -> Rows:
    """List the uploads, which `remove upload` takes back."""
    return workspace.uploads_list()
