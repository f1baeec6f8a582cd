"""Commands for essays."""

from typing import Annotated

import typer

from entrelinhas.cli.commands import Limit, Workspace, app, command, ingest, parse_pairs
from entrelinhas.queries.rows import Rows
from entrelinhas.reports import Language
from entrelinhas.workspace.essays.loading import DEFAULT_COLLECTION

Paths = Annotated[list[str], typer.Argument(help="Files, folders, zip archives or URLs of essays.")]
Prompts = Annotated[str | None, typer.Option(help="A table of the prompts that the essays refer to.")]
Prompt = Annotated[str | None, typer.Option(help="The theme of all these essays.")]
Collection = Annotated[str, typer.Option(help="A name to keep these essays under.")]
OnlyCollection = Annotated[str | None, typer.Option(help="Only this collection.")]
EssayId = Annotated[int, typer.Argument(help="The essay_id that `entrelinhas scores` shows.")]
InLanguage = Annotated[Language, typer.Option("--language", "--lang", help="Portuguese or English.")]
Columns = Annotated[
    list[str] | None,
    typer.Option(help='FIELD=HEADER for a header of your own, as in "text=Resposta 1". Repeatable.'),
]
PathPattern = Annotated[
    str | None, typer.Option(help="What a document's path says, as in {class}/{student}.")
]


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
) -> Rows:
    """Load essays, grade them, and show their scores."""
    return workspace.grade(paths, prompts, prompt, collection, parse_columns(column), path_pattern)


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
) -> Rows:
    """Load essays."""
    return workspace.ingest_essays(
        paths, prompts, prompt, collection, parse_columns(column), path_pattern, force
    )


@command(app.command())
def scores(
    workspace: Workspace,
    collection: OnlyCollection = None,
    limit: Limit = None,
    review: Annotated[
        bool, typer.Option("--review", help="Only essays that a teacher should look at.")
    ] = False,
) -> Rows:
    """Show each essay's scores."""
    return workspace.scores(collection, limit, review)


@command(app.command())
def explain(
    workspace: Workspace,
    essay_id: EssayId,
    language: InLanguage = "pt",
) -> Rows:
    """Show one essay's errors, and the evidence for its grade."""
    return workspace.explain(essay_id, language)


@command(app.command())
def copies(workspace: Workspace, collection: OnlyCollection = None) -> Rows:
    """List the pairs of essays that share much of their wording."""
    return workspace.copies(collection)
