"""Hands new essays to this release's grader, at the severity that the school had. No stored grade changes."""

import logging

import numpy as np

from entrelinhas.analysis.essays.estimate.levels import Scale, match_scale
from entrelinhas.analysis.essays.training.plan import GRADER
from entrelinhas.schema.database import Connection
from entrelinhas.schema.statements import Statements
from entrelinhas.workers.context import Context
from entrelinhas.workers.models import calibration, graders, registry, scores, upgrades
from entrelinhas.workers.models.registry import Model

log = logging.getLogger(__name__)

SQL = Statements(__file__)
SAMPLE = 40
"""So many graded essays are scored again, to learn how the two graders' estimates relate."""


def current_grader(context: Context) -> Model:
    """The active grader, once it is one that this release can run. Call it outside a claim."""
    connection = context.connection
    active = registry.active(connection, graders.ROLE)
    if not active.name:
        graders.register_shipped(context)
    elif not graders.is_installed(active):
        _replace(context, active)
    return registry.active(connection, graders.ROLE)


def _replace(context: Context, old: Model) -> None:
    connection, new = context.connection, graders.register_successor(context, old)
    registry.refuse_if_older(new, old)
    is_lost = graders.has_lost_its_base(old)
    # A grader that was fine-tuned on human grades has their severity in its weights.
    has_severity = is_lost and GRADER in upgrades.trainings_behind(connection, old)
    sample = []
    if has_severity or calibration.scales(connection, old.model_id):
        chosen = connection.execute(SQL["sample"], {"model_id": old.model_id, "limit": SAMPLE})
        sample = [essay_id for (essay_id,) in chosen]
        log.info("Scoring %d graded essays again, once, to give the new grader your severity.", len(sample))
        scores.score_in_batches(context, new, sample)
    with connection.transaction():
        registry.lock_workspace(connection)
        if registry.active(connection, graders.ROLE).model_id != old.model_id:
            return
        calibration.carry(
            connection, old.model_id, new.model_id, _match(connection, old, new, sample), has_severity
        )
        registry.activate(connection, new.model_id)
    log.info(
        "New essays are graded by this release's grader, model %d. Stored grades stay as they are.",
        new.model_id,
    )
    if is_lost:
        log.warning(
            "The grader trained here, model %d, starts from weights that this release has replaced. "
            "`entrelinhas models upgrade` trains it again from the stored grades.", old.model_id,
        )  # fmt: skip


def _match(connection: Connection, old: Model, new: Model, sample: list[int]) -> Scale | None:
    """Maps the new grader's estimates to the old one's. None where no essay has both."""
    pairs = connection.execute(
        SQL["pairs"], {"old": old.model_id, "new": new.model_id, "ids": sample}
    ).fetchall()
    if not pairs:
        return None
    new_estimates, old_estimates, margins = map(np.array, zip(*pairs, strict=True))
    return match_scale(new_estimates, old_estimates, float(margins.mean()))
