"""Commands for saved analyses."""

from pathlib import Path
from typing import Annotated, Unpack

import typer

from entrelinhas.cli.books.search import Focus, Reference
from entrelinhas.cli.books.topics import TopicOption
from entrelinhas.cli.commands import Workspace, app, command, group
from entrelinhas.cli.service.reports import InLanguage
from entrelinhas.queries.rows import Rows
from entrelinhas.workspace.books.method import MethodOptions

analysis = group("Save results so that they can be cited.")
app.add_typer(analysis, name="analysis")

Name = Annotated[str, typer.Argument(help="The analysis's name.")]


@command(analysis.command())
def save(
    workspace: Workspace,
    name: Name,
    topic: TopicOption = None,
    focus: Focus = None,
    reference: Reference = None,
    **options: Unpack[MethodOptions],
) -> Rows:
    """Fix a topic's books, method, families, sketches, distribution and keyness under a name."""
    return workspace.analysis_save(name, topic, focus=focus, reference=reference, **options)


@command(analysis.command("list"))
def list_analyses(workspace: Workspace) -> Rows:
    """List the saved analyses."""
    return workspace.analysis_list()


@command(analysis.command())
def show(
    workspace: Workspace,
    name: Name,
    members: Annotated[bool, typer.Option("--members", help="Show the members, with quotations.")] = False,
    sketches: Annotated[bool, typer.Option("--sketches", help="Show each group's sketch.")] = False,
    distribution: Annotated[bool, typer.Option("--distribution", help="Show the distribution.")] = False,
    keyness: Annotated[bool, typer.Option("--keyness", help="Show the keyness.")] = False,
) -> Rows:
    """Show a saved analysis's families."""
    return workspace.analysis_show(
        name, members, sketches=sketches, distribution=distribution, keyness=keyness
    )


@command(analysis.command("export"))
def export_analysis(
    workspace: Workspace,
    name: Name,
    output: Annotated[Path, typer.Option("--output", "-o", help="A file ending in .html, .md or .json.")],
    language: InLanguage = "pt",
) -> Rows:
    """Write a saved analysis with its quotations and a paragraph on its method."""
    return workspace.analysis_export(name, output, language)


@command(analysis.command())
def remove(workspace: Workspace, name: Name) -> Rows:
    """Delete a saved analysis."""
    return workspace.analysis_remove(name)
