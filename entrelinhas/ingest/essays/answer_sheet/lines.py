"""Undoes the layout of an answer sheet: its cells, ruled and numbered lines, and running heads."""

import re
from itertools import groupby

from entrelinhas.ingest.cleaning import clean_line, clean_lines, fold
from entrelinhas.ingest.essays.answer_sheet.labels import BARE_LABEL, find_values, split_at_name
from entrelinhas.ingest.essays.answer_sheet.numbers import drop_line_numbers
from entrelinhas.ingest.essays.answer_sheet.printed import Kind, kind_of, split_instruction
from entrelinhas.ingest.formats.documents import BORDER, Document
from entrelinhas.ingest.text.paragraphs import WIDEST_WRAP, find_paragraphs
from entrelinhas.ingest.text.running_heads import PAGE_NUMBER

RULE = re.compile(r"_{3,}|\.{8,}|…{4,}")
SEPARATOR = re.compile(r"[\s_]*(?:[-–—_=*] ?){3,}\s*")
BLANK_DATE = re.compile(r"(?<!_)_+ ?/ ?_+ ?/ ?[\d_]*")
PAGE = "\f"
EDGE_LINES = 6
SHORTEST_WRAP = 30  # characters


def find_lines(document: Document) -> tuple[list[str], list[str]]:
    """The lines of the body, with its borders, and those of the page headers and footers."""
    raw = re.split(r"\r\n|[\n\r\v\u2028\u2029]", document.text.replace(PAGE, f"\n{PAGE}\n"))
    margins = document.margins.split("\n")
    if document.is_wrapped:
        raw = [line for line in raw if not line.strip() or line.strip() not in margins]
    raw = _without_cells(raw)
    numberless = drop_line_numbers(
        [BORDER if SEPARATOR.fullmatch(line) else RULE.sub(" ", line) for line in raw]
    )
    body, running = _split_running_heads(numberless)
    is_sheet = BORDER in numberless or any(kind_of(clean_line(line)) for line in body)
    lines = []
    for is_border, block in groupby(_without_inner_borders(body), lambda line: line == BORDER):
        text = "\n".join(block)
        if is_border:
            lines.append(BORDER)
        elif document.is_wrapped or (is_sheet and _looks_wrapped(clean_lines(text))):
            lines += find_paragraphs(text, True, _are_apart)
        else:
            lines += clean_lines(text)
    margins = clean_lines(RULE.sub(" ", "\n".join(_without_cells(margins) + running)))
    margins = [piece for line in margins for piece in split_at_name(line) if piece]
    pieces = []
    for line in lines:
        *letterhead, rest = split_at_name(line)
        margins += letterhead
        pieces += split_instruction(rest)
    return pieces, margins


def _without_cells(lines: list[str]) -> list[str]:
    """A label's value is in the cell beside it or, in a row of labels, under it."""
    found: list[str] = []
    labels: list[str] = []
    for line in lines:
        # With no tabs, the rules of a form's blanks part its cells.
        ruled = RULE.sub("\t" * ("\t" not in line), BLANK_DATE.sub("", line))
        cells = [cell.strip() for cell in ruled.split("\t")]
        is_label = [bool(BARE_LABEL.fullmatch(cell)) for cell in cells]
        if len(labels) == len(cells) and not any(is_label) and not any(map(find_values, cells)):
            found[-len(cells) :] = [f"{label} {cell}" for label, cell in zip(labels, cells, strict=True)]
        elif len(cells) > 1 and (any(is_label) or any(map(find_values, cells))):
            is_open = False
            for cell, is_bare in zip(cells, is_label, strict=True):
                if is_open and not is_bare and not find_values(cell):
                    found[-1] += f" {cell}"
                elif cell:
                    found.append(f"{cell.rstrip(' :')}:" if is_bare else cell)
                is_open = is_bare or cell.endswith(":") or (is_open and not cell)
        else:
            found.append(BLANK_DATE.sub("", line))
        labels = found[-len(cells) :] if len(cells) > 1 and all(is_label) else []
    return found


def _split_running_heads(lines: list[str]) -> tuple[list[str], list[str]]:
    """A running head or foot is at the edge of every page."""
    pages = [[*page] for is_end, page in groupby(lines, lambda line: line == PAGE) if not is_end]
    pages = [page for page in pages if any(map(str.strip, page))]
    running: list[str] = []
    for end in (0, -1) * EDGE_LINES if len(pages) > 1 else ():
        for number, page in enumerate(pages, 1):
            while page and (page[end].isspace() or not page[end] or _is_page_number(page[end], number)):
                del page[end]
        if all(pages) and len({fold(re.sub(r"\d", "", page[end])) for page in pages}) == 1:
            running.append(pages[0][end])
            for page in pages:
                del page[end]
    return [line for page in pages for line in page], running


def _is_page_number(line: str, page: int) -> bool:
    return (number := PAGE_NUMBER.fullmatch(line.strip())) is not None and int(number[1]) == page


def _without_inner_borders(lines: list[str]) -> list[str]:
    """A sentence may run on over a ruled line, or from one box into the next."""
    kept: list[str] = []
    for line in lines:
        while line.lstrip()[:1].islower() and kept and kept[-1] == BORDER:
            kept.pop()
        kept.append(line)
    return kept


def _looks_wrapped(lines: list[str]) -> bool:
    long_lines = [line for line in lines if len(line) > SHORTEST_WRAP]
    running_on = sum(line[:1].islower() for line in lines)
    return running_on * 3 > len(long_lines) > 0 and max(map(len, long_lines)) <= WIDEST_WRAP


def _are_apart(previous: str, line: str) -> bool:
    kinds = kind_of(previous), kind_of(line)
    if line[0].islower():
        return kinds[1] is Kind.INSTRUCTION and previous.endswith((":", ";"))
    if kinds[1] or find_values(split_at_name(line)[-1]):
        return True
    is_printed = kinds[0] not in (None, Kind.INSTRUCTION) or bool(find_values(split_at_name(previous)[-1]))
    return is_printed or len(previous) < SHORTEST_WRAP
