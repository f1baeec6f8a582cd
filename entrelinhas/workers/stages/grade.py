"""Grades essays with the workspace's active grader."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from psycopg.types.json import Jsonb

from entrelinhas.analysis.encoder.checkpoint import find
from entrelinhas.analysis.encoder.precision import fastest_precision
from entrelinhas.analysis.essays import bundle
from entrelinhas.analysis.essays.essay import Essay
from entrelinhas.analysis.essays.estimate.levels import Scale
from entrelinhas.analysis.essays.grader import Assessment, Grader
from entrelinhas.errors import ModelError
from entrelinhas.schema.database import Connection
from entrelinhas.schema.statements import Statements
from entrelinhas.workers.context import Context
from entrelinhas.workers.models import calibration, registry
from entrelinhas.workers.models.registry import Model

SQL = Statements(__file__)
ROLE = "grader"
SHIPPED = "shipped"


def prepare(context: Context) -> Model:
    """The active model's row. The shipped one is registered on first use, and after an upgrade."""
    connection = context.connection
    if not registry.active(connection, ROLE).name:
        register(context)
    if (model := registry.active(connection, ROLE)).base_model_id is None:
        grader = _load(context, bundle.SHIPPED, model.precision)
        registry.adopt(connection, ROLE, SHIPPED, grader.fingerprint, model.settings)
    return registry.active(connection, ROLE)


def register(context: Context, precision: str | None = None) -> int:
    """Records the shipped grader: by default in int8 where that is fastest. int7 lowers its grades."""
    style = find(bundle.encoders_of(bundle.SHIPPED)["style"])
    usual = "int8" if fastest_precision(style, context.settings.device) == "int8" else "float"
    precision = precision or context.settings.precision or usual
    fingerprint = _load(context, bundle.SHIPPED, precision).fingerprint
    return registry.register(
        context.connection, ROLE, SHIPPED, fingerprint, settings={"precision": precision}
    )


def choose_shipped(context: Context, precision: str | None) -> int:
    """The shipped grader's id. Precision moves its estimates so little that calibrations carry over."""
    previous = registry.active(context.connection, ROLE)
    has_same_weights = (
        previous.name == SHIPPED
        and _load(context, bundle.SHIPPED, previous.precision).fingerprint == previous.fingerprint
    )
    model_id = register(context, precision)
    if has_same_weights and previous.model_id != model_id:
        calibration.copy(context.connection, previous.model_id, model_id)
    return model_id


def process(context: Context, essay_ids: list[int]) -> None:
    model = prepare(context)
    score(context, model, essay_ids)
    context.connection.execute(SQL["finish"], {"ids": essay_ids, "model_id": model.model_id})


def score(context: Context, model: Model, essay_ids: list[int]) -> None:
    """Stores the model's results for those of the essays that lack them."""
    connection = context.connection
    rows = connection.execute(SQL["unscored"], {"ids": essay_ids, "model_id": model.model_id}).fetchall()
    assessments = grader_of(context, model).grade([essay_of(row) for row in rows]) if rows else []
    with connection.transaction():
        connection.execute(SQL["hold_models"])
        scales = calibration.scales(connection, model.model_id)
        for row, assessment in zip(rows, assessments, strict=True):
            scale = calibration.choose(scales, row.collection, assessment.margin)
            _store(connection, row.essay_id, model.model_id, assessment, scale)


def essay_of(row: Any) -> Essay:
    return Essay(row.text, row.title, row.prompt_title, row.prompt_text, row.supporting_text)


def grader_of(context: Context, model: Model) -> Grader:
    folder = registry.stored_folder(context, model) if model.base_model_id else bundle.SHIPPED
    grader = _load(context, folder, model.precision)
    if not model.base_model_id and grader.fingerprint != model.fingerprint:
        raise ModelError(
            f"Model {model.model_id} came with another release of Entrelinhas. Install that one to use it."
        )
    return grader


def _load(context: Context, folder: Path, precision: str) -> Grader:
    return context.loaded(
        ROLE, (folder, precision), lambda: Grader(folder, context.settings.device, precision)
    )


def _store(
    connection: Connection, essay_id: int, model_id: int, assessment: Assessment, scale: Scale
) -> None:
    derived = {
        "essay_id": essay_id,
        "model_id": model_id,
        "annulled": assessment.annulled,
        "off_topic": assessment.has("off_topic"),
        "word_salad": assessment.has("word_salad"),
        "findings": Jsonb([asdict(finding) for finding in assessment.findings]),
        "evidence": Jsonb(assessment.evidence),
    }
    grade = scale.grade(assessment.estimates, assessment.findings)
    connection.execute(SQL["store"], vars(assessment) | derived | grade._asdict())
    connection.execute(SQL["store_phrases"], {"essay_id": essay_id, "phrases": sorted(assessment.phrases)})
