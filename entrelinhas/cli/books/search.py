"""Commands that search the books."""

from typing import Annotated

import typer

from entrelinhas.cli.books.close_reading import Sort, Width
from entrelinhas.cli.commands import Limit, Where, Workspace, app, command
from entrelinhas.queries.rows import Rows

Focus = Annotated[
    list[str] | None, typer.Option(help="What is of interest, as in movement=Romantismo or speech=yes.")
]
Reference = Annotated[list[str] | None, typer.Option(help="What to compare it with; else the rest.")]


@command(app.command(), preview=True)
def search(
    workspace: Workspace,
    query: Annotated[
        str, typer.Argument(help="CQL, a phrase in which * stands for any letters, or a template.")
    ],
    by: Annotated[
        str | None,
        typer.Option(
            help="Count the hits by word, form, lemma, tag or dep, or by book, author, speaker and so on."
        ),
    ] = None,
    token: Annotated[
        int | None, typer.Option(help="Count only this token of each hit: 1 is the first, -1 the last.")
    ] = None,
    count: Annotated[bool, typer.Option("--count", help="Show only how many hits there are.")] = False,
    sort: Sort = "position",
    width: Width = 40,
    where: Where = None,
    limit: Limit = None,
) -> Rows:
    """Find sequences of tokens by word, lemma, tag, relation or speech."""
    return workspace.search(
        query, by=by, token=token, count=count, sort=sort, width=width, where=where, limit=limit
    )


@command(app.command(), preview=True)
def keywords(
    workspace: Workspace,
    focus: Focus,
    reference: Reference = None,
    size: Annotated[int, typer.Option("--size", "--ngram", "-n", help="Words in a phrase.")] = 1,
    lemmas: Annotated[bool, typer.Option("--lemmas", help="Count lemmas instead of words.")] = False,
    min_count: Annotated[
        int | None,
        typer.Option(help="The fewest uses on both sides together: by default 1 for a word, 5 for a phrase."),
    ] = None,
    names: Annotated[bool, typer.Option("--names/--no-names", help="Whether to list proper names.")] = True,
    where: Where = None,
    limit: Limit = None,
) -> Rows:
    """Rank the words or phrases that set one subcorpus apart from another."""
    return workspace.keywords(
        focus=focus, reference=reference, size=size, lemmas=lemmas, min_count=min_count, names=names,
        where=where, limit=limit,
    )  # fmt: skip
