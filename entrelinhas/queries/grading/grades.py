"""Where an essay stands with the people who grade it, and the model's scale with their grades."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from entrelinhas.queries.rows import Rows, fetch
from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.records import record, records
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)


class GivenGrade(NamedTuple):
    grader: str
    marks: Sequence[int | None]
    total: int
    verdict: str | None
    earlier_theme: str | None


class Saved(NamedTuple):
    """A grade that has just been given."""

    essay_id: int
    student: str | None
    total: int
    awaits: str | None


class Calibration(NamedTuple):
    collection: str | None
    essays: int
    grader: str | None
    created_at: datetime
    has_previous: bool


def given(connection: Connection, essay_id: int) -> list[GivenGrade]:
    """Each person's last word, the latest last."""
    return records(connection, GivenGrade, SQL["given"], essay_id=essay_id)


def of_replaced_text(connection: Connection, essay_id: int) -> list[GivenGrade]:
    """Each person's last word on the essay's earlier versions."""
    return records(connection, GivenGrade, SQL["of_replaced_text"], essay_id=essay_id)


def saved(connection: Connection, essay_id: int, grader: str) -> Saved | None:
    return record(connection, Saved, SQL["saved"], essay_id=essay_id, grader=grader)


def double_grading(connection: Connection, essay_id: int) -> tuple[bool, str | None]:
    """Whether the essay is double-graded, and the grade that it awaits after its first."""
    found = connection.execute(SQL["double_grading"], {"essay_id": essay_id}).fetchone()
    return found is not None, found.awaits if found else None


def double_grades(connection: Connection, assignment_id: int) -> Rows:
    return fetch(connection, SQL["double_grades"], assignment_id=assignment_id)


def count_graded_twice(connection: Connection, assignment_id: int) -> int:
    """The essays of a double-graded assignment that several people have graded."""
    return int(scalar(connection, SQL["count_graded_twice"], assignment_id=assignment_id))


def calibrations(connection: Connection) -> list[Calibration]:
    """Those of the active grader."""
    return records(connection, Calibration, SQL["calibrations"])


def uncalibrated_bias(connection: Connection) -> float | None:
    """The model's totals less the latest human ones, if enough essays have both and no calibration."""
    from entrelinhas.analysis.essays.estimate.levels import FEWEST_TO_CALIBRATE

    bias = scalar(connection, SQL["uncalibrated_bias"], fewest=FEWEST_TO_CALIBRATE)
    return None if bias is None else float(bias)


def final_grade(connection: Connection, essay_id: int) -> Rows:
    return fetch(connection, SQL["final_grade"], essay_id=essay_id)
