"""Prints rows to standard output, and messages to standard error."""

import csv
import json
import os
import shutil
import sys
import textwrap
from typing import Literal

from entrelinhas.cli.table import CONTROL, Table, as_text
from entrelinhas.queries.rows import Rows
from entrelinhas.reports.spreadsheet import as_cell, flat, plain

Format = Literal["table", "csv", "json"]

WIDEST_PROSE = 100


def say(message: str) -> None:
    sys.stdout.flush()
    print(CONTROL.sub("", message), file=sys.stderr)


def show(rows: Rows, format: Format, preview: int | None = None) -> None:
    """A table ends after `preview` rows."""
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
        _show_table(rows, preview)


def _show_prose(paragraphs: list[str]) -> None:
    """A paragraph that is indented wraps under its own text."""
    width = min(shutil.get_terminal_size().columns, WIDEST_PROSE)
    for paragraph in map(as_text, paragraphs):
        print(textwrap.fill(paragraph, width, subsequent_indent="    " if paragraph.startswith(" ") else ""))


def _show_table(rows: Rows, preview: int | None) -> None:
    has_edge = sys.stdout.isatty() or "COLUMNS" in os.environ
    room = shutil.get_terminal_size().columns if has_edge else sys.maxsize
    shown = rows.only(rows.brief) if rows.brief else rows
    table = Table.fitted(shown.columns, shown.values[:preview], room)
    if table.dropped and len(shown.values) == 1 and not rows.brief:
        # One row can be read downwards.
        cells = zip(shown.columns, map(as_text, shown.values[0]), strict=True)
        table = Table.fitted(["column", "value"], [(name, text) for name, text in cells if text], room)
    for line in table.lines():
        print(line)
    if not rows.values:
        say("No rows.")
    elif table.dropped:
        say(
            textwrap.fill(
                f"No room for {', '.join(table.dropped)}. Widen the window, or pass --format csv.", room
            )
        )
    elif rows.brief:
        say("--format csv or json has more columns.")
    if preview and len(rows.values) > preview:
        say(f"These are the first {preview} rows. Pass --limit 0 for all.")
