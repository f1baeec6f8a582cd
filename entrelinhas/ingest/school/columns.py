"""Reads who a row is about where a table spreads that over several columns."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from entrelinhas.ingest.cleaning import fold
from entrelinhas.ingest.essays.layout import LAYOUT
from entrelinhas.ingest.headers import Layout
from entrelinhas.ingest.school.names import words_of
from entrelinhas.ingest.school.students import NOBODY
from entrelinhas.ingest.tables import Record
from entrelinhas.ingest.values import as_key, as_line

# These stay among an essay's other columns.
BESIDE = Layout(
    {
        "surname": ("sobrenome", "último nome", "last name", "surname"),
        "school": ("escola", "nome da escola", "colégio", "unidade escolar", "school"),
        "year": ("ano letivo", "ano", "school year", "year"),
        "highest": ("nota máxima", "maximum grade", "max points"),
        "status": ("status",),
    },
    required=["surname"],
)
ASKED_TWICE = ("student", "email")


def beside(extras: Mapping[str, Any], field: str) -> str | None:
    return as_line(extras.get(_beside(tuple(extras)).get(field, "")))


def school_year(extras: Mapping[str, Any]) -> int | None:
    year = as_key((beside(extras, "year") or "")[:10]) or ""
    return int(year) if re.fullmatch(r"20\d\d", year) else None


def with_whole_name(record: Record, layout: Layout) -> Record:
    """A form may ask again for what the account left blank, and a surname may have a column of its own."""
    if not record.extras:
        return record
    fields = dict(record.fields)
    for header, field in _asked_again(tuple(record.extras)).items():
        if field not in layout.chosen and _says_more(record.extras[header], fields.get(field)):
            fields[field] = record.extras[header]
    name, surname = as_line(fields.get("student")), beside(record.extras, "surname")
    if (
        name
        and surname
        and fold(surname) not in NOBODY
        and not set(words_of(surname)) <= set(words_of(name)[1:])
    ):
        fields["student"] = f"{name} {surname}"
    return replace(record, fields=fields)


def _says_more(cell: Any, first: Any) -> bool:
    own, other = (fold(as_line(each) or "") for each in (cell, first))
    return other in NOBODY or (own.startswith(other) and own != other)


@lru_cache(maxsize=64)
def _beside(headers: tuple[str, ...]) -> dict[str, str]:
    return {field: header for header, field in BESIDE.assign(headers).items()}


@lru_cache(maxsize=64)
def _asked_again(headers: tuple[str, ...]) -> dict[str, str]:
    """Microsoft Forms numbers a question that has the name of one of its own columns."""
    found = {header: [*LAYOUT.assign([header.rstrip("0123456789")]).values()] for header in headers}
    return {header: fields[0] for header, fields in found.items() if fields and fields[0] in ASKED_TWICE}
