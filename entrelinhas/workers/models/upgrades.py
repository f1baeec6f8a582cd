"""Requests to move the stored grades or tags to another model. Nothing moves without one."""

import logging
from collections.abc import Callable
from typing import Any, NamedTuple

from psycopg.types.json import Jsonb

from entrelinhas.schema.database import Connection
from entrelinhas.schema.records import record
from entrelinhas.schema.statements import Statements
from entrelinhas.workers.models import graders, registry, taggers
from entrelinhas.workers.models.registry import Model
from entrelinhas.workers.models.upgrade_report import report

log = logging.getLogger(__name__)

SQL = Statements(__file__)
IS_INSTALLED: dict[str, Callable[[Model], bool]] = {
    graders.ROLE: graders.is_installed,
    taggers.ROLE: taggers.is_installed,
}
ROLES = tuple(IS_INSTALLED)
WAITED_FOR, IN_BACKGROUND = 0, 1
"""The turns of a request for a score."""


class Upgrade(NamedTuple):
    upgrade_id: int
    role: str
    retrains: bool
    model_id: int | None
    outcome: dict[str, Any]
    is_finished: bool


def shown_models(connection: Connection, role: str) -> list[Model]:
    ids = connection.execute(SQL["shown"], {"role": role}).fetchall()
    return [registry.by_id(connection, model_id) for (model_id,) in ids]


def is_outdated(connection: Connection, role: str) -> bool:
    """Whether any result that is shown came from another model than new work would go to."""
    shown = shown_models(connection, role)
    return any(model.state != "active" or not IS_INSTALLED[role](model) for model in shown)


def latest(connection: Connection, role: str) -> Upgrade | None:
    return record(connection, Upgrade, SQL["latest"], role=role)


def pending(connection: Connection, role: str) -> Upgrade | None:
    upgrade = latest(connection, role)
    return upgrade if upgrade and not upgrade.is_finished else None


def begin(connection: Connection, role: str, retrains: bool = False) -> None:
    """Queues the move to the role's active model, if any result needs it and none is under way."""
    if is_outdated(connection, role):
        connection.execute(SQL["begin"], {"role": role, "retrains": retrains})


def cancel(connection: Connection, role: str) -> None:
    connection.execute(SQL["cancel"], {"role": role})


def finish(connection: Connection, upgrade: Upgrade, model_id: int, outcome: dict[str, Any]) -> None:
    ended = {"upgrade_id": upgrade.upgrade_id, "model_id": model_id, "outcome": Jsonb(outcome)}
    connection.execute(SQL["finish"], ended)
    log.info("%s", " ".join(report(upgrade.role, outcome)))


def request_scores(connection: Connection, model_id: int, essay_ids: list[int]) -> list[int]:
    """For someone who waits. Returns the ids of the requests."""
    asked = {"model_id": model_id, "ids": essay_ids, "turn": WAITED_FOR}
    connection.execute(SQL["request_scores"], asked)
    return [request_id for (request_id,) in connection.execute(SQL["requests"], asked)]


def request_all_scores(connection: Connection, model_id: int) -> None:
    connection.execute(SQL["request_scores"], {"model_id": model_id, "ids": None, "turn": IN_BACKGROUND})


def show_scores(connection: Connection, model_id: int, essay_ids: list[int] | None = None) -> None:
    """Shows the model's scores of these essays, or all that it has in place of another model's."""
    with connection.transaction():
        hidden = connection.execute(SQL["hide_scores"], {"model_id": model_id, "ids": essay_ids})
        ids = [essay_id for (essay_id,) in hidden] if essay_ids is None else essay_ids
        connection.execute(SQL["show_scores"], {"model_id": model_id, "ids": ids})


def trainings_behind(connection: Connection, model: Model) -> dict[str, dict[str, Any]]:
    """For each kind of training that went into a model, the settings of the latest."""
    return dict(connection.execute(SQL["trainings_behind"], {"model_id": model.model_id}).fetchall())
