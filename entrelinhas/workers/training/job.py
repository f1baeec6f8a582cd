"""A training job while it runs."""

import shutil
from pathlib import Path
from typing import Any

from psycopg.types.json import Jsonb

from entrelinhas.schema.files import delete_folder, fetch_folder, store_folder
from entrelinhas.schema.statements import Statements
from entrelinhas.workers.context import Context

SQL = Statements(__file__)


class Job:
    """A job's settings, its progress so far, and the means to record more."""

    def __init__(self, context: Context, training_id: int, settings: dict[str, Any], scratch: Path) -> None:
        self.context = context
        self.training_id = training_id
        self.settings = settings
        self.model_name = f"training {training_id}"
        self.scratch = scratch
        self.checkpoint = scratch / "checkpoint"
        """Holds what it held at the last `record_epoch`, on whichever host that was."""
        self.checkpoint.mkdir()
        fetch_folder(context.connection, "training", self.training_id, self.checkpoint)
        self.epochs: dict[int, dict[str, Any]] = dict(
            context.connection.execute(SQL["epochs"], {"id": self.training_id}).fetchall()
        )

    def record_epoch(self, epoch: int, metrics: dict[str, Any]) -> None:
        """Commits at once, apart from the claim, so that a killed job resumes from here."""
        with self.context.database.connect() as connection, connection.transaction():
            connection.execute(
                SQL["record"], {"id": self.training_id, "epoch": epoch, "metrics": Jsonb(metrics)}
            )
            store_folder(connection, "training", self.training_id, self.checkpoint)
        self.epochs[epoch] = metrics

    def restart(self) -> None:
        """Forgets what earlier runs recorded."""
        shutil.rmtree(self.checkpoint)
        self.checkpoint.mkdir()
        with self.context.database.connect() as connection:
            connection.execute(SQL["forget_epochs"], {"id": self.training_id})
        self.epochs = {}

    def finish(self, model_id: int, folder: Path, outcome: dict[str, Any]) -> None:
        """Stores the folder as the files of the model that the job made."""
        connection = self.context.connection
        store_folder(connection, "model", model_id, folder)
        delete_folder(connection, "training", self.training_id)
        connection.execute(
            SQL["finish"], {"id": self.training_id, "model_id": model_id, "outcome": Jsonb(outcome)}
        )
