"""A training job while it runs."""

from pathlib import Path
from typing import Any

from psycopg.types.json import Jsonb

from entrelinhas.analysis.folders import hash_folders
from entrelinhas.schema.database import scalar
from entrelinhas.schema.files import delete_folder, fetch_folder, store_folder
from entrelinhas.schema.statements import Statements
from entrelinhas.workers.context import Context
from entrelinhas.workers.models import registry

SQL = Statements(__file__)


class Job:
    """A job's settings, its progress so far, and the means to record more."""

    def __init__(self, context: Context, training_id: int, settings: dict[str, Any], scratch: Path) -> None:
        self.context = context
        self.training_id = training_id
        self.settings = settings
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

    def finish(
        self,
        role: str,
        folder: Path,
        outcome: dict[str, Any],
        settings: dict[str, Any],
        base_model_id: int | None = None,
    ) -> int:
        """Stores the folder as an idle model, and returns its id."""
        connection = self.context.connection
        fingerprint = hash_folders(folder, prefix=str(base_model_id))
        name = f"training {self.training_id}"
        model_id = registry.register(
            connection, role, name, fingerprint, None, settings, base_model_id, False
        )
        store_folder(connection, "model", model_id, folder)
        delete_folder(connection, "training", self.training_id)
        scalar(connection, SQL["finish"], id=self.training_id, model_id=model_id, outcome=Jsonb(outcome))
        return model_id
