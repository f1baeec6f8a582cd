"""The essays that people have graded, as training and calibration learn from them."""

from typing import Any

import numpy as np

from entrelinhas.analysis.essays.estimate.levels import human_marks
from entrelinhas.analysis.essays.training.plan import GRADER
from entrelinhas.analysis.essays.weights import Array
from entrelinhas.schema.database import Connection
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)


def labelled(
    connection: Connection, kind: str, model_id: int, collection: str | None, grader: str | None = None
) -> list[Any]:
    """Each with the model's score, which is null while pending. The order does not depend on the ids."""
    parameters = {"model_id": model_id, "collection": collection, "grader": grader}
    rows = connection.execute(SQL["labelled"], parameters).fetchall()
    # A zero or a tangent is a rule's verdict, and says nothing of the five competences.
    if kind == GRADER:
        return [row for row in rows if row.grades and not row.annulled]
    return [row for row in rows if row.off_topic is not None and row.words != 0]


def marks_of(row: Any) -> Array:
    """The mean of its graders' marks."""
    return np.asarray(np.mean([human_marks(row.estimates, grade[:-1], grade[-1]) for grade in row.grades], 0))
