"""Keeps a school's scale, and the stored grades in step with it. No encoder is needed."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import NamedTuple

import numpy as np
from psycopg.types.json import Jsonb

from entrelinhas.analysis.essays.checks.findings import Finding
from entrelinhas.analysis.essays.essay import COMPETENCES
from entrelinhas.analysis.essays.estimate.levels import Scale, fit_scale
from entrelinhas.analysis.essays.training.plan import GRADER
from entrelinhas.analysis.essays.weights import Array
from entrelinhas.schema.database import Connection
from entrelinhas.schema.statements import Statements
from entrelinhas.workers.models import human_grades, registry

SQL = Statements(__file__)
EVERY_COLLECTION = ""
FOLDS = 10
TOLERANCE = 100


class Errors(NamedTuple):
    """Of the model's totals, less people's."""

    bias: float
    mean_error: float
    share_close: float
    """Within INEP's tolerance."""
    biases: list[float]
    """Of each competence, where they are known."""

    @classmethod
    def of(cls, errors: Array) -> "Errors":
        totals = errors.sum(1)
        measures = totals.mean(), np.abs(totals).mean(), (np.abs(totals) <= TOLERANCE).mean()
        return cls._make([*map(float, measures), errors.mean(0).tolist()])


class Effect(NamedTuple):
    scale: Scale
    essays: int
    uncalibrated: Errors
    shown: Errors
    """Under the scale in use, if there is one."""
    left_out: Errors
    """With each essay graded on a scale that was fitted without it."""


def scales(connection: Connection, model_id: int) -> dict[str, Scale]:
    rows = connection.execute(SQL["scales"], {"model_id": model_id})
    return {row.collection: Scale(row.margin, row.slope, row.offsets) for row in rows}


def choose(scales: Mapping[str, Scale], collection: str, margin: float) -> Scale:
    """The collection's own scale, or the workspace's, or the model's."""
    return scales.get(collection) or scales.get(EVERY_COLLECTION) or Scale(margin)


def measure(connection: Connection, model_id: int, collection: str | None, grader: str | None) -> Effect:
    """What a fit would do to the essays that the model has scored and people have graded."""
    labelled = human_grades.labelled(connection, GRADER, model_id, collection, grader)
    rows = [row for row in labelled if row.estimates]
    estimates = np.array([row.estimates for row in rows])
    human = np.array([*map(human_grades.marks_of, rows)])
    fitted = fit_scale(estimates, human)
    # The rows are in the order of their texts' hashes, which is as good as shuffled.
    folds = np.arange(len(rows)) % FOLDS
    without = [fit_scale(estimates[folds != fold], human[folds != fold], fewest=0) for fold in range(FOLDS)]

    def errors(scales: Iterable[Scale]) -> Array:
        grades = (
            scale.grade(row.estimates, ceilings=row.ceilings) for scale, row in zip(scales, rows, strict=True)
        )
        return np.asarray([grade[: len(COMPETENCES)] for grade in grades] - human)

    return Effect(
        fitted,
        len(rows),
        Errors.of(errors(Scale(row.margin) for row in rows)),
        Errors.of(np.array([[row.total] for row in rows]) - human.sum(1, keepdims=True)),
        Errors.of(errors(without[fold] for fold in folds)),
    )


def fit(
    connection: Connection, model_id: int, collection: str | None, grader: str | None
) -> tuple[Effect, int]:
    """Fits the model to the human grades, and stores the scale. Also returns how many totals changed."""
    effect, place = measure(connection, model_id, collection, grader), collection or EVERY_COLLECTION
    with connection.transaction():
        registry.lock_workspace(connection)
        _store(connection, model_id, place, effect.scale, effect.essays, grader, is_carried=False)
        return effect, _regrade(connection, model_id, place)


def reset(connection: Connection, model_id: int, collection: str | None, one_step: bool = False) -> int:
    """Removes a scale or, with `one_step`, goes back to the one before. Returns how many totals changed."""
    place = {"model_id": model_id, "collection": collection or EVERY_COLLECTION}
    with connection.transaction():
        registry.lock_workspace(connection)
        if not (one_step and connection.execute(SQL["step_back"], place).rowcount):
            connection.execute(SQL["forget"], place)
        return _regrade(connection, model_id, collection or EVERY_COLLECTION)


def carry(connection: Connection, old_id: int, new_id: int, to_old: Scale | None, everywhere: bool) -> None:
    """Gives a model the severity of another, whose estimates `to_old` maps its own to.

    With `everywhere`, that holds also for the essays that the other had no scale for.
    """
    if to_old and everywhere:
        _store(connection, new_id, EVERY_COLLECTION, to_old, 0, None, is_carried=True)
    for row in connection.execute(SQL["scales"], {"model_id": old_id}).fetchall():
        scale = Scale(row.margin, row.slope, row.offsets)
        scale = scale.after(to_old) if to_old else scale
        _store(connection, new_id, row.collection, scale, row.essays, row.grader, is_carried=True)
    _regrade(connection, new_id, EVERY_COLLECTION)


def copy(connection: Connection, source_id: int, model_id: int) -> None:
    """Gives a model the scales of another, in place of its own."""
    with connection.transaction():
        registry.lock_workspace(connection)
        connection.execute(SQL["forget_all"], {"model_id": model_id})
        connection.execute(SQL["copy"], {"source_id": source_id, "model_id": model_id})
        _regrade(connection, model_id, EVERY_COLLECTION)


def _store(
    connection: Connection,
    model_id: int,
    collection: str,
    scale: Scale,
    essays: int,
    grader: str | None,
    is_carried: bool,
) -> None:
    place = {"model_id": model_id, "collection": collection}
    connection.execute(
        SQL["store"], place | asdict(scale) | {"essays": essays, "grader": grader, "is_carried": is_carried}
    )


def _regrade(connection: Connection, model_id: int, collection: str) -> int:
    place, current = {"model_id": model_id, "collection": collection}, scales(connection, model_id)
    grades, changed = [], 0
    for row in connection.execute(SQL["scores"], place):
        findings = [Finding(**finding) for finding in row.findings]
        grade = choose(current, row.collection, row.margin).grade(row.estimates, findings, row.ceilings)
        grades.append({"essay_id": row.essay_id, **grade._asdict()})
        changed += row.is_shown and grade.total != row.total
    connection.execute(SQL["regrade"], place | {"grades": Jsonb(grades)})
    return changed
