"""Commands for the errors marked in an essay."""

from typing import Annotated

import typer

from entrelinhas.cli.commands import Workspace, app, command, group
from entrelinhas.cli.essays.options import EssayId, InLanguage
from entrelinhas.queries.rows import Rows
from entrelinhas.reports.essays.corrections import KINDS, OTHER

marks = group("List the errors marked in an essay, dismiss wrong marks and add your own.")
app.add_typer(marks, name="marks")

MarkId = Annotated[int, typer.Argument(help="The mark_id that `entrelinhas marks list` shows.")]


@command(marks.command("list"))
def list_marks(
    workspace: Workspace,
    essay_id: EssayId,
    dismissed: Annotated[bool, typer.Option("--dismissed", help="Only those that were dismissed.")] = False,
    language: InLanguage = "pt",
) -> Rows:
    """Show the errors marked in an essay, and how to mend each."""
    return workspace.marks_list(essay_id, dismissed, language)


@command(marks.command())
def add(
    workspace: Workspace,
    essay_id: EssayId,
    passage: Annotated[str, typer.Argument(help="The wrong words, or the word that a comma should follow.")],
    kind: Annotated[str, typer.Option(help=f"One of: {', '.join(KINDS)}.")] = OTHER,
    suggestion: Annotated[
        str | None, typer.Option(help='What replaces the passage; "" to delete it.')
    ] = None,
    note: Annotated[str | None, typer.Option(help="A line for the student.")] = None,
    start: Annotated[int | None, typer.Option(help="Its offset, if it occurs more than once.")] = None,
) -> Rows:
    """Mark an error that the model missed."""
    return workspace.marks_add(essay_id, passage, kind, suggestion, note, start)


@command(marks.command())
def dismiss(workspace: Workspace, mark_id: MarkId) -> Rows:
    """Take a mark away. It stays away when the essay is graded again."""
    return workspace.marks_dismiss(mark_id)


@command(marks.command())
def restore(workspace: Workspace, mark_id: MarkId) -> Rows:
    """Bring back a mark that was dismissed."""
    return workspace.marks_restore(mark_id)
