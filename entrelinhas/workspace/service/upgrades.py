"""Moving a workspace to the models of this release."""

import logging
from typing import Literal, NamedTuple

from entrelinhas.queries.rows import Rows
from entrelinhas.schema.database import Connection
from entrelinhas.translation import Message
from entrelinhas.workers.models import upgrades
from entrelinhas.workers.models.upgrade_report import report
from entrelinhas.workers.stages import BY_NAME
from entrelinhas.workspace.arguments import resolve
from entrelinhas.workspace.session import Session

log = logging.getLogger(__name__)


class Standing(NamedTuple):
    """Where the stored results of one role stand."""

    role: str
    state: Literal["current", "outdated", "upgrading"]
    report: list[Message]
    """What the last upgrade moved."""


def models_upgrade(
    session: Session, role: str | None = None, wait: bool = False, check: bool = False
) -> Rows:
    """Queue regrading and re-tagging with this release's models, and show what the last upgrade moved.

    The old results are shown until the new ones are complete. With `wait`, it does the work itself.
    With `check`, it only shows where each role stands.
    """
    chosen = [resolve(role, upgrades.ROLES, "role")] if role else upgrades.ROLES
    for each in () if check else chosen:
        upgrades.begin(session.connection, each, retrains=True)
    if wait and not check:
        session.catch_up(*BY_NAME)
    found = standings(session.connection)
    if not session.runner.is_quiet and any(each.state == "upgrading" for each in found):
        log.info("Queued. `entrelinhas work` or `serve` does it; `models upgrade --check` shows what moved.")
    return Rows(list(Standing._fields), [(*each[:2], " ".join(each.report) or None) for each in found])


def standings(connection: Connection) -> list[Standing]:
    return [standing(connection, role) for role in upgrades.ROLES]


def standing(connection: Connection, role: str) -> Standing:
    last = upgrades.latest(connection, role)
    if last and not last.is_finished:
        return Standing(role, "upgrading", [])
    moved = report(role, last.outcome) if last else []
    return Standing(role, "outdated" if upgrades.is_outdated(connection, role) else "current", moved)
