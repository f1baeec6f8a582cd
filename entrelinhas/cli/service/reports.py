"""Commands that write reports and exports."""

from pathlib import Path
from typing import Annotated, Unpack

import typer

from entrelinhas.cli.books.topics import Topic
from entrelinhas.cli.commands import Where, Workspace, app, command, export, group
from entrelinhas.cli.essays.options import (
    OnlyAssignment,
    OnlyClass,
    OnlyCollection,
    OnlyGrader,
    OnlySchool,
    OnlyStudent,
)
from entrelinhas.queries.rows import Rows
from entrelinhas.reports import Language
from entrelinhas.workspace.books.method import MethodOptions

report = group("Write a report: one HTML file that works offline and prints well.")
app.add_typer(report, name="report")

Page = Annotated[Path, typer.Option("--output", "-o", help="The HTML file to write.")]
InLanguage = Annotated[Language, typer.Option(help="The language of what is written.")]
Pseudonyms = Annotated[bool, typer.Option("--pseudonyms", help="Replace the students' names.")]


@command(report.command())
def essays(
    workspace: Workspace,
    output: Page,
    collection: OnlyCollection = None,
    assignment: OnlyAssignment = None,
    class_name: OnlyClass = None,
    school: OnlySchool = None,
    student: OnlyStudent = None,
    sheets: Annotated[
        bool,
        typer.Option("--sheets", help="Write an A4 page for each essay; to a .zip, a file for each student."),
    ] = False,
    pseudonyms: Pseudonyms = False,
    language: InLanguage = "pt",
) -> Rows:
    """Grades by competence, class and prompt, progress, and the essays to review first."""
    return workspace.report_essays(
        output, collection, class_name, student, sheets, pseudonyms, language, assignment, school
    )


@command(report.command())
def patterns(
    workspace: Workspace,
    output: Page,
    topic: Topic = None,
    focus: Annotated[
        list[str] | None, typer.Option(help="The books to compare, as in movement=Romantismo. Repeatable.")
    ] = None,
    reference: Annotated[
        list[str] | None, typer.Option(help="The books to compare them with; by default, the rest.")
    ] = None,
    axis: Annotated[
        list[str] | None, typer.Option(help="A word for one end of the map's axis. Repeatable.")
    ] = None,
    projection: Annotated[
        list[str] | None, typer.Option(help="Only this one: pca, tsne or umap. Repeatable.")
    ] = None,
    language: InLanguage = "pt",
    **options: Unpack[MethodOptions],
) -> Rows:
    """A topic's families, their distribution, and a map of its passages."""
    chosen = {"focus": focus, "reference": reference, "axis": axis, "projections": projection}
    return workspace.report_patterns(output, topic, **chosen, language=language, **options)


@command(report.command())
def corpus(
    workspace: Workspace, output: Page, topic: Topic = None, where: Where = None, language: InLanguage = "pt"
) -> Rows:
    """The books' sizes, sentence lengths and parts of speech, and how similarity is spread."""
    return workspace.report_corpus(output, topic, where, language)


@command(report.command())
def model(
    workspace: Workspace,
    output: Page,
    model: Annotated[int | None, typer.Option(help="A grader's id; by default, the active one.")] = None,
    collection: OnlyCollection = None,
    grader: OnlyGrader = None,
    by: Annotated[str | None, typer.Option(help="Also show the error by this column.")] = None,
    unseen: Annotated[
        bool, typer.Option("--unseen", help="Leave out the prompts it was trained on.")
    ] = False,
    language: InLanguage = "pt",
) -> Rows:
    """How a grader agrees with people, with its training curves."""
    return workspace.report_model(output, model, collection, grader, by, unseen, language)


@command(export.command())
def snapshot(
    workspace: Workspace,
    output: Annotated[Path, typer.Option("--output", "-o", help="A .duckdb file, or a folder for Parquet.")],
    pseudonyms: Pseudonyms = False,
) -> Rows:
    """Write every public relation, as of one moment."""
    return workspace.export_snapshot(output, pseudonyms)


@command(export.command())
def table(
    workspace: Workspace,
    table: Annotated[str, typer.Argument(help="A public relation, or a DuckDB query.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="A file ending in .csv or .xlsx.")],
    pseudonyms: Pseudonyms = False,
    language: InLanguage = "pt",
) -> Rows:
    """Write a table for Excel."""
    return workspace.export_table(table, output, pseudonyms, language)


@command(export.command())
def projector(
    workspace: Workspace,
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder to write to.")],
    topic: Topic = None,
    sentence: Annotated[
        list[int] | None, typer.Option(help="Every word of this sentence. Repeatable.")
    ] = None,
    language: InLanguage = "pt",
    **options: Unpack[MethodOptions],
) -> Rows:
    """Write vectors and labels for TensorBoard's Embedding Projector."""
    return workspace.export_projector(output, topic, sentences=sentence, language=language, **options)
