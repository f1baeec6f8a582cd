"""Commands for models."""

from typing import Annotated

import typer

from entrelinhas.cli.commands import Workspace, app, command, group, train
from entrelinhas.queries.rows import Rows
from entrelinhas.settings import Precision

models = group("List, choose and activate models.", no_args_is_help=False)
app.add_typer(models, name="models")


@command(models.callback(invoke_without_command=True))
def list_models(workspace: Workspace) -> Rows:
    return workspace.models()


@command(models.command())
def use(
    workspace: Workspace,
    role: Annotated[str, typer.Argument(help="book-encoder, tagger or grader.")],
    name: Annotated[str, typer.Argument(help="A hub name, a spaCy pipeline, a folder, or shipped.")],
    precision: Annotated[
        Precision | None, typer.Option(help="By default, the fastest that is faithful here.")
    ] = None,
) -> Rows:
    """Choose the model for a role."""
    return workspace.models_use(role, name, precision)


@command(models.command())
def activate(
    workspace: Workspace, model_id: Annotated[int, typer.Argument(help="From `entrelinhas models`.")]
) -> Rows:
    """Switch to a model, or back to one."""
    return workspace.models_activate(model_id)


@command(models.command())
def upgrade(
    workspace: Workspace,
    role: Annotated[str | None, typer.Option(help="Only the grader, or only the tagger.")] = None,
    wait: Annotated[bool, typer.Option("--wait", help="Do the work now, instead of queueing it.")] = False,
    check: Annotated[bool, typer.Option("--check", help="Only show where things stand.")] = False,
) -> Rows:
    """Grade and tag everything again with this release's models, and show what moved."""
    return workspace.models_upgrade(role, wait, check)


@command(train.command())
def encoder(
    workspace: Workspace,
    epochs: Annotated[int, typer.Option(help="Passes over the books.")] = 1,
    words: Annotated[int | None, typer.Option(help="Train on a sample of this many words.")] = None,
    seed: Annotated[int, typer.Option(help="Fixes the sample, the masks and the order.")] = 0,
) -> Rows:
    """Adapt the books' encoder to the language of the loaded books."""
    return workspace.train_encoder(epochs, words, seed)


@command(train.command("list"))
def list_trainings(workspace: Workspace) -> Rows:
    """List the training jobs, with what they measured."""
    return workspace.train_list()
