"""Choosing and activating models."""

import logging
from typing import get_args

from entrelinhas.errors import InputError, UsageError
from entrelinhas.queries import service
from entrelinhas.queries.rows import Rows
from entrelinhas.settings import Precision
from entrelinhas.workers.models import registry
from entrelinhas.workspace.arguments import resolve
from entrelinhas.workspace.books.topics import add_default_jobs
from entrelinhas.workspace.session import Session

log = logging.getLogger(__name__)


def models(session: Session) -> Rows:
    """List the models that this workspace has used."""
    return service.models(session.connection)


def models_use(session: Session, role: str, name: str, precision: Precision | None = None) -> Rows:
    """Choose the book-encoder (a hub name or a folder), the tagger (a spaCy pipeline) or the grader.

    The last two take the name "shipped".
    """
    role = resolve(role, ("book-encoder", "tagger", "grader"), "role")
    if precision not in (None, *get_args(Precision)) or (precision and role == "tagger"):
        raise UsageError("--precision is float, int8 or int7, for the book-encoder or the grader.")
    if role == "tagger":
        from entrelinhas.workers.stages import tag

        model_id = registry.register(
            session.connection, role, name, tag.load(session.context, name).fingerprint
        )
    elif role == "grader":
        from entrelinhas.workers.stages import grade

        resolve(name, [grade.SHIPPED], role)
        model_id = grade.choose_shipped(session.context, precision)
    else:
        from entrelinhas.analysis.encoder.checkpoint import find
        from entrelinhas.workers.models import encoders

        model_id = encoders.register(session.context, find(name), precision)
    return models_activate(session, model_id)


def models_activate(session: Session, model_id: int) -> Rows:
    """Switch to a model, or back to one. Old vectors stay until the new ones are complete."""
    connection = session.connection
    model = registry.find(connection, int(model_id))
    if model is None or not model.name:
        raise InputError(f"There is no model {model_id}. `entrelinhas models` lists them.")
    if model.role != "book-encoder":
        registry.activate(connection, model.model_id)
    else:
        with connection.transaction():
            registry.bring_in(connection, model)
            add_default_jobs(session)
    if model.state != "active":
        log.info("Run `entrelinhas work` to compute the results that model %d lacks.", model.model_id)
    return models(session)
