"""Which model the workspace uses for each role. It is settled once, for every worker."""

import logging
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, NamedTuple

from psycopg.types.json import Jsonb

from entrelinhas.errors import ModelError
from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.files import fetch_folder
from entrelinhas.schema.records import record, records
from entrelinhas.schema.statements import Statements
from entrelinhas.workers.context import Context

log = logging.getLogger(__name__)

SQL = Statements(__file__)


class Model(NamedTuple):
    model_id: int
    role: str
    state: Literal["active", "incoming", "idle"]
    name: str
    """Empty, as is the fingerprint, until a worker first needs the role and settles it."""
    revision: str | None
    fingerprint: str
    base_model_id: int | None
    """What it was trained from; None for one that was not trained here."""
    settings: dict[str, Any]

    @property
    def precision(self) -> str:
        return str(self.settings.get("precision", "float"))


def lock_workspace(connection: Connection) -> None:
    """Until the transaction ends, nobody else changes the workspace's models, scales or topics."""
    connection.execute(SQL["lock"])


def active(connection: Connection, role: str) -> Model:
    return records(connection, Model, SQL["active"], role=role)[0]


def find(connection: Connection, model_id: int) -> Model | None:
    """For an id that a user gave."""
    return record(connection, Model, SQL["by_id"], model_id=model_id)


def by_id(connection: Connection, model_id: int) -> Model:
    return records(connection, Model, SQL["by_id"], model_id=model_id)[0]


def register(
    connection: Connection,
    role: str,
    name: str,
    fingerprint: str,
    revision: str | None = None,
    settings: dict[str, Any] | None = None,
    base_model_id: int | None = None,
    settle: bool = True,
) -> int:
    """The model's id. It becomes the active one only with `settle`, in a role that has had none."""
    model = {"role": role, "name": name, "fingerprint": fingerprint, "revision": revision}
    details = {"settings": Jsonb(settings or {}), "base_model_id": base_model_id}
    with connection.transaction():
        lock_workspace(connection)
        known = scalar(connection, SQL["rename"], **model)
        settled = known or (settle and scalar(connection, SQL["settle"], **model, **details))
        return int(settled or scalar(connection, SQL["insert"], **model, **details))


def activate(connection: Connection, model_id: int) -> None:
    """Makes it the active model of its role, which queues whatever that role computes."""
    with connection.transaction():
        lock_workspace(connection)
        model = by_id(connection, model_id)
        if model.state != "active":
            if scalar(connection, SQL["loses_calibration"], model_id=model_id, role=model.role):
                log.warning(
                    "The calibration belongs to the previous grader. "
                    "Run `entrelinhas calibrate` to fit model %d too.", model_id,
                )  # fmt: skip
            connection.execute(SQL["retire"], {"role": model.role, "state": "active"})
            connection.execute(SQL["set_state"], {"model_id": model_id, "state": "active"})
            if model.role == "grader":
                connection.execute(SQL["queue_essays"], {"model_id": model_id})


def bring_in(connection: Connection, model: Model) -> None:
    """Has workers compute a model's results beside the active one's, and only then activate it."""
    lock_workspace(connection)
    connection.execute(SQL["retire"], {"role": model.role, "state": "incoming"})
    if model.state != "active":
        connection.execute(SQL["set_state"], {"model_id": model.model_id, "state": "incoming"})


def adopt(
    connection: Connection, role: str, name: str, fingerprint: str, settings: dict[str, Any] | None = None
) -> int:
    """The id for a model that comes with the installed software, which an upgrade may have replaced."""
    current = active(connection, role)
    if current.fingerprint == fingerprint:
        return int(current.model_id)
    with connection.transaction():
        model_id = register(connection, role, name, fingerprint, settings=settings)
        if model_id < active(connection, role).model_id:
            raise ModelError(
                f"This workspace uses a newer {role} than the {name} installed here. Upgrade this "
                f"installation, or go back to it with `entrelinhas models activate {model_id}`."
            )
        activate(connection, model_id)
    return model_id


def stored_folder(
    context: Context, model: Model, assemble: Callable[[Path, Path], object] = Path.rename
) -> Path:
    """A model trained here is copied from the database to this host's workspace folder, once."""
    folder: Path = context.settings.home / "models" / model.fingerprint
    if not folder.exists():
        context.settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            stored, whole = Path(scratch, "stored"), Path(scratch, "whole")
            fetch_folder(context.connection, "model", model.model_id, stored)
            assemble(stored, whole)
            # Another worker on this host may have got there first.
            with suppress(OSError):
                whole.rename(folder)
    return folder
