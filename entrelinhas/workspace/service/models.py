"""Choosing and activating models."""

import logging
from typing import get_args

from entrelinhas.errors import InputError, UsageError
from entrelinhas.queries import service
from entrelinhas.queries.rows import Rows
from entrelinhas.settings import Precision
from entrelinhas.workers.models import graders, registry, taggers, upgrades
from entrelinhas.workers.models.registry import SHIPPED, Model
from entrelinhas.workers.stages import UPGRADING
from entrelinhas.workers.stages.stage import is_pending
from entrelinhas.workspace.arguments import resolve
from entrelinhas.workspace.books.jobs import add_default_jobs
from entrelinhas.workspace.session import Session

log = logging.getLogger(__name__)


def models(session: Session) -> Rows:
    """List the models that this workspace has used."""
    listed = service.models(session.connection)
    releases = [_release_of(registry.by_id(session.connection, row[0])) for row in listed.values]
    return Rows(
        [*listed.columns, "release"],
        [(*row, each) for row, each in zip(listed.values, releases, strict=True)],
    )


def _release_of(model: Model) -> str | None:
    """An encoder for books belongs to no release."""
    is_installed = upgrades.IS_INSTALLED.get(model.role)
    return is_installed and ("current" if is_installed(model) else "earlier")


def models_use(session: Session, role: str, name: str, precision: Precision | None = None) -> Rows:
    """Choose the book-encoder (a hub name or a folder), the tagger (a spaCy pipeline) or the grader.

    The last two take the name "shipped".
    """
    role = resolve(role, ("book-encoder", "tagger", "grader"), "role")
    if precision not in (None, *get_args(Precision)) or (precision and role == "tagger"):
        raise UsageError("--precision is float, int8 or int7, for the book-encoder or the grader.")
    if role == taggers.ROLE:
        model_id = taggers.register(session.context, name)
    elif role == graders.ROLE:
        resolve(name, [SHIPPED], role)
        model_id = _shipped_grader(session, precision)
    else:
        from entrelinhas.analysis.encoder.checkpoint import find
        from entrelinhas.workers.models import encoders

        model_id = encoders.register(session.context, find(name), precision)
    return models_activate(session, model_id)


def models_activate(session: Session, model_id: int) -> Rows:
    """Switch to a model, or back to one. Old results stay until the new ones are complete."""
    connection = session.connection
    model = registry.find(connection, int(model_id))
    if model is None or not model.name:
        raise InputError(f"There is no model {model_id}. `entrelinhas models` lists them.")
    if model.role == graders.ROLE:
        _activate_grader(session, model)
    elif model.role == taggers.ROLE:
        if not taggers.is_installed(model):
            raise InputError(f"Model {model_id} came with another release of Entrelinhas, and cannot be run.")
        with connection.transaction():
            registry.activate(connection, model.model_id)
            upgrades.begin(connection, model.role)
    else:
        with connection.transaction():
            registry.bring_in(connection, model)
            add_default_jobs(session)
    if is_pending(connection, *UPGRADING, "activate"):
        log.info("Run `entrelinhas work` to compute the results that model %d lacks.", model.model_id)
    return models(session)


def _activate_grader(session: Session, model: Model) -> None:
    from entrelinhas.workers.models import calibration, regrading

    connection = session.connection
    if graders.is_installed(model):
        regrading.switch(connection, model.model_id)
        return
    regrading.go_back(connection, model.model_id)
    if model.base_model_id and not graders.has_lost_its_base(model):
        successor = graders.register_successor(session.context, model)
        with connection.transaction():
            registry.activate(connection, successor.model_id)
            if not calibration.scales(connection, successor.model_id):
                calibration.carry(connection, model.model_id, successor.model_id, None, everywhere=False)
    log.warning(
        "Model %d came with an earlier release. The grades that it gave are shown again, and new essays go "
        "to this release's grader. `entrelinhas models upgrade` moves them all to that one.", model.model_id,
    )  # fmt: skip


def _shipped_grader(session: Session, precision: str | None) -> int:
    """Its id. Precision moves its estimates so little that calibrations are copied."""
    from entrelinhas.workers.models import calibration

    previous = registry.active(session.connection, graders.ROLE)
    model_id = graders.register_shipped(session.context, precision)
    if previous.name == SHIPPED and graders.is_installed(previous) and previous.model_id != model_id:
        calibration.copy(session.connection, previous.model_id, model_id)
    return model_id
