"""Keeps a school's scale, and the stored grades in step with it. No encoder is needed."""

from collections.abc import Mapping
from dataclasses import asdict

from psycopg.types.json import Jsonb

from entrelinhas.analysis.essays.checks.findings import Finding
from entrelinhas.analysis.essays.estimate.levels import Scale
from entrelinhas.schema.database import Connection
from entrelinhas.schema.statements import Statements
from entrelinhas.workers.models import registry

SQL = Statements(__file__)
EVERY_COLLECTION = ""


def scales(connection: Connection, model_id: int) -> dict[str, Scale]:
    rows = connection.execute(SQL["scales"], {"model_id": model_id})
    return {row.collection: Scale(row.margin, row.slope, row.offsets) for row in rows}


def choose(scales: Mapping[str, Scale], collection: str, margin: float) -> Scale:
    """The collection's own scale, or the workspace's, or the model's."""
    return scales.get(collection) or scales.get(EVERY_COLLECTION) or Scale(margin)


def replace(
    connection: Connection, model_id: int, collection: str | None, scale: Scale | None, essays: int
) -> int:
    """Stores the scale, or with None removes it. Returns how many totals changed."""
    place = {"model_id": model_id, "collection": collection or EVERY_COLLECTION}
    with connection.transaction():
        registry.lock_workspace(connection)
        connection.execute(SQL["forget"], place)
        if scale:
            connection.execute(SQL["store"], place | asdict(scale) | {"essays": essays})
        return _regrade(connection, model_id, collection or EVERY_COLLECTION)


def copy(connection: Connection, source_id: int, model_id: int) -> None:
    """Gives a model the scales of another, in place of its own."""
    with connection.transaction():
        registry.lock_workspace(connection)
        connection.execute(SQL["forget_all"], {"model_id": model_id})
        connection.execute(SQL["copy"], {"source_id": source_id, "model_id": model_id})
        _regrade(connection, model_id, EVERY_COLLECTION)


def _regrade(connection: Connection, model_id: int, collection: str) -> int:
    place, current = {"model_id": model_id, "collection": collection}, scales(connection, model_id)
    grades, changed = [], 0
    for row in connection.execute(SQL["scores"], place):
        findings = [Finding(**finding) for finding in row.findings]
        grade = choose(current, row.collection, row.margin).grade(row.estimates, findings)
        grades.append({"essay_id": row.essay_id, **grade._asdict()})
        changed += grade.total != row.total
    connection.execute(SQL["regrade"], place | {"grades": Jsonb(grades)})
    return changed
