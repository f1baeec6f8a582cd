"""Reads CSV files, with any of the usual separators."""

import csv
from collections import deque
from collections.abc import Iterator
from itertools import chain, islice

from entrelinhas.ingest.file import File
from entrelinhas.ingest.formats.grids import HEADER_SEARCH_ROWS, Row, by_header, clean_header, rank_as_header
from entrelinhas.ingest.headers import Layout
from entrelinhas.translation import Message

LONGEST_CELL = 1_000_000
# A cell that is too long is still read to its end, so that the rows after it can be found.
LONGEST_SKIPPED = 30 * LONGEST_CELL
STRAY_TO_THE_END = Message("the rest of the file seems to belong to the broken row above.")
OPEN_QUOTE = Message('a quotation mark is not closed. Inside a quoted cell, write " as "".')
TOO_LONG = Message("a cell passes the limit of {limit:,} characters, or its quotation mark is not closed.")

csv.field_size_limit(LONGEST_SKIPPED)


def read_csv(file: File, layout: Layout) -> Iterator[Row]:
    lines = file.read_lines()
    head = list(islice(lines, HEADER_SEARCH_ROWS))
    candidates = [
        (rank, delimiter == ",", delimiter, start, reader.line_num, header)
        for delimiter in ",;\t|"
        for start in range(len(head))
        if (reader := csv.reader((line[:20_000] for line in head[start:]), delimiter=delimiter))
        and (rank := rank_as_header(header := next(reader, []), start, layout))
    ]
    if not candidates:
        raise layout.missing(file)
    _, _, delimiter, start, height, cells = max(candidates)
    header = clean_header(cells)
    for number, found in _csv_rows(
        chain(head[start + height :], lines), delimiter, len(header), start + height
    ):
        if named := found if isinstance(found, str) else by_header(header, found):
            yield Row(Message("line {number}", number=number), named)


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
                    yield first_stray, STRAY_TO_THE_END
                return
        except csv.Error as error:
            if "field limit" in str(error):
                yield number + 1, TOO_LONG.filled(limit=LONGEST_CELL)
                yield number + 2, STRAY_TO_THE_END
                return
            if not is_lost:
                yield number + 1, OPEN_QUOTE
            # An open quote has swallowed the rows after it: read them again.
            put_back.extendleft(reversed(taken[1:]))
            del taken[1:]
            reader, is_lost = csv.reader(feed(), delimiter=delimiter, strict=True), True
            continue
        # The other paragraphs of a broken cell must not pass for rows.
        if is_lost and _is_stray(cells, width):
            first_stray = first_stray or (number + 1 if any(cells) else 0)
            continue
        if first_stray:
            yield first_stray, _stray_up_to(number)
            first_stray = 0
        is_lost = False
        is_too_long = any(len(cell) > LONGEST_CELL for cell in cells)
        yield number + 1, TOO_LONG.filled(limit=LONGEST_CELL) if is_too_long else cells


def _is_stray(cells: list[str], width: int) -> bool:
    """Prose may have as many commas as a row, but leaves a space after each."""
    if len(cells) != width or cells[0].endswith('"') or cells[-1].endswith('"'):
        return True
    return width > 1 and all(cell.startswith(" ") for cell in cells[1:])


def _stray_up_to(line: int) -> Message:
    return Message("up to line {line}, it seems to belong to the broken row above.", line=line)
