"""Prints rows to standard output, and messages to standard error."""

import csv
import json
import math
import re
import shutil
import sys
import textwrap
from datetime import date, time
from decimal import Decimal
from itertools import zip_longest
from typing import Any, Literal

from entrelinhas.queries.rows import Rows
from entrelinhas.reports.spreadsheet import as_cell

Format = Literal["table", "csv", "json"]

# Text from a file must not be able to move the cursor or recolour the terminal.
CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
GAP = "  "
NARROWEST = 24


def say(message: str) -> None:
    print(CONTROL.sub("", message), file=sys.stderr)


def show(rows: Rows, format: Format, preview: int | None = None) -> None:
    if format == "json":
        records = [json.dumps(_plain(record), ensure_ascii=False) for record in rows.records()]
        print("[" + ",\n ".join(records) + "]")
    elif format == "csv":
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerows(
            [as_cell(_flat(value)) for value in row] for row in [tuple(rows.columns), *rows.values]
        )
    else:
        _show_table(rows.columns, rows.values[:preview])
        if not rows.values:
            say("No rows.")
        elif preview and len(rows.values) > preview:
            say(f"These are the first {preview} rows. Pass --limit 0 for all.")


def _plain(value: Any) -> Any:
    """The value as JSON can hold it."""
    if isinstance(value, dict):
        return {name: _plain(each) for name, each in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    if isinstance(value, Decimal):
        value = int(value) if value.is_finite() and value == value.to_integral() else float(value)
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, bytes):
        return "\\x" + value.hex()
    return value if value is None or isinstance(value, str | int) else str(value)


def _flat(value: Any) -> Any:
    value = _plain(value)
    return json.dumps(value, ensure_ascii=False) if isinstance(value, dict | list | bool) else value


def _text(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    value = _flat(value)
    if isinstance(value, float):
        return f"{value:.3f}" if abs(value) >= 0.001 or value == 0 else f"{value:.1e}"
    return "" if value is None else CONTROL.sub("", re.sub(r"[\n\t]", " ", str(value)))


def _show_table(columns: list[str], values: list[tuple[Any, ...]]) -> None:
    """Written by hand because Rich takes seconds over a few thousand rows."""
    cells = [[*map(_text, row)] for row in [tuple(columns), *values]]
    is_right = [
        name == "before" or any(type(row[number]) in (int, float, Decimal) for row in values)
        for number, name in enumerate(columns)
    ]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    if sys.stdout.isatty():
        widths = _fit(widths, [len(name) for name in columns], shutil.get_terminal_size().columns)
        if hidden := columns[len(widths) :]:
            say(f"No room for {', '.join(hidden)}. Widen the window, or pass --format csv.")
    lines = []
    for row in [cells[0], ["─" * width for width in widths], *cells[1:]]:
        wrapped = [
            [cell] if len(cell) <= width else textwrap.wrap(cell, width)
            for cell, width in zip(row, widths, strict=False)
        ]
        for parts in zip_longest(*wrapped, fillvalue=""):
            padded = zip(parts, widths, is_right, strict=False)
            lines.append(
                GAP.join(
                    part.rjust(width) if right else part.ljust(width) for part, width, right in padded
                ).rstrip()
            )
    print("\n".join(lines))


def _fit(widths: list[int], headers: list[int], room: int) -> list[int]:
    """Narrows the widest columns, so that their text wraps; drops the last ones if that is not enough."""
    for widest in range(min(max(widths, default=0), room), NARROWEST - 1, -1):
        fitted = [min(width, max(widest, header)) for width, header in zip(widths, headers, strict=True)]
        if sum(fitted) + len(GAP) * (len(fitted) - 1) <= room:
            return fitted
    if len(widths) <= 1 or sum(widths) + len(GAP) * (len(widths) - 1) <= room:
        return widths
    return _fit(widths[:-1], headers[:-1], room)
