"""Commands that show where patterns and word groups occur."""

from typing import Annotated, Unpack

import typer

from entrelinhas.cli.books.library import books
from entrelinhas.cli.books.search import Focus, Reference
from entrelinhas.cli.books.topics import Group, Topic
from entrelinhas.cli.commands import Limit, Workspace, app, command
from entrelinhas.queries.rows import Rows
from entrelinhas.workspace.books.method import MethodOptions

OfPatterns = Annotated[
    bool, typer.Option("--patterns", help="Count the families instead of the word groups.")
]


@command(app.command())
def distribution(
    workspace: Workspace,
    topic: Topic = None,
    by: Annotated[
        str,
        typer.Option(
            help="book, author, decade or another column; part, chapter, speech, speaker or speaker.gender."
        ),
    ] = "book",
    patterns: OfPatterns = False,
    pattern: Annotated[int | None, typer.Option(help="Count only the family with this id.")] = None,
    group: Group = None,
    limit: Limit = None,
    **options: Unpack[MethodOptions],
) -> Rows:
    """Show counts, rates per 10,000 words and dispersion."""
    return workspace.distribution(
        topic, by=by, patterns=patterns, pattern=pattern, group=group, limit=limit, **options
    )


@command(app.command(), preview=True)
def keyness(
    workspace: Workspace,
    focus: Focus,
    topic: Topic = None,
    reference: Reference = None,
    patterns: OfPatterns = False,
    limit: Limit = None,
    **options: Unpack[MethodOptions],
) -> Rows:
    """Show what sets one subcorpus apart from another."""
    return workspace.keyness(
        topic, focus=focus, reference=reference, patterns=patterns, limit=limit, **options
    )


@command(books.command())
def cluster(workspace: Workspace, topic: Topic = None, **options: Unpack[MethodOptions]) -> Rows:
    """Group the books by how often they use each pattern."""
    return workspace.books_cluster(topic, **options)
