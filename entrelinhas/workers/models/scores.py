"""Runs a grader over stored essays, and stores what it finds."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from psycopg.types.json import Jsonb

from entrelinhas.analysis.essays.corrector.marks import Mark
from entrelinhas.analysis.essays.essay import Essay
from entrelinhas.analysis.essays.estimate.levels import Scale
from entrelinhas.schema.bulk import copy_rows
from entrelinhas.schema.database import Connection
from entrelinhas.schema.statements import Statements
from entrelinhas.workers.context import Context
from entrelinhas.workers.models import calibration, graders
from entrelinhas.workers.models.registry import Model

if TYPE_CHECKING:
    from entrelinhas.analysis.essays.grader import Assessment

SQL = Statements(__file__)
BATCH = 16
REASON_COLUMNS = """
    essay_id int4, model_id int4, competence int4, reason text, next_step text,
    reason_en text, next_step_en text
"""
MARK_COLUMNS = """
    essay_id int4, model_id int4, start_offset int4, end_offset int4, kind text, suggestion text,
    explanation text, explanation_en text
"""


def score(context: Context, model: Model, essay_ids: list[int]) -> None:
    """Stores the model's results for those of the essays that lack them. They are not shown yet."""
    connection = context.connection
    rows = connection.execute(SQL["unscored"], {"ids": essay_ids, "model_id": model.model_id}).fetchall()
    assessments = (
        graders.load(context, model).grade(
            [essay_of(row, row.has_lost_breaks, row.theme_parts) for row in rows]
        )
        if rows
        else []
    )
    with connection.transaction():
        connection.execute(SQL["hold_models"])
        scales = calibration.scales(connection, model.model_id)
        for row, assessment in zip(rows, assessments, strict=True):
            scale = calibration.choose(scales, row.collection, assessment.margin)
            _store(connection, row.essay_id, model.model_id, assessment, scale)


def score_in_batches(context: Context, model: Model, essay_ids: list[int]) -> None:
    """Outside a claim, where each batch is committed."""
    for at in range(0, len(essay_ids), BATCH):
        score(context, model, essay_ids[at : at + BATCH])


def essay_of(row: Any, has_lost_breaks: bool = False, theme_parts: list[str] | None = None) -> Essay:
    prompt = (row.prompt_title, row.prompt_text, row.supporting_text)
    return Essay(row.text, row.title, *prompt, has_lost_breaks, theme_parts)


def _store(
    connection: Connection, essay_id: int, model_id: int, assessment: "Assessment", scale: Scale
) -> None:
    derived = {
        "essay_id": essay_id,
        "model_id": model_id,
        "corrected_words": assessment.evidence["words"],
        "annulled": assessment.annulled,
        "off_topic": assessment.has("off_topic"),
        "word_salad": assessment.has("word_salad"),
        "findings": Jsonb([asdict(finding) for finding in assessment.findings]),
        "evidence": Jsonb(assessment.evidence),
    }
    grade = scale.grade(assessment.estimates, assessment.findings, assessment.ceilings)
    # Another worker may have stored the same score meanwhile.
    if not connection.execute(SQL["store"], vars(assessment) | derived | grade._asdict()).rowcount:
        return
    copy_rows(
        connection,
        "mark",
        MARK_COLUMNS,
        [(essay_id, model_id, *_as_stored(mark)) for mark in assessment.marks],
    )
    reasons = [
        (essay_id, model_id, number, why.translated("pt"), step.translated("pt"), why, step)
        for number, why, step in assessment.reasons
    ]
    copy_rows(connection, "reason", REASON_COLUMNS, reasons)
    connection.execute(SQL["store_phrases"], {"essay_id": essay_id, "phrases": sorted(assessment.phrases)})


def _as_stored(mark: Mark) -> tuple[object, ...]:
    explanations = (mark.explanation and mark.explanation.translated(language) for language in ("pt", "en"))
    return mark.start, mark.end, mark.kind.value, mark.suggestion, *explanations
