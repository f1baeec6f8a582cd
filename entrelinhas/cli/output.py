"""Prints rows to standard output, and messages to standard error."""

import csv
import json
import os
import re
import shutil
import sys
import textwrap
from decimal import Decimal
from itertools import zip_longest
from typing import Any, Literal, NamedTuple

from entrelinhas.queries.rows import Rows
from entrelinhas.reports.spreadsheet import as_cell, flat, plain

Format = Literal["table", "csv", "json"]

# Text from a file must not be able to move the cursor or recolour the terminal.
CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
GAP = "  "
NARROWEST = 24
WIDEST_PROSE = 100
# A concordance line is unreadable once it wraps.
CONTEXT = ("before", "after")


def say(message: str) -> None:
    sys.stdout.flush()
    print(CONTROL.sub("", message), file=sys.stderr)


def show(rows: Rows, format: Format, preview: int | None = None) -> None:
    if format == "json":
        records = [json.dumps(plain(record), ensure_ascii=False) for record in rows.records()]
        print("[" + ",\n ".join(records) + "]")
    elif format == "csv":
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerows(
            [as_cell(flat(value)) for value in row] for row in [tuple(rows.columns), *rows.values]
        )
    elif rows.prose:
        _show_prose(rows.prose)
    else:
        shown = rows.only(rows.brief) if rows.brief else rows
        _show_table(shown.columns, shown.values[:preview])
        if rows.brief and rows.values:
            say("--format csv or json has more columns.")
        if not rows.values:
            say("No rows.")
        elif preview and len(rows.values) > preview:
            say(f"These are the first {preview} rows. Pass --limit 0 for all.")


def _text(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    value = flat(value)
    if isinstance(value, float):
        return f"{value:.3f}" if abs(value) >= 0.001 or value == 0 else f"{value:.1e}"
    return "" if value is None else CONTROL.sub("", re.sub(r"[\n\t]", " ", str(value)))


def _show_prose(paragraphs: list[str]) -> None:
    """A paragraph that is indented wraps under its own text."""
    width = min(shutil.get_terminal_size().columns, WIDEST_PROSE)
    for paragraph in map(_text, paragraphs):
        print(textwrap.fill(paragraph, width, subsequent_indent="    " if paragraph.startswith(" ") else ""))


def _show_table(columns: list[str], values: list[tuple[Any, ...]]) -> None:
    """Written by hand because Rich takes seconds over a few thousand rows."""
    table = [_column(name, [row[number] for row in values]) for number, name in enumerate(columns)]
    has_edge = sys.stdout.isatty() or "COLUMNS" in os.environ
    room = shutil.get_terminal_size().columns if has_edge else sys.maxsize
    if values and sum(column.width + len(GAP) for column in table) > room:
        table = [column for column in table if any(column.cells[1:])]
    least = [column.width if column.cells[0] in CONTEXT else len(column.cells[0]) for column in table]
    widths = _fit([column.width for column in table], least, room)
    shown = [column.lines(width) for column, width in zip(table, widths, strict=False)]
    blanks = [" " * width for width in widths]
    for row in zip(*shown, strict=True):
        for parts in zip_longest(*row):
            print(GAP.join(part or blank for part, blank in zip(parts, blanks, strict=True)).rstrip())
    if hidden := [column.cells[0] for column in table[len(widths) :]]:
        say(f"No room for {', '.join(hidden)}. Widen the window, or pass --format csv.")


class _Column(NamedTuple):
    cells: list[str]
    """The header first."""
    width: int
    is_right_aligned: bool

    def lines(self, width: int) -> list[list[str]]:
        """Each cell's lines, padded to the width, with a rule under the header."""
        pad = str.rjust if self.is_right_aligned else str.ljust
        header, *cells = self.cells
        wrapped = (
            [cell] if len(cell) <= width else textwrap.wrap(cell, width)
            for cell in (header, "─" * width, *cells)
        )
        return [[pad(line, width) for line in lines] for lines in wrapped]


def _column(name: str, values: list[Any]) -> _Column:
    cells = [*map(_text, (name, *values))]
    is_number = any(type(value) in (int, float, Decimal) for value in values)
    # In a concordance, the text before a word must end where the word begins.
    return _Column(cells, max(map(len, cells)), is_number or name == "before")


def _fit(widths: list[int], least: list[int], room: int) -> list[int]:
    """Narrows the widest columns, so that their text wraps; drops the last ones if that is not enough."""
    for widest in range(min(max(widths, default=0), room), NARROWEST - 1, -1):
        fitted = [min(width, max(widest, low)) for width, low in zip(widths, least, strict=True)]
        if sum(fitted) + len(GAP) * (len(fitted) - 1) <= room:
            return fitted
    if len(widths) <= 1 or sum(widths) + len(GAP) * (len(widths) - 1) <= room:
        return widths
    return _fit(widths[:-1], least[:-1], room)
