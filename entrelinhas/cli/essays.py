"""Commands for essays."""

from pathlib import Path
from typing import Annotated

import typer

from entrelinhas.cli.commands import Limit, Workspace, app, command, ingest
from entrelinhas.queries.rows import Rows
from entrelinhas.workspace.essays import DEFAULT_COLLECTION

Paths = Annotated[list[Path], typer.Argument(help="Files or folders of essays.")]
Prompts = Annotated[Path | None, typer.Option(help="A table of the prompts that the essays refer to.")]
Prompt = Annotated[str | None, typer.Option(help="The theme of all these essays.")]
Collection = Annotated[str, typer.Option(help="A name to keep these essays under.")]


@command(app.command())
def grade(
    workspace: Workspace,
    paths: Paths,
    prompts: Prompts = None,
    prompt: Prompt = None,
    collection: Collection = DEFAULT_COLLECTION,
) -> Rows:
    """Load essays, grade them, and show their scores."""
    return workspace.grade(paths, prompts, prompt, collection)


@command(ingest.command())
def essays(
    workspace: Workspace,
    paths: Paths,
    prompts: Prompts = None,
    prompt: Prompt = None,
    collection: Collection = DEFAULT_COLLECTION,
) -> Rows:
    """Load essays."""
    return workspace.ingest_essays(paths, prompts, prompt, collection)


@command(app.command())
def scores(
    workspace: Workspace,
    collection: Annotated[str | None, typer.Option(help="Only this collection.")] = None,
    limit: Limit = None,
) -> Rows:
    """Show each essay's scores."""
    return workspace.scores(collection, limit)
