"""Reads xlsx, xls and ods workbooks."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date, time
from typing import IO, Any
from zipfile import ZipFile

from lxml import etree
from xlsxwriter.utility import xl_cell_to_rowcol, xl_rowcol_to_cell

from entrelinhas.errors import InputError
from entrelinhas.ingest.cleaning import fold
from entrelinhas.ingest.file import MEGABYTE, File
from entrelinhas.ingest.formats.grids import HEADER_SEARCH_ROWS, Row, by_header, clean_header, rank_as_header
from entrelinhas.ingest.headers import Layout
from entrelinhas.translation import Message

LARGEST_WORKBOOK = 1024 * MEGABYTE
MOST_CELLS = 50_000_000
FILLED_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,9})"[^>/]*>')
ODF = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"

Range = tuple[tuple[int, int], tuple[int, int]]
"""The row and column of its first cell, and of its last."""


def read_workbook(file: File, layout: Layout) -> Iterator[Row]:
    with file.reading(LARGEST_WORKBOOK) as stream:
        sheets = [*_sheets_with_a_header(file, stream, layout)]
    if not sheets:
        raise layout.missing(file)
    for name, rows, start in sheets:
        header = clean_header(map(str, rows[start]))
        for number, cells in enumerate(rows[start + 1 :], start + 2):
            if named := by_header(header, [*map(_as_typed, cells)]):
                sheet = name if len(sheets) > 1 else None
                place = Message("sheet {name}, row {number}", name=name, number=number)
                yield Row(place, named, sheet, name == sheets[0][0])


def _sheets_with_a_header(
    file: File, stream: IO[bytes], layout: Layout
) -> Iterator[tuple[str, list[Any], int]]:
    """Each one's name, its rows, and the header's place among them."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    ods_merges = None
    if file.suffix == ".xlsx":
        _survey_xlsx(file, file.open_archive(stream, LARGEST_WORKBOOK))
    elif file.suffix == ".ods":
        ods_merges = _survey_ods(file, file.open_archive(stream, LARGEST_WORKBOOK))
    stream.seek(0)
    workbook = CalamineWorkbook.from_filelike(stream)
    for about in workbook.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible and fold(about.name) not in layout.other_sheets:
            sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=ods_merges is None)
            rows = sheet.to_python(skip_empty_area=False)
            head = enumerate(rows[:HEADER_SEARCH_ROWS])
            if ranked := [
                (rank, at) for at, row in head if (rank := rank_as_header(map(str, row), at, layout))
            ]:
                start = max(ranked)[1]
                _fill_down(
                    rows, start, sheet.merged_cell_ranges if ods_merges is None else ods_merges[about.name]
                )
                yield about.name, rows, start


def _fill_down(rows: list[list[Any]], header: int, merged: Iterable[Range]) -> None:
    """A class or a theme merged over several rows belongs to each."""
    for (top, column), (bottom, _) in merged:
        for row in rows[top + 1 : bottom + 1] if top > header else ():
            if column < len(row) and any(row):
                row[column] = rows[top][column]


def _survey_xlsx(file: File, archive: ZipFile) -> None:
    for name in filter(lambda name: name.startswith("xl/worksheets/"), archive.namelist()):
        columns, height = {b"A"}, 1
        for cell in FILLED_CELL.finditer(archive.read(name)):
            columns.add(cell[1])
            height = max(height, int(cell[2]))
        _check_extent(file, height, 1 + max(xl_cell_to_rowcol(f"{each.decode()}1")[1] for each in columns))


def _survey_ods(file: File, archive: ZipFile) -> dict[str, list[Range]]:
    """Also returns each sheet's merged cells, which the library tells for the other formats alone."""
    merges: dict[str, list[Range]] = defaultdict(list)
    top = width = 0
    tags = (f"{ODF}table", f"{ODF}table-row")
    for _, element in etree.iterparse(archive.open("content.xml"), tag=tags, resolve_entities=False):
        if element.tag == f"{ODF}table":
            top = width = 0
            continue
        left, height = 0, int(element.get(f"{ODF}number-rows-repeated", 1))
        for cell in element:
            if spanned := int(cell.get(f"{ODF}number-rows-spanned", 0)):
                name = next(element.iterancestors(f"{ODF}table")).get(f"{ODF}name")
                merges[name].append(((top, left), (top + spanned - 1, left)))
            left += int(cell.get(f"{ODF}number-columns-repeated", 1))
            if len(cell):
                _check_extent(file, top + height, width := max(width, left))
        top += height
        element.clear()
    return merges


def _check_extent(file: File, height: int, width: int) -> None:
    """The library holds the whole rectangle up to the farthest cell, and ends the process if it cannot."""
    if height * width > MOST_CELLS:
        corner = xl_rowcol_to_cell(height - 1, width - 1)
        raise InputError(
            Message(
                "{file}: a sheet reaches {corner}, and the limit is {limit:,} cells. Delete its stray "
                "cells, or save it as CSV.",
                file=file,
                corner=corner,
                limit=MOST_CELLS,
            )
        )


def _as_typed(cell: object) -> str:
    """A workbook's cell as the same table would have it in CSV."""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return cell.isoformat() if isinstance(cell, date | time) else str(cell)
