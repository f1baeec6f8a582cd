"""Reads CSV files and workbooks as rows of cells, from the header on."""

import csv
import io
import re
from collections import deque
from collections.abc import Iterable, Iterator
from datetime import date, time
from functools import reduce
from itertools import chain, islice
from typing import Any, NamedTuple
from zipfile import ZipFile

from entrelinhas.errors import InputError, Message, in_portuguese
from entrelinhas.ingest.cleaning import clean_line, fold
from entrelinhas.ingest.file import MEGABYTE, File
from entrelinhas.ingest.headers import Layout

HEADER_SEARCH_ROWS = 30
LARGEST_WORKBOOK = 1024 * MEGABYTE
LONGEST_CELL = 1_000_000
MOST_CELLS = 50_000_000
FILLED_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,9})"[^>/]*>')

csv.field_size_limit(LONGEST_CELL)


class Row(NamedTuple):
    place: str
    cells: dict[str, Any] | str
    """By header; or else why the row cannot be read."""
    sheet: str | None = None
    """In a workbook with several sheets of rows."""
    is_first_sheet: bool = True


def read_csv(file: File, layout: Layout) -> Iterator[Row]:
    lines = file.read_lines()
    head = list(islice(lines, HEADER_SEARCH_ROWS))
    candidates = [
        (rank, delimiter == ",", delimiter, start, reader.line_num, header)
        for delimiter in ",;\t|"
        for start in range(len(head))
        if (reader := csv.reader((line[:20_000] for line in head[start:]), delimiter=delimiter))
        and (rank := _rank(header := next(reader, []), start, layout))
    ]
    if not candidates:
        raise layout.missing(file)
    _, _, delimiter, start, height, cells = max(candidates)
    header = _header(Message(f"{file}, line {start + 1}", f"{file}, linha {start + 1}"), cells)
    for number, found in _csv_rows(
        chain(head[start + height :], lines), delimiter, len(header), start + height
    ):
        if named := found if isinstance(found, str) else _named(header, found):
            yield Row(Message(f"line {number}", f"linha {number}"), named)


def read_workbook(file: File, layout: Layout) -> Iterator[Row]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    with file.reading(LARGEST_WORKBOOK) as stream:
        data = io.BytesIO(stream.read())
        if file.suffix != ".xls":
            _check_extent(file, file.open_archive(data, LARGEST_WORKBOOK))
            data.seek(0)
        workbook, sheets = CalamineWorkbook.from_filelike(data), []
        for about in workbook.sheets_metadata:
            if about.visible == SheetVisibleEnum.Visible and fold(about.name) not in layout.other_sheets:
                found = workbook.get_sheet_by_name(about.name, load_merged_cells=file.suffix != ".ods")
                rows = found.to_python(skip_empty_area=False)
                head = enumerate(rows[:HEADER_SEARCH_ROWS])
                if ranked := [(rank, at) for at, row in head if (rank := _rank(map(str, row), at, layout))]:
                    sheets.append((about.name, rows, start := max(ranked)[1]))
                    _fill_down(rows, start, [] if file.suffix == ".ods" else found.merged_cell_ranges)
    if not sheets:
        raise layout.missing(file)
    for name, rows, start in sheets:
        header = _header(Message(f"{file}, sheet {name}", f"{file}, aba {name}"), map(str, rows[start]))
        for number, cells in enumerate(rows[start + 1 :], start + 2):
            if named := _named(header, [*map(_as_typed, cells)]):
                sheet = name if len(sheets) > 1 else None
                place = Message(f"sheet {name}, row {number}", f"aba {name}, linha {number}")
                yield Row(place, named, sheet, name == sheets[0][0])


def _fill_down(rows: list[list[Any]], header: int, merged: Iterable[tuple[tuple[int, int], ...]]) -> None:
    """A class or a theme merged over several rows belongs to each."""
    for (top, column), (bottom, _) in merged:
        for row in rows[top + 1 : bottom + 1] if top > header else ():
            if column < len(row) and any(row):
                row[column] = rows[top][column]


