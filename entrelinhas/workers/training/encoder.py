"""Trains a period encoder on the books, and registers it."""

import hashlib
import logging
from itertools import accumulate

from entrelinhas.analysis.encoder.adaptation import Adaptation
from entrelinhas.analysis.hashes import hash_folders, hash_together
from entrelinhas.errors import InputError
from entrelinhas.schema.statements import Statements
from entrelinhas.workers.models import encoders, registry
from entrelinhas.workers.training.job import Job

log = logging.getLogger(__name__)

SQL = Statements(__file__)
HELD_OUT_SHARE = 0.05
MOST_HELD_OUT = 500


def train(job: Job) -> None:
    context, epochs = job.context, job.settings["epochs"]
    base = registry.by_id(context.connection, job.settings["base_model_id"])
    # A job resumed on other hardware goes on the way it began.
    adapters = job.epochs[0]["adapters"] if job.epochs else None
    trainer = Adaptation(
        encoders.checkpoint_of(context, base), context.settings.device, job.settings["seed"], adapters
    )
    held_out, training = map(trainer.sequences, _split(job))
    state = job.checkpoint / "state.pt"
    if state.exists():
        trainer.load_state(state)
    if not job.epochs:
        job.record_epoch(0, {"held_out_loss": trainer.held_out_loss(held_out), "adapters": trainer.adapters})
    for epoch in range(len(job.epochs), epochs + 1):
        training_loss = trainer.train_epoch(training, epoch, epochs)
        trainer.save_state(state)
        job.record_epoch(
            epoch, {"training_loss": training_loss, "held_out_loss": trainer.held_out_loss(held_out)}
        )
        log.info("Epoch %d of %d: held-out loss %.3f", epoch, epochs, job.epochs[epoch]["held_out_loss"])
    trainer.save_model(folder := job.scratch / "model")
    before, after = (job.epochs[epoch]["held_out_loss"] for epoch in (0, epochs))
    outcome = {"held_out_loss_before": before, "held_out_loss_after": after}
    fingerprint = hash_together(base.fingerprint, hash_folders(folder))
    model_id = registry.register(
        context.connection, encoders.ROLE, job.model_name, fingerprint, None, base.settings, base.model_id
    )
    job.finish(model_id, folder, outcome)
    log.info(
        "Held-out loss went from %.3f to %.3f. `entrelinhas models activate %d` uses this encoder.",
        before,
        after,
        model_id,
    )


def _split(job: Job) -> tuple[list[str], list[str]]:
    """Held-out and training sentences. A sentence that is repeated is used once, so it cannot be in both."""
    rows = job.context.connection.execute(SQL["sentences"], {"book_ids": job.settings["book_ids"]})
    texts = sorted(
        (text for (text,) in rows),
        key=lambda text: hashlib.sha256(f"{job.settings['seed']}{text}".encode()).digest(),
    )
    if len(texts) < 2:
        raise InputError("The books of this job are gone, or have too few sentences to train on.")
    held_out = min(max(1, round(len(texts) * HELD_OUT_SHARE)), MOST_HELD_OUT)
    training, most = texts[held_out:], job.settings["words"] or float("inf")
    words_before = accumulate((len(text.split()) for text in training), initial=0)
    return texts[:held_out], [
        text for text, words in zip(training, words_before, strict=False) if words < most
    ]
