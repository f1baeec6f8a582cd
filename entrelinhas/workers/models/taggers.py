"""Records and loads the tagger."""

from typing import TYPE_CHECKING

from entrelinhas.analysis.language.release import release_hash
from entrelinhas.workers.context import Context
from entrelinhas.workers.models import registry
from entrelinhas.workers.models.registry import SHIPPED, Model

if TYPE_CHECKING:
    from entrelinhas.analysis.language.tagger import Tagger

ROLE = "tagger"


def is_installed(model: Model) -> bool:
    return model.settings.get("release") == release_hash()


def load(context: Context, name: str) -> "Tagger":
    from entrelinhas.analysis.language.tagger import Tagger

    return context.loaded(ROLE, name, lambda: Tagger.load(None if name == SHIPPED else name))


def register(context: Context, name: str) -> int:
    fingerprint = load(context, name).fingerprint
    return registry.register(
        context.connection, ROLE, name, fingerprint, settings={"release": release_hash()}
    )


def current(context: Context) -> Model:
    """The tagger of new books: the workspace's pipeline, as it is installed now. Call it outside a claim."""
    connection = context.connection
    active = registry.active(connection, ROLE)
    name = active.name or context.settings.tagger or SHIPPED
    if load(context, name).fingerprint != active.fingerprint:
        successor = registry.by_id(connection, register(context, name))
        registry.refuse_if_older(successor, active)
        registry.activate(connection, successor.model_id)
    return registry.active(connection, ROLE)
