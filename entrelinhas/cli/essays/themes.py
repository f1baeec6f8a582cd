"""Commands for the parts of a theme."""

from typing import Annotated

import typer

from entrelinhas.cli.commands import Workspace, app, command, group
from entrelinhas.queries.rows import Rows

theme = group("See and edit the parts of a theme that an essay has to treat.")
app.add_typer(theme, name="theme")

PromptId = Annotated[int, typer.Argument(help="The prompt_id that `entrelinhas theme list` shows.")]


@command(theme.command("list"))
def list_themes(workspace: Workspace) -> Rows:
    """Show the themes, each with its parts."""
    return workspace.theme_list()


@command(theme.command())
def edit(
    workspace: Workspace,
    prompt_id: PromptId,
    parts: Annotated[
        list[str], typer.Argument(help='Each with its wordings, as in "acesso, democratização"; "" for none.')
    ],
) -> Rows:
    """Replace a theme's parts, and grade its essays again."""
    return workspace.theme_edit(prompt_id, parts)


@command(theme.command())
def reset(workspace: Workspace, prompt_id: PromptId) -> Rows:
    """Go back to the parts that the grader guesses, and grade the theme's essays again."""
    return workspace.theme_reset(prompt_id)
