"""Commands that load essays."""

import sys
from typing import Annotated

import typer

from entrelinhas.cli.commands import Workspace, app, command, ingest, parse_pairs
from entrelinhas.queries.rows import Rows
from entrelinhas.workspace.essays.loading import DEFAULT_COLLECTION, Move

Paths = Annotated[list[str], typer.Argument(help="Files, folders, zip archives or URLs of essays.")]
Prompts = Annotated[str | None, typer.Option(help="A table of the prompts that the essays refer to.")]
Prompt = Annotated[str | None, typer.Option(help="The theme of all these essays.")]
Collection = Annotated[str, typer.Option(help="A name to keep these essays under.")]
Columns = Annotated[
    list[str] | None,
    typer.Option(help='FIELD=HEADER for a header of your own, as in "text=Resposta 1". Repeatable.'),
]
PathPattern = Annotated[
    str | None, typer.Option(help="What a document's path says, as in {class}/{student}.")
]
InClass = Annotated[str | None, typer.Option("--class", help="The class of the essays that name none.")]
School = Annotated[str | None, typer.Option(help="The school of these classes.")]
Year = Annotated[int | None, typer.Option(help="Their year, if the essays' dates do not give it.")]
Assignment = Annotated[
    str | None, typer.Option(help="The id or theme of their assignment, in place of --prompt.")
]
Moves = Annotated[
    bool | None,
    typer.Option("--move/--no-move", help="Whether stored essays that come under another theme go there."),
]


def _asking(move: bool | None) -> Move:
    def ask(count: int) -> bool:
        return typer.confirm(f"Already here under another theme: {count}. Move them to this one?", err=True)

    return move if move is not None else ask if sys.stdin.isatty() else True


def parse_columns(given: list[str] | None) -> dict[str, str]:
    return parse_pairs(given, '--column takes FIELD=HEADER, as in --column "text=Resposta 1".')


@command(app.command())
def grade(
    workspace: Workspace,
    paths: Paths,
    prompts: Prompts = None,
    prompt: Prompt = None,
    collection: Collection = DEFAULT_COLLECTION,
    column: Columns = None,
    path_pattern: PathPattern = None,
    class_name: InClass = None,
    school: School = None,
    year: Year = None,
    assignment: Assignment = None,
    move: Moves = None,
) -> Rows:
    """Load essays, grade them, and show their scores."""
    return workspace.grade(
        paths, prompts, prompt, collection, parse_columns(column), path_pattern,
        class_name=class_name, school=school, year=year, assignment=assignment, move=_asking(move),
    )  # fmt: skip


@command(ingest.command())
def essays(
    workspace: Workspace,
    paths: Paths,
    prompts: Prompts = None,
    prompt: Prompt = None,
    collection: Collection = DEFAULT_COLLECTION,
    column: Columns = None,
    path_pattern: PathPattern = None,
    force: Annotated[bool, typer.Option("--force", help="Load even essays that were removed.")] = False,
    class_name: InClass = None,
    school: School = None,
    year: Year = None,
    assignment: Assignment = None,
    move: Moves = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Store nothing, and show each essay's student and class.")
    ] = False,
) -> Rows:
    """Load essays."""
    return workspace.ingest_essays(
        paths, prompts, prompt, collection, parse_columns(column), path_pattern, force, dry_run=dry_run,
        class_name=class_name, school=school, year=year, assignment=assignment, move=_asking(move),
    )  # fmt: skip
