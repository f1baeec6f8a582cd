"""Commands for human grades, and for measuring and training the grader on them."""

from typing import Annotated

import typer

from entrelinhas.analysis.essays.training.plan import GRADER, OFF_TOPIC, Options
from entrelinhas.cli.commands import Limit, Workspace, app, command, train
from entrelinhas.cli.essays.scores import EssayId, OnlyCollection
from entrelinhas.cli.essays.selection import OnlyAssignment, OnlyClass, OnlySchool
from entrelinhas.queries.rows import Rows
from entrelinhas.reports.grading.verdicts import GROUNDS

OnlyGrader = Annotated[str | None, typer.Option(help="Only this person's grades.")]


@command(app.command())
def mark(
    workspace: Workspace,
    essay_id: EssayId,
    grader: Annotated[str, typer.Option(help="Who gave the grade.")],
    grades: Annotated[
        list[int] | None,
        typer.Argument(help="Competences I to V, or the total alone. An annulment needs none."),
    ] = None,
    off_topic: Annotated[bool, typer.Option("--off-topic", help="Annul it as off topic.")] = False,
    verdict: Annotated[
        str | None,
        typer.Option(help=f"tangent, which caps II, III and V at 40; or annul it as: {', '.join(GROUNDS)}."),
    ] = None,
) -> Rows:
    """Enter a person's grade, which becomes the final one."""
    return workspace.mark(essay_id, grades, grader, off_topic, verdict)


@command(app.command())
def queue(
    workspace: Workspace,
    assignment: OnlyAssignment = None,
    class_name: OnlyClass = None,
    school: OnlySchool = None,
    grader: Annotated[
        str | None, typer.Option(help="In double grading, leave out those that this person graded.")
    ] = None,
    limit: Limit = None,
) -> Rows:
    """List the essays that wait for a person's grade or review."""
    return workspace.queue(assignment, class_name, school, grader, limit)


@command(app.command())
def double_grade(
    workspace: Workspace,
    assignment: Annotated[str, typer.Argument(help="Its id or its theme.")],
    off: Annotated[
        bool, typer.Option("--off", help="Go back to counting each essay's latest grade.")
    ] = False,
) -> Rows:
    """Have two people grade each essay of an assignment, and show what each awaits."""
    return workspace.double_grade(assignment, off)


@command(app.command())
def disagreements(workspace: Workspace, collection: OnlyCollection = None) -> Rows:
    """List the pairs of grades that disagree by INEP's rule."""
    return workspace.disagreements(collection)


@command(app.command())
def calibrate(
    workspace: Workspace,
    collection: OnlyCollection = None,
    grader: OnlyGrader = None,
    reset: Annotated[bool, typer.Option("--reset", help="Go back to the model's own scale.")] = False,
    undo: Annotated[bool, typer.Option("--undo", help="Go back to the scale before the last fit.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only measure what it would do.")] = False,
) -> Rows:
    """Fit the grades to the severity of some thirty human ones."""
    return workspace.calibrate(collection, grader, reset, undo, dry_run)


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