def _check_extent(file: File, archive: ZipFile) -> None:
    """The library holds the whole rectangle up to the farthest cell, and ends the process if it cannot."""
    for name in filter(lambda name: name.startswith("xl/worksheets/"), archive.namelist()):
        cells = FILLED_CELL.findall(archive.read(name))
        letters = max((column for column, _ in cells), key=lambda each: (len(each), each), default=b"")
        width = reduce(lambda number, letter: number * 26 + letter - 64, letters, 0)
        if width * (height := max((int(row) for _, row in cells), default=0)) > MOST_CELLS:
            raise InputError(
                f"{file}: a sheet reaches {letters.decode()}{height}, and the limit is {MOST_CELLS:,} "
                "cells. Delete its stray cells, or save it as CSV."
            )


def _csv_rows(
    lines: Iterator[str], delimiter: str, width: int, number: int
) -> Iterator[tuple[int, list[str] | str]]:
    """Each row with its first line's number."""
    taken: list[str] = []
    put_back: deque[str] = deque()
    first_stray = 0

    def feed() -> Iterator[str]:
        while line := put_back.popleft() if put_back else next(lines, ""):
            taken.append(line)
            yield line

    reader, is_lost = csv.reader(feed(), delimiter=delimiter, strict=True), False
    while True:
        number += len(taken)
        taken.clear()
        try:
            if (cells := next(reader, None)) is None:
                if first_stray:
                    yield (
                        first_stray,
                        Message(
                            "the rest of the file seems to belong to the broken row above.",
                            "o resto do arquivo parece pertencer à linha defeituosa acima.",
                        ),
                    )
                return
        except csv.Error as error:
            if not is_lost:
                yield number + 1, _complaint(error)
            # An open quote has swallowed the rows after it: read them again.
            put_back.extendleft(reversed(taken[1:]))
            del taken[1:]
            reader, is_lost = csv.reader(feed(), delimiter=delimiter, strict=True), True
            continue
        # The other paragraphs of a broken cell must not pass for rows.
        if is_lost and (len(cells) != width or cells[0].endswith('"') or cells[-1].endswith('"')):
            first_stray = first_stray or (number + 1 if any(cells) else 0)
            continue
        if first_stray:
            yield (
                first_stray,
                Message(
                    f"up to line {number}, it seems to belong to the broken row above.",
                    f"até a linha {number}, o texto parece pertencer à linha defeituosa acima.",
                ),
            )
            first_stray = 0
        is_lost = False
        yield number + 1, cells


def _complaint(error: csv.Error) -> str:
    if "field limit" in str(error):
        return f"a cell passes the limit of {LONGEST_CELL:,} characters, or its quotation mark is not closed."
    return Message(
        'a quotation mark is not closed. Inside a quoted cell, write " as "".',
        'há aspas que não se fecham. Dentro de uma célula entre aspas, escreva " como "".',
    )


def _rank(cells: Iterable[str], number: int, layout: Layout) -> tuple[int, int, int] | None:
    """The header is the row that names the most known fields."""
    names = [cell for cell in cells if cell.strip()]
    assigned = layout.assign(names)
    if not layout.is_met(assigned.values()):
        return None
    return len(assigned), min(len(names), 2), -number


def _header(place: str, cells: Iterable[str]) -> list[str]:
    header = [*map(clean_line, cells)]
    seen: set[str] = set()
    for name in filter(fold, header):
        if fold(name) in seen:
            raise InputError(
                f"{place}: two columns are named {name!r}. Rename one.",
                f"{in_portuguese(place)}: duas colunas se chamam {name!r}. Renomeie uma delas.",
            )
        seen.add(fold(name))
    return header


def _named(header: list[str], cells: list[str]) -> dict[str, Any] | str | None:
    """None for an empty row or a repeated header."""
    # An unquoted "isto; aquilo" may push only an empty cell past the header, but leaves a space.
    is_split = len(cells) > len(header) and len({cell[0] == " " for cell in cells[1:] if cell.strip()}) > 1
    if is_split or any(map(str.strip, cells[len(header) :])):
        return Message(
            f"it has {len(cells)} cells and the header {len(header)}. Put text in quotes.",
            f"há {len(cells)} células, e o cabeçalho tem {len(header)}. Ponha o texto entre aspas.",
        )
    if all(cell.strip() == name for name, cell in zip(header, cells, strict=False)):
        return None
    row = {name: cell for name, cell in zip(header, cells, strict=False) if name}
    return row if any(map(str.strip, cells)) else None


def _as_typed(cell: object) -> str:
    """A workbook's cell as the same table would have it in CSV."""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return cell.isoformat() if isinstance(cell, date | time) else str(cell)
