"""What CSV files and workbooks share: finding the header, and naming each row's cells by it."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from entrelinhas.ingest.cleaning import clean_line, fold
from entrelinhas.ingest.headers import Layout
from entrelinhas.translation import Message

HEADER_SEARCH_ROWS = 30
REPEAT = re.compile(r" \[\d+\]$")


class Row(NamedTuple):
    place: str
    cells: dict[str, Any] | str
    """By header; or else why the row cannot be read."""
    sheet: str | None = None
    """In a workbook with several sheets of rows."""
    is_first_sheet: bool = True


def rank_as_header(cells: Iterable[str], number: int, layout: Layout) -> tuple[int, int, int] | None:
    """The header is the row that names the most known fields."""
    names = [cell for cell in cells if cell.strip()]
    assigned = layout.assign(names)
    if not layout.is_met(assigned.values()):
        return None
    return len(assigned), min(len(names), 2), -number


def clean_header(cells: Iterable[str]) -> list[str]:
    """A form with a section for each class repeats its questions. The second "Turma" becomes "Turma [2]"."""
    seen: Counter[str] = Counter()
    header = []
    for name in map(clean_line, cells):
        seen[fold(name)] += 1
        header.append(f"{name} [{seen[fold(name)]}]" if name and seen[fold(name)] > 1 else name)
    return header


def by_header(header: list[str], cells: list[str]) -> dict[str, Any] | str | None:
    """None for an empty row or a repeated header."""
    # An unquoted "isto; aquilo" may push only an empty cell past the header, but leaves a space.
    is_split = len(cells) > len(header) and len({cell[0] == " " for cell in cells[1:] if cell.strip()}) > 1
    if is_split or any(map(str.strip, cells[len(header) :])):
        return Message(
            "it has {cells} cells and the header {columns}. Put text in quotes.",
            cells=len(cells),
            columns=len(header),
        )
    if all(cell.strip() == REPEAT.sub("", name) for name, cell in zip(header, cells, strict=False)):
        return None
    row = {name: cell for name, cell in zip(header, cells, strict=False) if name}
    return row if any(map(str.strip, cells)) else None
