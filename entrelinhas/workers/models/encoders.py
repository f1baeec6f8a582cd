"""Loads the encoder that the workspace has recorded for books."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from entrelinhas.analysis.encoder.checkpoint import Checkpoint, find, find_book_encoder
from entrelinhas.analysis.patterns.choices import default_layer
from entrelinhas.errors import EntrelinhasError, ModelError
from entrelinhas.workers.context import Context
from entrelinhas.workers.models import registry
from entrelinhas.workers.models.registry import Model

if TYPE_CHECKING:
    from entrelinhas.analysis.encoder.encoder import Encoder

ROLE = "book-encoder"

# A server's worker and its pages use one copy, for as long as either holds it.
_in_memory: "WeakValueDictionary[tuple[Checkpoint, str, str | None], Encoder]" = WeakValueDictionary()
_loading = Lock()


def settle(context: Context) -> Model:
    """The active encoder's row, after choosing one if the workspace has none. Call it outside a claim."""
    if not registry.active(context.connection, ROLE).name:
        chosen = context.settings.book_encoder
        register(context, find(chosen) if chosen else find_book_encoder())
    return registry.active(context.connection, ROLE)


def register(context: Context, checkpoint: Checkpoint, precision: str | None = None) -> int:
    """Records a checkpoint, once it has proved to load: by default, at the fastest faithful precision."""
    from entrelinhas.analysis.encoder.precision import fastest_precision, is_faithful

    asked = precision or context.settings.precision
    checkpoint = replace(
        checkpoint, precision=asked or fastest_precision(checkpoint, context.settings.device)
    )
    encoder = _load(context, checkpoint)
    depth, width = encoder.network.depth, encoder.network.width
    if not asked and checkpoint.precision != "float" and not is_faithful(encoder, default_layer(depth)):
        return register(context, checkpoint, "float")
    shape = {"depth": depth, "width": width, "layer": default_layer(depth), "precision": checkpoint.precision}
    return registry.register(
        context.connection, ROLE, checkpoint.name, checkpoint.fingerprint, checkpoint.revision, shape
    )


def encoder_of(context: Context, model: Model) -> "Encoder":
    return _load(context, checkpoint_of(context, model), model.state)


def warm_up(context: Context) -> None:
    """Loads the encoder of a workspace that has one, so that the first typed phrase does not wait for it."""
    model = registry.active(context.connection, ROLE)
    if model.name:
        # The stage meets the same fault, and reports it.
        with suppress(EntrelinhasError):
            encoder = encoder_of(context, model)
            encoder.read(encoder.sample("check")[:1], [model.settings["layer"]])


def checkpoint_of(context: Context, model: Model) -> Checkpoint:
    def locate() -> Checkpoint:
        if model.base_model_id:
            return _trained(context, model, registry.by_id(context.connection, model.base_model_id))
        checkpoint = replace(find(model.name, model.revision), precision=model.precision)
        if checkpoint.fingerprint != model.fingerprint:
            raise ModelError(
                f"The files of {model.name} have changed since this workspace chose it. Put the old ones "
                f"back, or switch to the new ones with `entrelinhas models use {ROLE} {model.name}`."
            )
        return checkpoint

    return context.loaded(f"checkpoint {model.model_id}", model.name, locate)


def _load(context: Context, checkpoint: Checkpoint, state: str = "active") -> "Encoder":
    from entrelinhas.analysis.encoder.encoder import Encoder

    def shared() -> Encoder:
        device = context.settings.device
        key = checkpoint, checkpoint.fingerprint, device
        with _loading:
            return _in_memory.get(key) or _in_memory.setdefault(key, Encoder(checkpoint, device))

    return context.loaded(f"{state} {ROLE}", checkpoint, shared)


def _trained(context: Context, model: Model, base: Model) -> Checkpoint:
    def assemble(stored: Path, whole: Path) -> None:
        from entrelinhas.analysis.encoder import adaptation

        adaptation.assemble(stored, lambda: checkpoint_of(context, base), whole)

    return Checkpoint(model.name, registry.stored_folder(context, model, assemble), precision=model.precision)
