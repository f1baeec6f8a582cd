"""Commands for essays that share their wording: rewrites, copies and templates."""

from typing import Annotated

import typer

from entrelinhas.cli.commands import Limit, Workspace, app, command, group
from entrelinhas.cli.essays.options import (
    EssayId,
    InLanguage,
    OnlyAssignment,
    OnlyClass,
    OnlyCollection,
    OnlySchool,
)
from entrelinhas.queries.rows import Rows

rewrites = group("Compare rewrites with their drafts, and say which essay rewrites which.")
app.add_typer(rewrites, name="rewrites")


@command(rewrites.command("list"), preview=True)
def list_rewrites(
    workspace: Workspace,
    assignment: OnlyAssignment = None,
    class_name: OnlyClass = None,
    school: OnlySchool = None,
    limit: Limit = None,
) -> Rows:
    """List the rewrites, with the change in each competence."""
    return workspace.rewrites_list(assignment, class_name, school, limit)


@command(rewrites.command())
def errors(workspace: Workspace, essay_id: EssayId, language: InLanguage = "pt") -> Rows:
    """Show which of its draft's errors a rewrite mended, which are left, and which are new."""
    return workspace.rewrites_errors(essay_id, language)


@command(rewrites.command())
def link(
    workspace: Workspace,
    essay_id: EssayId,
    draft_id: Annotated[int, typer.Argument(help="Its draft's essay_id.")],
) -> Rows:
    """Say which draft an essay rewrites."""
    return workspace.rewrites_link(essay_id, draft_id)


@command(rewrites.command())
def unlink(workspace: Workspace, essay_id: EssayId) -> Rows:
    """Say that an essay is not a rewrite."""
    return workspace.rewrites_unlink(essay_id)


@command(app.command(), preview=True)
def templates(
    workspace: Workspace,
    assignment: OnlyAssignment = None,
    class_name: OnlyClass = None,
    school: OnlySchool = None,
    limit: Limit = None,
) -> Rows:
    """List the essays that are largely a template which other students use too."""
    return workspace.templates(assignment, class_name, school, limit)


@command(app.command(), preview=True)
def copies(workspace: Workspace, collection: OnlyCollection = None, limit: Limit = None) -> Rows:
    """List the pairs of essays that share much of their wording."""
    return workspace.copies(collection, limit)
