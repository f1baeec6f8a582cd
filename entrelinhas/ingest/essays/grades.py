"""Reads the human grade in a row of essays."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from entrelinhas.errors import InputError
from entrelinhas.ingest.cleaning import fold
from entrelinhas.ingest.essays.layout import COMPETENCES
from entrelinhas.ingest.values import as_integer, as_line, as_list, is_blank

HIGHEST_MARK, HIGHEST_TOTAL = 200, 1000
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
        total = _as_grade(fields.get("total"), "total", HIGHEST_TOTAL)
        if total is None and given:
            raise InputError(
                "only some competences have a grade. Give all five, or the total.",
                "só algumas competências têm nota. Informe as cinco, ou o total.",
            )
        return None if total is None else Grade(grader, marks, total)
    try:
        stated = _as_grade(fields.get("total"), "total", HIGHEST_TOTAL)
    except InputError:
        # Beside five marks, a total on another scale does no harm.
        stated = None
    if stated == 0:
        # The essay was marked, and then annulled.
        return Grade(grader, (0,) * len(marks), 0)
    return Grade(grader, marks, sum(given), stated not in (None, sum(given)))


def _marks(fields: Mapping[str, Any]) -> tuple[int | None, ...]:
    cells = [fields.get(name) for name in COMPETENCES]
    if _is_given(fields.get("grades")):
        cells = as_list(fields["grades"]) or []
        # Some corpora list the total after the five.
        if len(cells) not in (5, 6):
            raise InputError(
                "the grades must be a list of five, such as [160, 120, 120, 160, 80].",
                "as notas devem ser uma lista de cinco, como [160, 120, 120, 160, 80].",
            )
    return tuple(_as_grade(cell, name, HIGHEST_MARK) for name, cell in zip(COMPETENCES, cells, strict=False))


def _is_given(cell: Any) -> bool:
    return not is_blank(cell) and fold(str(cell)) not in NOT_GRADED


def _as_grade(cell: Any, name: str, highest: int) -> int | None:
    """A mean of graders' marks, such as 133,33, is rounded."""
    if not _is_given(cell):
        return None
    text = as_line(cell) or ""
    if re.fullmatch(r"\d{1,3}[.,](\d\d?|\d{4,})|\d\d?|\d[.,]\d+[eE]\+0?\d", text):
        if 0 < (number := float(text.replace(",", "."))) <= 10:
            raise InputError(
                f"the grade {name} is {text}, which is not on the exam's scale of 0 to {highest}. "
                f"Convert it, or pass --column {name}= to keep it as an extra column.",
                f"a nota {name} é {text}, fora da escala do exame, de 0 a {highest}. Converta-a.",
            )
        text = str(round(number))
    return as_integer(text, f"grade {name}", highest)
