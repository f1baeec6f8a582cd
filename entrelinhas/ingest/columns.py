"""Gathers a field that a form has spread over several columns."""

import re
from collections.abc import Mapping
from typing import Any

from entrelinhas.errors import InputError
from entrelinhas.ingest.cleaning import fold
from entrelinhas.ingest.formats.grids import REPEAT
from entrelinhas.ingest.headers import Layout
from entrelinhas.translation import Message

PART = re.compile(r"(?i)introdu[çc]|desenvolvimento|conclus[ãa]o|par[áa]grafo|\bparte \w|continua[çc]")
ABOUT_A_PART = re.compile(r"(?i)\b(?:nota|pontos|pontua[çc][ãa]o|coment[áa]rios?|feedback|score|points)\b")
# Microsoft Forms numbers a repeated question: "Turma2".
NUMBERED = ("text", "class", "prompt", "title")


class Columns:
    """The columns of each field in one table. The first is the one that names it."""

    def __init__(self, layout: Layout, headers: list[str]) -> None:
        firsts = [
            header for header in headers if not REPEAT.search(header) or header in layout.chosen.values()
        ]
        self.headers = {field: header for header, field in layout.assign(firsts).items()}
        others = [header for header in headers if header not in self.headers.values()]
        self._columns = {
            field: [first, *(each for each in others if _repeats(layout, field, first, each))]
            for field, first in self.headers.items()
        }
        self._parts: list[str] = []
        if "text" not in layout.chosen and _is_part(first := self.headers.get("text", "")):
            self._parts = [each for each in headers if each == first or (each in others and _is_part(each))]
            self._columns["text"] = self._parts
        self.used = {header for each in self._columns.values() for header in each}

    def read(self, cells: Mapping[str, Any]) -> dict[str, Any]:
        return {field: self._read(field, cells) for field in self._columns}

    def _read(self, field: str, cells: Mapping[str, Any]) -> Any:
        first, *others = columns = self._columns[field]
        if not others:
            return cells[first]
        filled = {name: cells[name] for name in columns if str(cells[name] or "").strip()}
        if field == "text" and self._parts:
            return "\n".join(map(str, filled.values()))
        if len({fold(str(cell)) for cell in filled.values()}) > 1:
            one, other, *_ = filled
            raise InputError(
                Message("the columns {one!r} and {other!r} differ. Keep one of them.", one=one, other=other)
            )
        return next(iter(filled.values()), cells[first])


def _is_part(header: str) -> bool:
    return bool(PART.search(header)) and not ABOUT_A_PART.search(header)


def _repeats(layout: Layout, field: str, first: str, header: str) -> bool:
    if REPEAT.search(header):
        return fold(REPEAT.sub("", header)) == fold(first)
    if field not in NUMBERED or field in layout.chosen:
        return False
    is_for_a_class = (
        re.search(r"\((?:[Tt]urma |\d).*\)$", header) and layout.assign([header]).get(header) == field
    )
    return bool(is_for_a_class or re.fullmatch(rf"{re.escape(first)}\d", header))
