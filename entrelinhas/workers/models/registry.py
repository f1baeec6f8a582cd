"""Which model the workspace uses for each role. It is settled once, for every worker."""

import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, NamedTuple

from psycopg.types.json import Jsonb

from entrelinhas.errors import ModelError
from entrelinhas.files import make_private_folder
from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.files import fetch_folder
from entrelinhas.schema.records import record, records
from entrelinhas.schema.statements import Statements
from entrelinhas.workers.context import Context

SQL = Statements(__file__)
SHIPPED = "shipped"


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
    """For a grader or a tagger, `release` is the hash of the shipped files and rules that it ran with."""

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
) -> int:
    """The model's id. It becomes the active one only in a role that has had none."""
    model = {"role": role, "name": name, "fingerprint": fingerprint, "revision": revision}
    details = {"settings": Jsonb(settings or {}), "base_model_id": base_model_id}
    with connection.transaction():
        lock_workspace(connection)
        known = scalar(connection, SQL["rename"], **model)
        settled = known or scalar(connection, SQL["settle"], **model, **details)
        return int(settled or scalar(connection, SQL["insert"], **model, **details))


def activate(connection: Connection, model_id: int) -> None:
    """From now on, the new work of its role goes to this model."""
    with connection.transaction():
        lock_workspace(connection)
        model = by_id(connection, model_id)
        if model.state != "active":
            connection.execute(SQL["retire"], {"role": model.role, "state": "active"})
            connection.execute(SQL["set_state"], {"model_id": model_id, "state": "active"})


def bring_in(connection: Connection, model: Model) -> None:
    """Has workers compute a model's results beside the active one's, and only then activate it."""
    lock_workspace(connection)
    connection.execute(SQL["retire"], {"role": model.role, "state": "incoming"})
    if model.state != "active":
        connection.execute(SQL["set_state"], {"model_id": model.model_id, "state": "incoming"})


def refuse_if_older(model: Model, active: Model) -> None:
    """Two installations that share a workspace must not keep replacing each other's models."""
    if model.model_id < active.model_id:
        raise ModelError(
            f"This workspace uses a newer {model.role} than the one installed here. Upgrade this "
            f"installation, or go back to it with `entrelinhas models activate {model.model_id}`."
        )


def stored_folder(
    context: Context, model: Model, assemble: Callable[[Path, Path], object] = Path.rename
) -> Path:
    """A model trained here is copied from the database to this host's workspace folder, once."""
    folder: Path = context.settings.home / "models" / model.fingerprint
    if not folder.exists():
        make_private_folder(context.settings.home)
        folder.parent.mkdir(exist_ok=True)
        # Windows cannot delete weights that are still mapped.
        with tempfile.TemporaryDirectory(dir=folder.parent, ignore_cleanup_errors=True) as scratch:
            stored, whole = Path(scratch, "stored"), Path(scratch, "whole")
            fetch_folder(context.connection, "model", model.model_id, stored)
            assemble(stored, whole)
            # Another worker on this host may have got there first.
            with suppress(OSError):
                whole.rename(folder)
    return folder
