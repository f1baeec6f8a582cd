"""Commands that measure and train the grader on human grades."""

from typing import Annotated

import typer

from entrelinhas.analysis.essays.training.plan import GRADER, OFF_TOPIC, Options
from entrelinhas.cli.commands import Workspace, app, command, train
from entrelinhas.cli.essays.options import OnlyCollection, OnlyGrader
from entrelinhas.queries.rows import Rows


@command(app.command())
def evaluate(
    workspace: Workspace,
    model: Annotated[int | None, typer.Option(help="A model's id. By default, the active one.")] = None,
    collection: OnlyCollection = None,
    grader: OnlyGrader = None,
    by: Annotated[
        str | None, typer.Option(help="Also give the error by this column of the essays' files.")
    ] = None,
    section: Annotated[
        list[str] | None,
        typer.Option(
            help="Only model, humans, length, flags, band, prompt, metadata or perplexity. Repeatable."
        ),
    ] = None,
    unseen: Annotated[
        bool, typer.Option("--unseen", help="Only prompts that the model was not trained on.")
    ] = False,
) -> Rows:
    """Compare a model with the human grades."""
    return workspace.evaluate(model, collection, grader, by, section, unseen)


def _add_training(kind: str, purpose: str) -> None:
    def queue(
        workspace: Workspace,
        collection: OnlyCollection = None,
        encoder: Annotated[str | None, typer.Option(help="A hub name or a folder to start from.")] = None,
        epochs: Annotated[
            int, typer.Option(help="Passes over the essays; 0 fits only the head.")
        ] = Options.epochs,
        learning_rate: Annotated[
            float, typer.Option(help="For the encoder's layers.")
        ] = Options.learning_rate,
        batch_size: Annotated[int, typer.Option(help="Essays per update.")] = Options.batch_size,
        top_layers: Annotated[
            int | None, typer.Option(help="Layers to train: all on a GPU, 2 on a CPU.")
        ] = None,
        seed: Annotated[int, typer.Option(help="Fixes the split and the order.")] = Options.seed,
        activate: Annotated[
            bool | None, typer.Option(help="Always, or never. By default, if it beats the active model.")
        ] = None,
    ) -> Rows:
        method = workspace.train_grader if kind == GRADER else workspace.train_off_topic
        return method(
            collection, activate, encoder=encoder, epochs=epochs, learning_rate=learning_rate,
            batch_size=batch_size, top_layers=top_layers, seed=seed,
        )  # fmt: skip

    queue.__doc__ = purpose
    command(train.command(kind))(queue)


_add_training(GRADER, "Fine-tune a grader on the human grades.")
_add_training(OFF_TOPIC, "Fine-tune the off-topic check on the graded essays.")
