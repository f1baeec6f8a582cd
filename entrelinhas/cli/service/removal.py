"""The command that erases."""

import sys
from typing import Annotated, Literal

import typer

from entrelinhas.cli.commands import Workspace, app, command
from entrelinhas.errors import InputError, UsageError
from entrelinhas.queries.rows import Rows


@command(app.command())
def remove(
    workspace: Workspace,
    kind: Annotated[
        Literal["essay", "student", "upload", "collection", "class", "assignment", "book"],
        typer.Argument(help="What to erase."),
    ],
    name: Annotated[
        str,
        typer.Argument(
            help="An essay's or upload's id; a student's name, e-mail or number; or any other's name."
        ),
    ],
    analyses: Annotated[
        bool, typer.Option("--analyses", help="Also erase the saved analyses that quote the book.")
    ] = False,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")] = False,
) -> Rows:
    """Erase an essay, a student, an upload, a book and so on, with all that derives from it."""
    return workspace.remove(kind, name, analyses, None if yes else _confirm)


def _confirm(what: str) -> None:
    if not sys.stdin.isatty():
        raise UsageError(f"This would erase {what}. Pass --yes to go ahead.")
    if not typer.confirm(f"Erase {what}?", err=True):
        raise InputError("Nothing was erased.")
