"""Where an essay stands with the people who grade it, and the model's scale with their grades."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from entrelinhas.queries.rows import Rows, fetch
from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.records import records
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)


class GivenGrade(NamedTuple):
    grader: str
    marks: Sequence[int | None]
    total: int
    verdict: str | None
    earlier_theme: str | None


class Calibration(NamedTuple):
    collection: str | None
    essays: int
    grader: str | None
    created_at: datetime
    has_previous: bool


def given(connection: Connection, essay_id: int) -> list[GivenGrade]:
    """Each person's last word, the latest last."""
    return records(connection, GivenGrade, SQL["given"], essay_id=essay_id)


def is_double_graded(connection: Connection, essay_id: int) -> bool:
    return bool(scalar(connection, SQL["is_double_graded"], essay_id=essay_id))


def double_grades(connection: Connection, assignment_id: int) -> Rows:
    return fetch(connection, SQL["double_grades"], assignment_id=assignment_id)


def calibrations(connection: Connection) -> list[Calibration]:
    """Those of the active grader."""
    return records(connection, Calibration, SQL["calibrations"])


def uncalibrated_bias(connection: Connection, fewest: int) -> float | None:
    """The model's totals less the latest human ones, if enough essays have both and no calibration."""
    bias = scalar(connection, SQL["uncalibrated_bias"], fewest=fewest)
    return None if bias is None else float(bias)
