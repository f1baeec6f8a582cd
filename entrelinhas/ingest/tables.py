"""Reads a table in any format as records whose fields have the project's own names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from entrelinhas.errors import InputError, located
from entrelinhas.ingest.columns import Columns
from entrelinhas.ingest.file import File
from entrelinhas.ingest.formats import delimited, records, workbooks
from entrelinhas.ingest.formats.markup import html_text, parse_html
from entrelinhas.ingest.headers import Layout
from entrelinhas.translation import Message

READERS = {
    ".csv": delimited.read_csv,
    ".tsv": delimited.read_csv,
    ".xlsx": workbooks.read_workbook,
    ".xls": workbooks.read_workbook,
    ".ods": workbooks.read_workbook,
    ".json": records.read_json,
    ".jsonl": records.read_json_lines,
    ".ndjson": records.read_json_lines,
    ".parquet": records.read_parquet,
}
TABLE_SUFFIXES = tuple(READERS)
# As Moodle's editor saves a text.
HTML = re.compile(r"(?is)\s*<(?:p|div|h\d)\b[^<>]*>.*(?:</(?:p|div)>|<br ?/?>)\s*")


@dataclass(frozen=True)
class Record:
    place: str
    """The file and the line, for messages."""
    fields: dict[str, Any]
    extras: dict[str, Any]
    headers: dict[str, str]
    """Each field's header in the file."""
    scope: str = ""
    """Each sheet of a workbook may number its rows from 1."""
    left_out: tuple[str, ...] = ()
    """The lines of a document that are not the essay's."""
    doubts: tuple[str, ...] = ()
    """Why some of its text may not be the essay's either."""


def read_table(file: File, layout: Layout, problems: list[str]) -> Iterator[Record]:
    """A row that cannot be read is added to `problems`, and the others go on."""
    if file.suffix not in READERS:
        raise InputError(f"{file}: it is not a table. Save it as one of {', '.join(READERS)}.")
    if not file.size:
        raise InputError(Message("{file}: it is empty. Export it again.", file=file))
    known: dict[tuple[str, ...], Columns] = {}
    for row in READERS[file.suffix](file, layout):
        place, cells = Message("{file}, {place}", file=file, place=row.place), row.cells
        try:
            if isinstance(cells, str):
                raise InputError(cells)
            if (columns := known.get(tuple(cells))) is None:
                columns = known[tuple(cells)] = Columns(layout, [*cells])
            if not layout.is_met(columns.headers):
                needed = layout.fields[layout.required[0]][0]
                raise InputError(Message("it has no {needed!r} field.", needed=needed))
            fields = columns.read(cells)
        except InputError as error:
            problems.append(located(place, error))
            continue
        if isinstance(text := fields.get("text"), str) and HTML.fullmatch(text):
            fields["text"] = html_text({"": parse_html(text)})
        extras = {
            name: cell for name, cell in cells.items() if name not in columns.used and cell not in ("", None)
        }
        if row.sheet:
            extras.setdefault("sheet", row.sheet)
        yield Record(place, fields, extras, columns.headers, "" if row.is_first_sheet else f"{row.sheet}/")
