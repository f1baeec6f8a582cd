"""Commands that mine and show patterns."""

from typing import Annotated, Unpack

import typer

from entrelinhas.cli.books.library import Author, Metadata, Movement, Paths, Title, Year
from entrelinhas.cli.books.topics import AllUses, Group, Topic, TopicOption
from entrelinhas.cli.commands import Limit, Workspace, app, command
from entrelinhas.queries.rows import Rows
from entrelinhas.workspace.books.method import MethodOptions

Centres = Annotated[
    bool, typer.Option("--centres", help="Rank single items by how many others they resemble.")
]
PatternId = Annotated[int, typer.Argument(help="From `entrelinhas patterns`.")]


@command(app.command(), preview=True)
def mine(
    workspace: Workspace,
    paths: Paths,
    topic: TopicOption = None,
    words: Annotated[
        list[str] | None, typer.Option(help="GROUP=word,word to add to the topic. Repeatable.")
    ] = None,
    metadata: Metadata = None,
    title: Title = None,
    author: Author = None,
    year: Year = None,
    movement: Movement = None,
    group: Group = None,
    all_uses: AllUses = False,
    centres: Centres = False,
    limit: Limit = None,
    **options: Unpack[MethodOptions],
) -> Rows:
    """Load books, mine them, and show the topic's patterns."""
    return workspace.mine(
        paths, topic, words=words, metadata=metadata, title=title, author=author, year=year,
        movement=movement, group=group, all_uses=all_uses, centres=centres, limit=limit, **options,
    )  # fmt: skip


@command(app.command(), preview=True)
def patterns(
    workspace: Workspace,
    topic: Topic = None,
    group: Group = None,
    centres: Centres = False,
    hidden: Annotated[bool, typer.Option("--hidden", help="Show the hidden families instead.")] = False,
    limit: Limit = None,
    **options: Unpack[MethodOptions],
) -> Rows:
    """Show a topic's pattern families."""
    return workspace.patterns(topic, group=group, centres=centres, hidden=hidden, limit=limit, **options)


@command(app.command())
def label(
    workspace: Workspace,
    pattern_id: PatternId,
    name: Annotated[str | None, typer.Option(help="What to call it. An empty name removes it.")] = None,
    hidden: Annotated[
        bool | None, typer.Option("--hide/--show", help="Whether to leave it out of lists and reports.")
    ] = None,
) -> Rows:
    """Name or hide a family. The label stays with its passages when the topic is mined again."""
    return workspace.label(pattern_id, name, hidden)


@command(app.command(), preview=True)
def members(workspace: Workspace, pattern_id: PatternId, limit: Limit = None) -> Rows:
    """Show a family's members in their sentences."""
    return workspace.members(pattern_id, limit)


@command(app.command())
def slots(workspace: Workspace, pattern_id: PatternId) -> Rows:
    """Show the words that fill each slot of a family."""
    return workspace.slots(pattern_id)
