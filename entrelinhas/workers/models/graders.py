"""Records and loads graders: the shipped one, and those that were fine-tuned on top of it."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from entrelinhas.analysis.essays import release
from entrelinhas.analysis.hashes import hash_folders, hash_together
from entrelinhas.errors import EntrelinhasError, ModelError
from entrelinhas.schema.database import Connection
from entrelinhas.schema.files import copy_folder
from entrelinhas.workers.context import Context
from entrelinhas.workers.models import registry
from entrelinhas.workers.models.registry import SHIPPED, Model

if TYPE_CHECKING:
    from entrelinhas.analysis.essays.grader import Grader

ROLE = "grader"


def is_installed(model: Model) -> bool:
    """Whether this release can run it. No release keeps an earlier one's weights or rules."""
    return model.settings.get("release") == release.release_hash()


def has_lost_its_base(model: Model) -> bool:
    """Whether it was trained on top of other weights than those shipped now."""
    return model.base_model_id is not None and model.settings["weights"] != release.weights_hash()


def load(context: Context, model: Model) -> "Grader":
    from entrelinhas.analysis.essays.grader import Grader

    if not is_installed(model):
        raise ModelError(f"Model {model.model_id} came with another release of Entrelinhas.")

    def build() -> Grader:
        return Grader(context.settings.device, model.precision, trained_folder(context, model))

    return context.loaded(ROLE, model.fingerprint, build)


def warm_up(context: Context) -> None:
    """Loads the grader of a workspace that has one, so that the first essay does not wait for it."""
    model = registry.active(context.connection, ROLE)
    if model.name and is_installed(model):
        from entrelinhas.analysis.essays.grader import sample_essay

        # The stage meets the same fault, and reports it.
        with suppress(EntrelinhasError):
            load(context, model).grade([sample_essay()])


def trained_folder(context: Context, model: Model) -> Path | None:
    return registry.stored_folder(context, model) if model.base_model_id else None


def register_shipped(context: Context, precision: str | None = None) -> int:
    """By default at the precision that is fastest here."""
    from entrelinhas.analysis.encoder.precision import fastest_precision
    from entrelinhas.analysis.essays.bundle import encoders_of

    fastest = fastest_precision(encoders_of(release.SHIPPED)["style"], context.settings.device)
    precision = precision or context.settings.precision or fastest
    return _register(context.connection, SHIPPED, {"precision": precision})


def register_trained(
    connection: Connection, name: str, folder: Path, settings: dict[str, Any], base: Model
) -> int:
    own = {"precision": base.precision, "weights": release.weights_hash(), "files": hash_folders(folder)}
    return _register(connection, name, settings | own, base.model_id)


def register_successor(context: Context, model: Model) -> Model:
    """This release's version of a grader: with its own trained weights if they still fit, or else without."""
    connection = context.connection
    if model.base_model_id is None or has_lost_its_base(model):
        return registry.by_id(connection, register_shipped(context, model.precision))
    with connection.transaction():
        successor_id = _register(connection, model.name, model.settings, model.model_id)
        copy_folder(connection, "model", model.model_id, successor_id)
    return registry.by_id(connection, successor_id)


def _register(connection: Connection, name: str, settings: dict[str, Any], base_id: int | None = None) -> int:
    settings = settings | {"release": release.release_hash()}
    fingerprint = hash_together(*(settings.get(part, "") for part in ("release", "precision", "files")))
    return registry.register(connection, ROLE, name, fingerprint, None, settings, base_id)
