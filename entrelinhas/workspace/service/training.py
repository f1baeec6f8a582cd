"""Queueing the training of models."""

import logging
from dataclasses import asdict
from pathlib import Path
from typing import Any

from psycopg.types.json import Jsonb

from entrelinhas.analysis.essays.training.plan import GRADER, OFF_TOPIC, Options, require_labels
from entrelinhas.errors import InputError, UsageError
from entrelinhas.queries import service
from entrelinhas.queries.rows import Rows
from entrelinhas.schema.database import scalar
from entrelinhas.schema.statements import Statements
from entrelinhas.workers.models import registry
from entrelinhas.workspace.essays.names import find_collection
from entrelinhas.workspace.session import Session

log = logging.getLogger(__name__)

SQL = Statements(__file__)
FEWEST_TRAINING_WORDS = 1000


def train_grader(
    session: Session, /, collection: str | None = None, activate: bool | None = None, **options: Any
) -> Rows:
    """Queue the fine-tuning of a grader on the human grades. The options are those of `Options`."""
    return _queue_tuning(session, GRADER, collection, activate, Options(**options))


def train_off_topic(
    session: Session, /, collection: str | None = None, activate: bool | None = None, **options: Any
) -> Rows:
    """Queue the fine-tuning of the off-topic check on the graded essays and their swapped prompts."""
    return _queue_tuning(session, OFF_TOPIC, collection, activate, Options(**options))


def _queue_tuning(
    session: Session, kind: str, collection: str | None, activate: bool | None, options: Options
) -> Rows:
    from entrelinhas.analysis.essays.training.splits import theme_of
    from entrelinhas.workers.models.human_grades import labelled

    connection, collection = session.connection, find_collection(session, collection)
    rows = labelled(connection, kind, registry.active(connection, "grader").model_id, collection)
    require_labels([theme_of(row.prompt_title) for row in rows])
    given = asdict(options)
    if options.encoder:
        # The worker may run in another folder.
        folder = Path(options.encoder).expanduser()
        given["encoder"] = str(folder.resolve() if folder.is_dir() else options.encoder)
    settings = {"options": given, "collection": collection, "activate": activate}
    return _queue_training(session, kind, settings)


def train_encoder(session: Session, epochs: int = 1, words: int | None = None, seed: int = 0) -> Rows:
    """Queue masked-language-model training of the active encoder on the loaded books."""
    if epochs < 1 or (words is not None and words < FEWEST_TRAINING_WORDS):
        raise UsageError(f"--epochs must be 1 or more, and --words {FEWEST_TRAINING_WORDS:,} or more.")
    if (loaded := scalar(session.connection, SQL["loaded_words"])) < FEWEST_TRAINING_WORDS:
        raise InputError(
            f"Training needs {FEWEST_TRAINING_WORDS:,} words of books, and {loaded:,} are loaded. "
            "Load more with `entrelinhas ingest books PATH`."
        )
    from entrelinhas.workers.models import encoders

    base_model_id = encoders.settle(session.context).model_id
    settings = {"epochs": epochs, "words": words, "seed": seed, "base_model_id": base_model_id}
    settings["book_ids"] = scalar(session.connection, SQL["book_ids"])
    return _queue_training(session, "encoder", settings)


def train_list(session: Session) -> Rows:
    """List the training jobs, with what they measured."""
    return service.trainings(session.connection)


def _queue_training(session: Session, kind: str, settings: dict[str, Any]) -> Rows:
    training_id = scalar(session.connection, SQL["queue"], kind=kind, settings=Jsonb(settings))
    log.info("Queued. `entrelinhas work` runs it, and `entrelinhas train list` shows how it went.")
    return service.trainings(session.connection, training_id)
