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
STRAY_TO_THE_END = Message("the rest of the file seems to belong to the broken row above.")

csv.field_size_limit(LONGEST_CELL)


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
    header = clean_header(Message("{file}, line {number}", file=file, number=start + 1), cells)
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
            yield first_stray, _stray_up_to(number)
            first_stray = 0
        is_lost = False
        yield number + 1, cells


def _stray_up_to(line: int) -> Message:
    return Message("up to line {line}, it seems to belong to the broken row above.", line=line)


def _complaint(error: csv.Error) -> str:
    if "field limit" in str(error):
        return f"a cell passes the limit of {LONGEST_CELL:,} characters, or its quotation mark is not closed."
    return Message('a quotation mark is not closed. Inside a quoted cell, write " as "".')
