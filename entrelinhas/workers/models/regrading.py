"""Moves every stored grade to the active grader. The old ones are shown until all are ready."""

import logging

from psycopg.types.json import Jsonb

from entrelinhas.errors import InputError
from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.statements import Statements
from entrelinhas.workers.models import calibration, graders, registry, upgrades
from entrelinhas.workers.models.upgrades import Upgrade

log = logging.getLogger(__name__)

SQL = Statements(__file__)


def switch(connection: Connection, model_id: int) -> None:
    """A user's choice of a grader. Where all its scores are stored already, they are shown at once."""
    with connection.transaction():
        cancel(connection)
        registry.activate(connection, model_id)
        upgrades.begin(connection, graders.ROLE)
        advance(connection)


def go_back(connection: Connection, model_id: int) -> None:
    """Shows the stored scores of a grader that this release cannot run."""
    with connection.transaction():
        cancel(connection)
        registry.lock_workspace(connection)
        upgrades.show_scores(connection, model_id)


def cancel(connection: Connection) -> None:
    upgrades.cancel(connection, graders.ROLE)
    connection.execute(SQL["drop_requests"])
    connection.execute(SQL["drop_retrainings"])


def advance(connection: Connection) -> None:
    """Queues what the pending upgrade still needs, or else ends it. Call it in a transaction."""
    registry.lock_workspace(connection)
    if (upgrade := upgrades.pending(connection, graders.ROLE)) is None:
        return
    if upgrade.retrains and _queue_retraining(connection, upgrade):
        return
    model_id = registry.active(connection, graders.ROLE).model_id
    upgrades.request_all_scores(connection, model_id)
    if scalar(connection, SQL["is_waiting"]):
        return
    outcome = _refit_calibrations(connection, model_id)
    move = {"upgrade_id": upgrade.upgrade_id, "model_id": model_id}
    for query in (SQL["retrainings"], SQL["moves"]):
        (counts,) = connection.execute(query, move)
        outcome |= counts._asdict()
    connection.execute(SQL["note_replaced"], move)
    upgrades.show_scores(connection, model_id)
    upgrades.finish(connection, upgrade, model_id, outcome)


def _queue_retraining(connection: Connection, upgrade: Upgrade) -> bool:
    """Returns whether any grader had to be."""
    connection.execute(SQL["has_queued_training"], {"upgrade_id": upgrade.upgrade_id})
    lost = [*filter(graders.has_lost_its_base, upgrades.shown_models(connection, graders.ROLE))]
    if not lost or registry.active(connection, graders.ROLE).base_model_id:
        return False
    log.info(
        "Model %d was trained on top of a grader that this release has replaced, "
        "so it is trained again from the stored grades.", lost[-1].model_id,
    )  # fmt: skip
    for kind, settings in upgrades.trainings_behind(connection, lost[-1]).items():
        own = {"activate": True, "upgrade_id": upgrade.upgrade_id}
        connection.execute(SQL["queue_training"], {"kind": kind, "settings": Jsonb(settings | own)})
    return True


def _refit_calibrations(connection: Connection, model_id: int) -> dict[str, int]:
    counts = {"calibrations": 0, "not_calibrated": 0}
    for collection, grader in connection.execute(
        SQL["wanted_calibrations"], {"model_id": model_id}
    ).fetchall():
        try:
            calibration.fit(connection, model_id, collection, grader)
            counts["calibrations"] += 1
        except InputError:
            counts["not_calibrated"] += 1
    return counts
