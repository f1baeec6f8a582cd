"""Reads and stores the human grade in a row of essays."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from psycopg.types.json import Jsonb

from entrelinhas.analysis.essays.essay import COMPETENCES, TOP_LEVEL, TOP_TOTAL
from entrelinhas.errors import InputError
from entrelinhas.ingest.cleaning import fold
from entrelinhas.ingest.school.columns import beside
from entrelinhas.ingest.tables import Record
from entrelinhas.ingest.values import as_integer, as_line, as_list, as_number, is_blank
from entrelinhas.schema.database import Connection
from entrelinhas.schema.statements import Statements
from entrelinhas.translation import Message

SQL = Statements(__file__)
# What teachers write in place of a grade, folded.
ABSENT = ("faltou", "falta", "ausente", "naoentregou", "naofez", "absent")
NOT_GRADED = (*ABSENT, "f", "pendente", "semnota", "acorrigir", "naocorrigida", "nc", "sn", "pending")


@dataclass(frozen=True)
class Grade:
    grader: str
    competences: tuple[int | None, ...]
    total: int
    contradicts_total: bool = False
    """The row states a total that is not the sum of its marks."""


def parse_grade(fields: Mapping[str, Any]) -> Grade | None:
    grader, marks = as_line(fields.get("grader")) or "file", _marks(fields)
    given = [mark for mark in marks if mark is not None]
    if len(given) < len(marks):
        total = _as_grade(fields.get("total"), "total", TOP_TOTAL)
        if total is None and given:
            raise InputError(Message("only some competences have a grade. Give all five, or the total."))
        return None if total is None else Grade(grader, marks, total)
    try:
        stated = _as_grade(fields.get("total"), "total", TOP_TOTAL)
    except InputError:
        # Beside five marks, a total on another scale does no harm.
        stated = None
    if stated == 0:
        # The essay was marked, and then annulled.
        return Grade(grader, (0,) * len(marks), 0)
    return Grade(grader, marks, sum(given), stated not in (None, sum(given)))


def other_scale(records: Sequence[Record]) -> Message | None:
    """Why a table's grades are not out of 1000, if they are not."""
    totals = []
    for record in records:
        with suppress(InputError):
            totals += [grade.total] if (grade := parse_grade(record.fields)) else []
    if not any(totals):
        return None
    stated = max(as_number(beside(each.extras, "highest")) or 0 for each in records)
    highest = stated or (100 if max(totals) <= 100 else TOP_TOTAL)
    if highest == TOP_TOTAL:
        return None
    return Message(
        "its grades seem to be on a scale of 0 to {highest}, not the exam's 0 to 1000. The essays are loaded "
        "without them. Convert the grades, and load it again.",
        highest=round(highest),
    )


def store_grades(connection: Connection, file_id: int | None, grades: list[tuple[int, Grade]]) -> set[int]:
    """Takes each grade with its essay's id, and returns the essays for which one was new."""
    if not grades:
        return set()
    rows = dict.fromkeys((essay_id, each.grader, *each.competences, each.total) for essay_id, each in grades)
    return {id_ for (id_,) in connection.execute(SQL["add"], {"grades": Jsonb([*rows]), "file_id": file_id})}


def _marks(fields: Mapping[str, Any]) -> tuple[int | None, ...]:
    cells = [fields.get(name) for name in COMPETENCES]
    if _is_given(fields.get("grades")):
        cells = as_list(fields["grades"]) or []
        # Some corpora list the total after the five.
        if len(cells) not in (5, 6):
            raise InputError(Message("the grades must be a list of five, such as [160, 120, 120, 160, 80]."))
    return tuple(_as_grade(cell, name, TOP_LEVEL) for name, cell in zip(COMPETENCES, cells, strict=False))


def _is_given(cell: Any) -> bool:
    return not is_blank(cell) and fold(str(cell)) not in NOT_GRADED


def _as_grade(cell: Any, name: str, highest: int) -> int | None:
    """A mean of graders' marks, such as 133,33, is rounded."""
    if not _is_given(cell):
        return None
    number = as_number(cell)
    if number and number <= 10:
        raise InputError(
            Message(
                "the grade {name} is {cell}, which is not on the exam's scale of 0 to {highest}. Convert "
                "it, or pass --column {name}= to keep it as an extra column.",
                name=name,
                cell=cell,
                highest=highest,
            )
        )
    return as_integer(round(number) if number and number <= highest else cell, f"grade {name}", highest)
