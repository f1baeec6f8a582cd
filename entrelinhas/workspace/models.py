"""Choosing, training and activating models."""

import logging
from typing import Any, get_args

from psycopg.types.json import Jsonb

from entrelinhas.errors import InputError, UsageError
from entrelinhas.queries import service
from entrelinhas.queries.rows import Rows
from entrelinhas.schema.database import scalar
from entrelinhas.schema.statements import Statements
from entrelinhas.settings import Precision
from entrelinhas.workers import models
from entrelinhas.workspace.base import T, resolve
from entrelinhas.workspace.topics import Topics

log = logging.getLogger(__name__)

SQL = Statements(__file__)
FEWEST_TRAINING_WORDS = 1000


class Models(Topics[T]):
    def models(self) -> T:
        """List the models that this workspace has used."""
        return self._present(service.models(self._connection))

    def models_use(self, role: str, name: str, precision: Precision | None = None) -> T:
        """Choose the book-encoder (a hub name or a folder), the tagger (a spaCy pipeline) or the grader.

        The last two take the name "shipped".
        """
        role = resolve(role, ("book-encoder", "tagger", "grader"), "role")
        if precision not in (None, *get_args(Precision)) or (precision and role == "tagger"):
            raise UsageError("--precision is float, int8 or int7, for the book-encoder or the grader.")
        if role == "tagger":
            from entrelinhas.workers import tag

            model_id = models.register(
                self._connection, role, name, tag.load(self._context, name).fingerprint
            )
        elif role == "grader":
            from entrelinhas.workers import grade

            resolve(name, [grade.SHIPPED], role)
            model_id = grade.choose_shipped(self._context, precision)
        else:
            from entrelinhas.analysis.encoder.checkpoint import find
            from entrelinhas.workers import encoders

            model_id = encoders.register(self._context, find(name), precision)
        return self.models_activate(model_id)

    def models_activate(self, model_id: int) -> T:
        """Switch to a model, or back to one. Old vectors stay until the new ones are complete."""
        connection = self._connection
        model = models.by_id(connection, int(model_id))
        if model is None or model.name is None:
            raise InputError(f"There is no model {model_id}. `entrelinhas models` lists them.")
        if model.role != "book-encoder":
            models.activate(connection, model.model_id)
        else:
            with connection.transaction():
                models.bring_in(connection, model)
                self._add_default_jobs()
        if model.state != "active":
            log.info("Run `entrelinhas work` to compute the results that model %d lacks.", model.model_id)
        return self.models()

    def train_encoder(self, epochs: int = 1, words: int | None = None, seed: int = 0) -> T:
        """Queue masked-language-model training of the active encoder on the loaded books."""
        if epochs < 1 or (words is not None and words < FEWEST_TRAINING_WORDS):
            raise UsageError(f"--epochs must be 1 or more, and --words {FEWEST_TRAINING_WORDS:,} or more.")
        if (loaded := scalar(self._connection, SQL["loaded_words"])) < FEWEST_TRAINING_WORDS:
            raise InputError(
                f"Training needs {FEWEST_TRAINING_WORDS:,} words of books, and {loaded:,} are loaded. "
                "Load more with `entrelinhas ingest books PATH`."
            )
        from entrelinhas.workers import encoders

        base_model_id = encoders.settle(self._context).model_id
        settings = {"epochs": epochs, "words": words, "seed": seed, "base_model_id": base_model_id}
        settings["book_ids"] = scalar(self._connection, SQL["book_ids"])
        return self._present(self._queue_training("encoder", settings))

    def train_list(self) -> T:
        """List the training jobs, with what they measured."""
        return self._present(service.trainings(self._connection))

    def _queue_training(self, kind: str, settings: dict[str, Any]) -> Rows:
        training_id = scalar(self._connection, SQL["queue"], kind=kind, settings=Jsonb(settings))
        log.info("Queued. `entrelinhas work` runs it, and `entrelinhas train list` shows how it went.")
        return service.trainings(self._connection, training_id)
