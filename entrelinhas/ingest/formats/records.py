"""Reads the formats whose rows name their own fields: JSON, JSON Lines and Parquet."""

import json
import re
from collections.abc import Iterator
from typing import Any

from entrelinhas.errors import InputError, located
from entrelinhas.ingest.file import MEGABYTE, File
from entrelinhas.ingest.formats.grids import Row
from entrelinhas.ingest.headers import Layout
from entrelinhas.translation import Message

LARGEST_JSON = 512 * MEGABYTE


def read_json_lines(file: File, layout: Layout) -> Iterator[Row]:
    for number, line in enumerate(file.read_lines(), 1):
        if number == 1 and re.match(r"\[\s*(\{|$)", line):
            yield from read_json(file, layout)
            return
        if line.strip():
            place = Message("line {number}", number=number)
            try:
                yield _row(place, _parse(line))
            except (ValueError, RecursionError) as error:
                yield Row(place, _invalid(getattr(error, "msg", error)))


def read_json(file: File, layout: Layout) -> Iterator[Row]:
    """An array of objects, bare or inside an object; or a single object."""
    try:
        found = _parse(file.read_text(LARGEST_JSON))
    except (ValueError, RecursionError) as error:
        if isinstance(error, json.JSONDecodeError) and error.msg == "Extra data" and error.doc[0] == "{":
            yield from read_json_lines(file, layout)
            return
        raise InputError(located(file, _invalid(error))) from error
    if isinstance(found, dict):
        lists = [
            each for name, each in found.items() if isinstance(each, list) and name not in layout.other_sheets
        ]
        arrays = [each for each in lists if each and isinstance(each[0], dict)]
        is_row = layout.is_met(layout.assign(found).values())
        found = arrays[0] if len(arrays) == 1 and not is_row else found
    for number, each in enumerate(found if isinstance(found, list) else [found], 1):
        yield _row(f"item {number}", each)


def read_parquet(file: File, layout: Layout) -> Iterator[Row]:
    from pyarrow import parquet

    with file.reading() as stream:
        table = parquet.ParquetFile(stream)
        if not layout.is_met(layout.assign(table.schema_arrow.names).values()):
            raise layout.missing(file)
        rows = (row for batch in table.iter_batches(1000, use_threads=False) for row in batch.to_pylist())
        for number, row in enumerate(rows, 1):
            yield Row(Message("row {number}", number=number), row)


def _parse(text: str) -> Any:
    return json.loads(text, parse_constant=lambda _: None)


def _invalid(cause: object) -> Message:
    return Message("it is not valid JSON ({cause}).", cause=cause)


def _row(place: str, found: Any) -> Row:
    if isinstance(found, dict):
        return Row(place, found)
    return Row(place, Message("it is not a JSON object."))
