"""Fits the model's grades to the severity of a school's own."""

import logging
from typing import TYPE_CHECKING

from entrelinhas.analysis.essays.training.plan import GRADER
from entrelinhas.errors import InputError, UsageError
from entrelinhas.queries.rows import Rows
from entrelinhas.translation import Message
from entrelinhas.workers.models import upgrades
from entrelinhas.workspace.essays.evaluation import have_scored
from entrelinhas.workspace.essays.names import find_collection, find_grader, find_grader_model
from entrelinhas.workspace.session import Session

if TYPE_CHECKING:
    from entrelinhas.workers.models.calibration import Effect

log = logging.getLogger(__name__)

TOO_FEW = Message(
    "Calibration needs at least {fewest} scored essays with a human grade above zero, and about 30 is "
    "better. It found {count}. Enter more with `entrelinhas mark`."
)


def calibrate(
    session: Session,
    collection: str | None = None,
    grader: str | None = None,
    reset: bool = False,
    undo: bool = False,
    dry_run: bool = False,
) -> Rows:
    """Fit the grades to the severity of the human ones, for one collection or for all.

    The errors after it are measured on essays left out of the fit, and `dry_run` only measures them.
    `undo` goes back to the scale before the last fit, and `reset` to the model's own.
    """
    from entrelinhas.workers.models import calibration

    if reset + undo + dry_run > 1:
        raise UsageError("Choose one of --reset, --undo and --dry-run.")
    connection = session.connection
    collection, grader = find_collection(session, collection), find_grader(session, grader)
    if not (reset or undo):
        session.catch_up("grade")
    active = find_grader_model(session, None)
    earlier = [each.model_id for each in upgrades.shown_models(connection, "grader") if each != active]
    if reset or undo:
        models = [active.model_id, *earlier]
        return Rows.one(changed=sum(calibration.reset(connection, id_, collection, undo) for id_ in models))
    if dry_run:
        return _summary(calibration_effect(session, collection, grader), changed=0)
    _score_the_graded(session, collection, grader)
    effect, changed = calibration.fit(connection, active.model_id, collection, grader)
    for model_id in earlier:
        try:
            changed += calibration.fit(connection, model_id, collection, grader)[1]
        except InputError:
            log.warning(
                "Too few of these essays were graded by model %d, so its grades stay as they are. "
                "`entrelinhas models upgrade` replaces them.", model_id,
            )  # fmt: skip
    return _summary(effect, changed)


def calibration_effect(session: Session, collection: str | None, grader: str | None) -> "Effect":
    """What calibrating would do. It changes no grade."""
    from entrelinhas.workers.models import calibration

    collection, grader = find_collection(session, collection), find_grader(session, grader)
    return calibration.measure(
        session.connection, _score_the_graded(session, collection, grader), collection, grader
    )


def _score_the_graded(session: Session, collection: str | None, grader: str | None) -> int:
    """Has the active grader score the essays that people have graded, and returns its id."""
    from entrelinhas.analysis.essays.estimate.levels import FEWEST_TO_CALIBRATE
    from entrelinhas.workers.models import human_grades

    active = find_grader_model(session, None)
    labelled = human_grades.labelled(session.connection, GRADER, active.model_id, collection, grader)
    if len(labelled) < FEWEST_TO_CALIBRATE:
        raise InputError(TOO_FEW.filled(fewest=FEWEST_TO_CALIBRATE, count=len(labelled)))
    have_scored(session, active, [row.essay_id for row in labelled if not row.estimates])
    return active.model_id


def _summary(effect: "Effect", changed: int) -> Rows:
    return Rows.one(
        essays=effect.essays,
        bias_before=effect.shown.bias,
        bias_after=effect.left_out.bias,
        mean_error_before=effect.shown.mean_error,
        mean_error_after=effect.left_out.mean_error,
        changed=changed,
    )
