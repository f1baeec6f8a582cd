"""Runs a job that fine-tunes a part of the grader, and activates the result if it earns it."""

import json
import logging
import math
import shutil
from collections.abc import Callable
from typing import Any

from entrelinhas.analysis.encoder.checkpoint import find
from entrelinhas.analysis.encoder.hardware import pick_device
from entrelinhas.analysis.essays.bundle import theme_hash
from entrelinhas.analysis.essays.estimate import tuned
from entrelinhas.analysis.essays.estimate.networks import Example
from entrelinhas.analysis.essays.grader import Grader
from entrelinhas.analysis.essays.text import draft
from entrelinhas.analysis.essays.training import plan
from entrelinhas.analysis.essays.training.plan import HELD_OUT, TRAINING, VALIDATION, Options
from entrelinhas.analysis.essays.training.splits import theme_of
from entrelinhas.analysis.essays.training.tasks import Grading, Labelled, Matching, Task
from entrelinhas.analysis.essays.training.trainer import Metrics, Trainer
from entrelinhas.errors import InputError, ModelError
from entrelinhas.workers.context import Context
from entrelinhas.workers.models import graders, human_grades, registry, regrading, scores, succession
from entrelinhas.workers.training.job import Job

log = logging.getLogger(__name__)

SNAPSHOT = "snapshot.json"


def prepare(context: Context, kind: str, collection: str | None) -> None:
    """Training starts from the active grader's estimates, which essays graded by an earlier one lack."""
    model = succession.current_grader(context)
    labelled = human_grades.labelled(context.connection, kind, model.model_id, collection)
    scores.score_in_batches(
        context, model, [row.essay_id for row in labelled if row.is_graded and not row.prior]
    )


def train_grading(job: Job) -> None:
    """Fine-tunes an encoder to give the workspace's human grades."""
    _fine_tune(job, plan.GRADER, lambda rows, _: Grading(rows))


def train_matching(job: Job) -> None:
    """Fine-tunes an encoder to tell an essay's own prompt from another."""
    seed = job.settings["options"]["seed"]
    _fine_tune(
        job,
        plan.OFF_TOPIC,
        lambda rows, rival: Matching(rows, seed, lambda essay: rival.relevance(essay).score),
    )


def _fine_tune(job: Job, kind: str, make_task: Callable[[list[Labelled], Grader], Task]) -> None:
    context, options = job.context, Options(**job.settings["options"])
    device = pick_device(context.settings.device)
    snapshot = _snapshot(job, kind, options, device.type)
    base = registry.by_id(context.connection, snapshot["base_model_id"])
    rows = _rows(job, kind, snapshot)
    try:
        rival = graders.load(context, base)
        encoder = (
            find(options.encoder)
            if options.encoder
            else rival.encoders["style" if kind == plan.GRADER else "meaning"]
        )
        network = tuned.build(kind, encoder, snapshot["top_layers"], device)
    except ModelError as error:
        # A job with a bad encoder is set aside, so that it does not stop every worker that meets it.
        raise InputError(str(error)) from error
    task = make_task(rows, rival)
    validation, held_out = task.examples(VALIDATION), task.examples(HELD_OUT)

    trainer = Trainer(network, options, job.checkpoint)
    for epoch, losses, outputs in trainer.run(lambda epoch: task.examples(TRAINING, epoch), validation):
        metrics = _plain(losses | task.measure(validation, outputs, task.card(validation, outputs)))
        job.record_epoch(epoch, metrics)
        log.info(
            "Training %d, epoch %d of %d: %s", job.training_id, epoch, options.epochs, json.dumps(metrics)
        )

    card = task.card(validation, network.predict(validation))
    contest = task.contest(network.predict(held_out), card)
    card["themes"] = sorted(
        {theme_hash(row.example.draft.essay.prompt_title) for row in rows if row.part != HELD_OUT}
    )
    folder = job.scratch / "model"
    for other in {plan.GRADER, plan.OFF_TOPIC} - {kind}:
        if (trained := graders.trained_folder(context, base)) and (trained / other).exists():
            shutil.copytree(trained / other, folder / other)
    tuned.save(tuned.Tuned(network, card), encoder, folder / kind)

    # A win over a model that has since been replaced says nothing about its successor.
    wins = contest.is_won and registry.active(context.connection, graders.ROLE).model_id == base.model_id
    activated = wins if job.settings["activate"] is None else job.settings["activate"]
    held = [row.example.draft.essay.prompt_title for row in rows if row.part == HELD_OUT]
    outcome: dict[str, Any] = {
        "held_out_essays": len(held),
        "held_out_prompts": len(set(held)),
        "activated": activated,
    }
    outcome |= {"trained": _plain(contest.trained), "active": _plain(contest.active)}
    outcome["p_value"] = round(contest.p_value, 4)
    settings = {"kind": kind, "encoder": encoder.name, "top_layers": snapshot["top_layers"]}
    model_id = graders.register_trained(context.connection, job.model_name, folder, settings, base)
    job.finish(model_id, folder, outcome)
    if "upgrade_id" in job.settings:
        registry.activate(context.connection, model_id)
    elif activated:
        regrading.switch(context.connection, model_id)
    log.info("Training %d made model %d: %s", job.training_id, model_id, json.dumps(outcome))


def _snapshot(job: Job, kind: str, options: Options, device: str) -> dict[str, Any]:
    """Fixes the rival, the labels and the split on the first run, so that a resumed job sees the same."""
    path, connection = job.checkpoint / SNAPSHOT, job.context.connection
    if path.exists() and not graders.is_installed(
        registry.by_id(connection, json.loads(path.read_bytes())["base_model_id"])
    ):
        log.info("Training %d began under another release, and starts again.", job.training_id)
        job.restart()
    if not path.exists():
        base_model_id = registry.active(connection, graders.ROLE).model_id
        rows = [
            row
            for row in human_grades.labelled(connection, kind, base_model_id, job.settings["collection"])
            if row.prior
        ]
        themes = [theme_of(row.prompt_title) for row in rows]
        plan.require_labels(themes)
        seen = {theme for theme, row in zip(themes, rows, strict=True) if row.is_prompt_seen}
        essays = [
            (
                row.essay_id,
                part,
                human_grades.marks_of(row).tolist() if kind == plan.GRADER else [not row.off_topic],
            )
            for row, part in zip(rows, plan.divide(themes, seen, options.seed), strict=True)
        ]
        top_layers = (
            plan.LAYERS_ON_CPU if options.top_layers is None and device == "cpu" else options.top_layers
        )
        path.write_text(
            json.dumps({"base_model_id": base_model_id, "top_layers": top_layers, "essays": essays})
        )
    return dict(json.loads(path.read_bytes()))


def _rows(job: Job, kind: str, snapshot: dict[str, Any]) -> list[Labelled]:
    """Essays that were removed since the snapshot are left out."""
    stored = human_grades.labelled(job.context.connection, kind, snapshot["base_model_id"], None)
    by_id = {row.essay_id: row for row in stored}
    return [
        Labelled(Example(draft.prepare(scores.essay_of(row)), row.prior, target), part, row.total)
        for essay_id, part, target in snapshot["essays"]
        if (row := by_id.get(essay_id))
    ]


def _plain(metrics: Metrics) -> dict[str, float | None]:
    return {name: round(value, 4) if math.isfinite(value) else None for name, value in metrics.items()}
