"""Commands that find what resembles a window, a family or a phrase."""

from typing import Annotated, Unpack

import typer

from entrelinhas.cli.books.topics import TopicOption
from entrelinhas.cli.commands import Limit, Workspace, app, command, group
from entrelinhas.queries.rows import Rows
from entrelinhas.workspace.books.method import MethodOptions
from entrelinhas.workspace.books.patterns.neighbours import NEAREST

embed = group("Embed more than the topics need.")
app.add_typer(embed, name="embed")


@command(app.command())
def similar(
    workspace: Workspace,
    query: Annotated[str, typer.Argument(help="A window's id, or a phrase.")],
    topic: TopicOption = None,
    limit: Limit = None,
    **options: Unpack[MethodOptions],
) -> Rows:
    """Show the windows closest to a window or a phrase."""
    return workspace.similar(query, topic, limit=limit, **options)


@command(app.command())
def passages(
    workspace: Workspace,
    query: Annotated[str, typer.Argument(help="A pattern's id, or a phrase.")],
    topic: Annotated[
        str | None, typer.Option(help="Leave out the sentences with this topic's words.")
    ] = None,
    limit: Annotated[int, typer.Option(help="How many sentences to show.")] = NEAREST,
) -> Rows:
    """Find sentences that voice a pattern or a phrase, with no target word in them."""
    return workspace.passages(query, topic, limit)


@command(embed.command("passages"))
def embed_passages(
    workspace: Workspace,
    off: Annotated[bool, typer.Option("--off", help="Stop, and delete those vectors.")] = False,
) -> Rows:
    """Have workers embed and index every sentence, now and in books loaded later."""
    return workspace.embed_passages(off)
