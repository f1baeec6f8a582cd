"""Tables as a teacher reads them: headers and values in her language, and rounded numbers."""

from collections.abc import Callable, Mapping
from typing import Any

from entrelinhas.queries.gradebook.entries import Entry
from entrelinhas.queries.rows import Rows
from entrelinhas.reports.essays.corrections import KINDS
from entrelinhas.reports.gradebook import wording
from entrelinhas.reports.gradebook.grid import Grid
from entrelinhas.reports.rendering import environment
from entrelinhas.translation import translate

PERCENTAGES = ("share_of_essays",)
FINE = ("value", "low", "high")
"""A model's measures, most of which lie between 0 and 1."""
DETAILS = ["c1", "c2", "c3", "c4", "c5", "source", "annulled"]


def worded(rows: Rows, language: str, figure: str = "") -> Rows:
    headers = wording.HEADERS | wording.OWN_HEADERS.get(figure, {})
    shown, coded = (
        rows.only([name for name in rows.columns if name not in wording.LEFT_OUT]),
        _coded(language),
    )

    def cell(column: str, value: object) -> object:
        if isinstance(value, float):
            return round(100 * value if column in PERCENTAGES else value, 3 if column in FINE else 1) + 0
        return coded[column](value) if value is not None and column in coded else value

    return Rows(
        [translate(headers[name], language) for name in shown.columns],
        [tuple(map(cell, shown.columns, row)) for row in shown.values],
    )


def gradebook_table(grid: Grid, language: str) -> Rows:
    """A row for each student, and a column for each assignment. A single one has its competences too."""
    firsts = Rows.of(Entry, (each.first for each in grid.students))
    has_schools = any(each.first.school for each in grid.students)
    who = firsts.only(["student", "class_name", "school"] if has_schools else ["student", "class_name"])
    sums = Rows(
        ["mean", "missing", "estimates"],
        [(each.mean(), len(each.missing), each.estimates) for each in grid.students],
    )
    day = environment(language).filters["day"]
    grades = Rows(
        [f"{each.first.assignment} ({day(each.first.assigned_on)})" for each in grid.assignments],
        [tuple(_grade(each, language) for each in grid.across(student)) for student in grid.students],
    )
    parts = worded(who, language), grades, worded(firsts.only(DETAILS) if grid.is_single else sums, language)
    return Rows(
        [name for part in parts for name in part.columns],
        [sum(row, ()) for row in zip(*(part.values for part in parts), strict=True)],
    )


def _grade(entry: Entry | None, language: str) -> int | str | None:
    if entry and entry.status in wording.STATES:
        return translate(wording.STATES[entry.status], language)
    return entry.total if entry else None


def _coded(language: str) -> dict[str, Callable[[Any], str]]:
    """How each column that holds codes is put into words."""
    names: Any = environment(language).get_template("names.html").module

    def named(known: Mapping[Any, str]) -> Callable[[Any], str]:
        words = {code: translate(name, language) for code, name in known.items()}
        return lambda code: words.get(code, code)

    competence = named({number: f"C{number} · {name}" for number, name in names.competences.items()})
    rule, measure = named(names.rules), named(names.rules | names.measures | wording.MEASURES)
    confidence = translate(wording.CONFIDENCE, language)
    return {
        "competence": competence,
        "weakest": competence,
        "annulled": rule,
        "verdict": rule,
        "review_reasons": lambda listed: ", ".join(map(rule, listed.split(", "))),
        "source": named(wording.SOURCES),
        "unit": named(wording.UNITS),
        "kind": named(KINDS | wording.TRAININGS),
        "section": named(wording.SECTIONS),
        "subject": lambda subject: measure(subject).replace(wording.CONFIDENCE, confidence),
        "measure": measure,
        "metric": measure,
    }
