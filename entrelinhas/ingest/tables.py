"""Reads CSV and JSON Lines as records whose fields have the project's own names."""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from entrelinhas.errors import InputError
from entrelinhas.ingest.cleaning import clean_line, fold
from entrelinhas.ingest.files import read_text

TABLE_SUFFIXES = (".csv", ".tsv", ".jsonl", ".ndjson")
HEADER_SEARCH_LINES = 30

csv.field_size_limit(1 << 30)


@dataclass(frozen=True)
class Layout:
    """The fields of a kind of table, each with the headers that it goes by, best first."""

    fields: Mapping[str, Sequence[str]]
    required: str

    def assign(self, headers: Iterable[str]) -> dict[str, str]:
        """The field that each recognised header stands for."""
        folded = {fold(header): header for header in headers}
        return {
            header: field
            for field, names in self.fields.items()
            if (header := next((folded[fold(name)] for name in names if fold(name) in folded), None))
        }


@dataclass(frozen=True)
class Record:
    place: str
    """The file and the line, for messages."""
    fields: dict[str, Any]
    extras: dict[str, Any]


def read_table(path: Path, layout: Layout, problems: list[str]) -> Iterator[Record]:
    """A row that cannot be read is added to `problems`, and the others go on."""
    lines = io.StringIO(read_text(path), newline="").readlines()
    is_json = path.suffix.lower() in (".jsonl", ".ndjson")
    assignments: dict[tuple[str, ...], dict[str, str]] = {}
    for number, row in _json_rows(lines) if is_json else _csv_rows(path, lines, layout):
        place = f"{path}, line {number}"
        if isinstance(row, str):
            problems.append(f"{place}: {row}")
            continue
        if (assigned := assignments.get(tuple(row))) is None:
            assigned = assignments[tuple(row)] = layout.assign(row)
        fields = {field: row[header] for header, field in assigned.items()}
        if layout.required not in fields:
            problems.append(f"{place}: it has no {layout.fields[layout.required][0]!r} field.")
            continue
        extras = {
            name: value for name, value in row.items() if name not in assigned and value not in ("", None)
        }
        yield Record(place, fields, extras)


def _json_rows(lines: list[str]) -> Iterator[tuple[int, dict[str, Any] | str]]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                row = json.loads(line, parse_constant=lambda _: None)
            except (ValueError, RecursionError) as error:
                yield number, f"it is not valid JSON ({getattr(error, 'msg', error)})."
            else:
                yield number, row if isinstance(row, dict) else "it is not a JSON object."


def _csv_rows(path: Path, lines: list[str], layout: Layout) -> Iterator[tuple[int, dict[str, Any] | str]]:
    delimiter, header, start = _find_header(path, lines, layout)
    reader, origin = csv.reader(islice(lines, start, None), delimiter=delimiter, strict=True), start
    while (number := origin + reader.line_num + 1) <= len(lines):
        try:
            cells = next(reader)
        except csv.Error:
            yield number, 'a quotation mark is not closed. Inside a quoted cell, write " as "".'
            # The open quote has swallowed the rows after it: read them again.
            reader, origin = csv.reader(islice(lines, number, None), delimiter=delimiter, strict=True), number
            continue
        if any(map(str.strip, cells[len(header) :])):
            yield number, f"it has {len(cells)} cells and the header {len(header)}. Put text in quotes."
        elif any(map(str.strip, cells)) and [*map(clean_line, cells)] != header:
            yield number, {name: cell for name, cell in zip(header, cells, strict=False) if name}


def _find_header(path: Path, lines: list[str], layout: Layout) -> tuple[str, list[str], int]:
    """The separator, the header and its line: whichever of the first lines names the most known fields."""
    candidates = [
        (len(assigned), -number, delimiter, header)
        for number, line in enumerate(lines[:HEADER_SEARCH_LINES], 1)
        for delimiter in ",;\t|"
        if (header := [*map(clean_line, next(csv.reader([line[:20_000]], delimiter=delimiter), []))])
        and layout.required in (assigned := layout.assign(header)).values()
    ]
    if not candidates:
        names = ", ".join(layout.fields[layout.required])
        raise InputError(f"{path}: no header was found. One column must be named one of: {names}.")
    _, number, delimiter, header = max(candidates, key=lambda each: (*each[:2], len(each[3]), each[2] == ","))
    for name in filter(None, header):
        if sum(fold(other) == fold(name) for other in header) > 1:
            raise InputError(f"{path}, line {-number}: two columns are named {name!r}. Rename one.")
    return delimiter, header, -number
