"""Keeps a school's scale, and the stored grades in step with it. No encoder is needed."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import NamedTuple

import numpy as np
from psycopg.types.json import Jsonb

from entrelinhas.analysis.essays.checks.findings import Finding
from entrelinhas.analysis.essays.estimate.levels import Scale, fit_scale
from entrelinhas.analysis.essays.training.plan import GRADER
from entrelinhas.schema.database import Connection
from entrelinhas.schema.statements import Statements
from entrelinhas.workers.models import human_grades, registry

SQL = Statements(__file__)
EVERY_COLLECTION = ""


class Fit(NamedTuple):
    essays: int
    bias_before: float
    bias_after: float
    mean_error_before: float
    mean_error_after: float
    changed: int
    """How many shown totals changed."""


def scales(connection: Connection, model_id: int) -> dict[str, Scale]:
    rows = connection.execute(SQL["scales"], {"model_id": model_id})
    return {row.collection: Scale(row.margin, row.slope, row.offsets) for row in rows}


def choose(scales: Mapping[str, Scale], collection: str, margin: float) -> Scale:
    """The collection's own scale, or the workspace's, or the model's."""
    return scales.get(collection) or scales.get(EVERY_COLLECTION) or Scale(margin)


def fit(connection: Connection, model_id: int, collection: str | None, grader: str | None) -> Fit:
    """Fits the model to the human grades of the essays that it has scored, and stores the scale."""
    labelled = human_grades.labelled(connection, GRADER, model_id, collection, grader)
    rows = [row for row in labelled if row.estimates]
    estimates, human = (
        np.array([row.estimates for row in rows]),
        np.array([*map(human_grades.marks_of, rows)]),
    )
    scale = fit_scale(estimates, human)
    before = np.array([row.total for row in rows]) - human.sum(1)
    after = np.array([scale.grade(row.estimates, ceilings=row.ceilings).total for row in rows]) - human.sum(1)
    with connection.transaction():
        registry.lock_workspace(connection)
        _store(
            connection, model_id, collection or EVERY_COLLECTION, scale, len(rows), grader, is_carried=False
        )
        changed = _regrade(connection, model_id, collection or EVERY_COLLECTION)
    errors = (before.mean(), after.mean(), np.abs(before).mean(), np.abs(after).mean())
    return Fit._make([len(rows), *map(float, errors), changed])


def reset(connection: Connection, model_id: int, collection: str | None) -> int:
    """Removes a scale. Returns how many shown totals changed."""
    with connection.transaction():
        registry.lock_workspace(connection)
        connection.execute(
            SQL["forget"], {"model_id": model_id, "collection": collection or EVERY_COLLECTION}
        )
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
    connection.execute(SQL["forget"], place)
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
