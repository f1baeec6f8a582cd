"""The command for sketches."""

from typing import Annotated

import typer

from entrelinhas.cli.books.topics import TopicOption
from entrelinhas.cli.commands import Where, Workspace, app, command
from entrelinhas.queries.rows import Rows


@command(app.command())
def sketch(
    workspace: Workspace,
    node: Annotated[
        str,
        typer.Argument(
            metavar="WORD|GROUP",
            help="A word, a group, a topic or a character. A prefix says which: lemma:senhor, "
            "character:enslaved=yes.",
        ),
    ],
    against: Annotated[
        list[str] | None,
        typer.Option(help="Another of them, or a second subcorpus such as speech=no, to contrast it with."),
    ] = None,
    relation: Annotated[
        list[str] | None,
        typer.Option(help="Only this relation: does, undergoes, described_as, owns, owned_by… Repeatable."),
    ] = None,
    filler: Annotated[str | None, typer.Option(help="Show the passages of this filler or class.")] = None,
    classes: Annotated[
        bool, typer.Option("--classes", help="Group the fillers into classes of meaning.")
    ] = False,
    passages: Annotated[
        bool, typer.Option("--passages", help="Show every passage instead of the counts.")
    ] = False,
    topic: TopicOption = None,
    pos: Annotated[str | None, typer.Option(help="Only the word's uses as this part of speech.")] = None,
    where: Where = None,
    min_count: Annotated[
        int | None, typer.Option(help="The fewest uses of a filler: 2, or 1 for a rare word.")
    ] = None,
    limit: Annotated[
        int | None, typer.Option(min=0, help="The most fillers in each relation (10); 0 for all.")
    ] = None,
) -> Rows:
    """Show what a word, group or character does and undergoes, how it is described, and what it owns."""
    return workspace.sketch(
        node, against=against, relation=relation, filler=filler, classes=classes, passages=passages,
        topic=topic, pos=pos, where=where, min_count=min_count, limit=limit,
    )  # fmt: skip
