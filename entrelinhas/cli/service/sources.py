"""Commands for watched sources, and the service that reads them."""

from typing import Annotated, Literal

import typer

from entrelinhas.cli.books.library import Metadata
from entrelinhas.cli.commands import Workspace, app, command, group
from entrelinhas.cli.essays.loading import Collection, Columns, PathPattern, Prompt, Prompts, parse_columns
from entrelinhas.cli.output import say
from entrelinhas.cli.service.work import Stages
from entrelinhas.queries.rows import Rows
from entrelinhas.workspace.essays.loading import DEFAULT_COLLECTION

source = group("Folders, patterns and URLs that `serve` watches.")
app.add_typer(source, name="source")

Place = Annotated[
    str, typer.Argument(help='A folder, a file, a quoted pattern such as "turmas/*.xlsx", or a URL.')
]
Every = Annotated[str | None, typer.Option(help="An interval such as 30s, 2h or 1d. By default, 10m.")]
Cron = Annotated[str | None, typer.Option(help='A schedule in local time, such as "0 6 * * 1-5".')]


@command(source.command())
def add(
    workspace: Workspace,
    kind: Annotated[Literal["essays", "books"], typer.Argument(help="What it holds.")],
    path: Place,
    every: Every = None,
    cron: Cron = None,
    prompts: Prompts = None,
    prompt: Prompt = None,
    collection: Collection = DEFAULT_COLLECTION,
    column: Columns = None,
    path_pattern: PathPattern = None,
    metadata: Metadata = None,
) -> Rows:
    """Watch a folder, pattern or URL. Adding it again changes its options."""
    columns = parse_columns(column)
    return workspace.source_add(
        kind, path, every, cron, prompts, prompt, collection, columns, path_pattern, metadata
    )


@command(source.command("list"))
def list_sources(workspace: Workspace) -> Rows:
    """List the sources, with their last and next runs."""
    return workspace.source_list()


@command(source.command("remove"))
def remove_source(
    workspace: Workspace, source: Annotated[str, typer.Argument(help="Its id or location.")]
) -> Rows:
    """Stop watching a source. What it has loaded stays."""
    return workspace.source_remove(source)


@command(app.command())
def serve(
    workspace: Workspace,
    stage: Stages = None,
    host: Annotated[str, typer.Option(help="The address that the workbench listens on.")] = "127.0.0.1",
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="By default 8642, or any free one if that is taken.")
    ] = None,
) -> Rows:
    """Serve the workbench, read the sources on their schedules and work on whatever arrives."""
    from entrelinhas.web.server import serving

    with serving(workspace.settings, host, port) as address:
        say(f"The workbench is at {address}")
        return workspace.serve(stage)
