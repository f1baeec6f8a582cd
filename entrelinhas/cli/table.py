"""Lays rows out as a table that fits a window. Rich would take seconds over a few thousand rows."""

import re
import textwrap
from collections.abc import Iterator
from datetime import datetime
from decimal import Decimal
from itertools import zip_longest
from typing import Any, NamedTuple

from entrelinhas.reports.spreadsheet import flat

# Text from a file must not be able to move the cursor or recolour the terminal.
CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
# A line may end at a space, or after a choice in a template such as {pobre|infeliz}.
BREAKS = re.compile(r"( +|[^ |]+\|)")
GAP = "  "
NARROWEST = 18
DROPPED_LAST = ("example", "wording", "errors", "to_review", "last_problem")


class Column(NamedTuple):
    name: str
    cells: list[str]
    is_right_aligned: bool
    width: int

    @classmethod
    def of(cls, name: str, values: list[Any]) -> "Column":
        name, *cells = map(as_text, (name, *values))
        is_number = any(type(value) in (int, float, Decimal) for value in values)
        # In a concordance, the text before a word must end where the word begins.
        return cls(name, cells, is_number or name == "before", max(map(len, (name, *cells))))

    def narrowed(self, widest: int) -> "Column":
        return self._replace(width=min(self.width, max(widest, len(self.name))))

    def wrapped(self) -> Iterator[list[str]]:
        """The lines of the header, of the rule under it and of each cell, padded to the width."""
        pad = str.rjust if self.is_right_aligned else str.ljust
        for cell in (self.name, "─" * self.width, *self.cells):
            yield [pad(line, self.width) for line in self._lines_of(cell)]

    def _lines_of(self, cell: str) -> list[str]:
        if len(cell) <= self.width:
            return [cell]
        # A concordance is unreadable once it wraps, so each side keeps only the end that touches the word.
        if self.name == "before":
            return [f"…{cell[1 - self.width :]}"]
        if self.name == "after":
            return [f"{cell[: self.width - 1]}…"]
        wrapper = textwrap.TextWrapper(self.width)
        wrapper.wordsep_re = BREAKS
        return wrapper.wrap(cell)


class Table(NamedTuple):
    shown: list[Column]
    dropped: list[str]
    """The columns that there was no room for."""

    @classmethod
    def fitted(cls, names: list[str], values: list[tuple[Any, ...]], room: int) -> "Table":
        """To make room, it leaves out empty columns, then wraps long text, then drops columns."""
        columns = [Column.of(name, [row[at] for row in values]) for at, name in enumerate(names)]
        if values and _width(columns) > room:
            columns = [column for column in columns if any(column.cells)]
        kept = list(columns)
        while (shown := _narrowed(kept, room)) is None:
            kept.remove(min(reversed(kept[1:]), key=lambda column: column.name in DROPPED_LAST))
        return cls(shown, [column.name for column in columns if column not in kept])

    def lines(self) -> Iterator[str]:
        blanks = [" " * column.width for column in self.shown]
        for row in zip(*(column.wrapped() for column in self.shown), strict=True):
            for parts in zip_longest(*row):
                yield GAP.join(part or blank for part, blank in zip(parts, blanks, strict=True)).rstrip()


def as_text(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%d %H:%M:%S}"
    value = flat(value)
    if isinstance(value, float):
        return f"{value:.3f}" if abs(value) >= 0.001 or value == 0 else f"{value:.1e}"
    return "" if value is None else CONTROL.sub("", re.sub(r"[\n\t]", " ", str(value)))


def _width(columns: list[Column]) -> int:
    return sum(column.width for column in columns) + len(GAP) * (len(columns) - 1)


def _narrowed(columns: list[Column], room: int) -> list[Column] | None:
    """With the widest ones narrowed until all fit. None if that would make them too narrow to read."""
    if _width(columns) <= room:
        return columns
    for widest in range(room, NARROWEST - 1, -1):
        if _width(narrowed := [column.narrowed(widest) for column in columns]) <= room:
            return narrowed
    return None if len(columns) > 1 else [columns[0].narrowed(room)]
