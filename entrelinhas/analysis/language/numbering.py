"""Decides which numbers count a book's chapters, and which its pages, stanzas or sections."""

import re
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from entrelinhas.analysis.language.headings import NUMBERED, Block, Kind, is_title, of_kind

FEW = 3
# In characters.
_LONGEST_STANZA, _TITLE_PAGE, _LONGEST_PAGE = 600, 2000, 6000


def settle_numbers(text: str, blocks: list[Block]) -> None:
    steps = (
        _read_letters,
        _mark_stanzas,
        _drop_page_numbers,
        _drop_stray_numbers,
        _drop_contents,
        _mark_sections,
    )
    for settle in steps:
        settle(text, blocks)


def _counts(blocks: list[Block]) -> Iterator[list[Block]]:
    """Runs of headings of one kind, each numbered one above the last."""
    run: list[Block] = []
    for block in blocks:
        if run and not (block.kind is run[-1].kind and _follows(run[-1], block)):
            yield run
            run = []
        run.append(block)
    yield from [run] if run else []


def _follows(block: Block, after: Block) -> bool:
    return block.number is not None and after.number == block.number + 1


def _read_letters(text: str, blocks: list[Block]) -> None:
    """After chapter B, C is not a hundred."""
    for previous, block in pairwise(of_kind(blocks, Kind.CHAPTER)):
        if block.number == 100 and previous.of(text).endswith(" B"):
            block.number = 3


def _mark_stanzas(text: str, blocks: list[Block]) -> None:
    """A song inside a novel counts from 1, with a few lines under each number."""
    for run in _counts(of_kind(blocks, Kind.ROMAN)), _counts(of_kind(blocks, Kind.ARABIC)):
        for count in run:
            is_aside = (count[-1].end - count[0].start) * 5 < len(text) > _LONGEST_PAGE
            lengths = [after.start - block.end for block, after in pairwise(count)]
            if is_aside and count[0].number == 1 and lengths and max(lengths) < _LONGEST_STANZA:
                # A table of contents has a title at most under each number.
                kind = Kind.SECTION if median(lengths) > 50 else Kind.TEXT
                for block in count:
                    block.kind = kind


def _drop_page_numbers(text: str, blocks: list[Block]) -> None:
    """Bare figures number pages when the chapters are marked otherwise, or when they interrupt sentences."""
    before = [previous for previous, block in pairwise(blocks) if block.kind is Kind.ARABIC]
    interrupting = sum(bool(re.match("[a-zà-ÿ,]", text[block.end - 1])) for block in before)
    has_others = (
        sum(block.is_whole_line for block in of_kind(blocks, Kind.CHAPTER, Kind.ROMAN)) > len(before) / 12
    )
    figures = of_kind(blocks, Kind.ARABIC)
    lengths = [after.start - block.end for block, after in pairwise(figures) if _follows(block, after)]
    are_too_long = len(lengths) >= FEW and median(lengths) > _LONGEST_PAGE
    if (has_others and not are_too_long) or interrupting > len(before) / 4:
        for block in figures:
            block.kind = Kind.TEXT


def _drop_stray_numbers(text: str, blocks: list[Block]) -> None:
    """A lone letter or figure, or a numeral in mid-line, must continue the count of the chapters."""
    numbered = of_kind(blocks, *NUMBERED)
    first = next((block.start for block in numbered if block.number == 1), 0)
    last = 0
    for block, after in zip(numbered, [*numbered[1:], None], strict=False):
        number = block.number or 0
        follows, precedes = number == last + 1, after is not None and after.number == number + 1
        opens_count = number == 1 and precedes
        if len(numbered) < FEW and last == 0 and text[block.end - 1] == "." and not opens_count:
            fits = False  # the end of a wrapped line: "D. João / VI."
        elif block.start < first < _TITLE_PAGE < len(text) // 10:
            fits = False  # a volume's number
        elif block.kind is Kind.CHAPTER:
            fits = True
        elif not block.is_whole_line:
            fits = (follows and (precedes or number > 2)) or (precedes and number == last + 2)
        else:
            is_numeral = re.fullmatch(r"[IVXLC]{2,}\.?|I", block.of(text))
            fits = follows or precedes or number == last + 2 or bool(is_numeral)
        if fits:
            last = number
        else:
            block.kind = Kind.TEXT


def _drop_contents(text: str, blocks: list[Block]) -> None:
    """A table of contents counts through the chapters with nothing but titles between them."""
    runs: list[list[Block]] = [[]]
    for block in blocks:
        if block.kind in NUMBERED:
            if runs[-1] and (block.number or 0) <= (runs[-1][-1].number or 0):
                runs.append([])
            runs[-1].append(block)
        elif runs[-1] and not is_title(text, block):
            runs.append([])
    for run in runs:
        if len(run) >= FEW or (len(run) == 2 and run[0].number == 1 and len(runs) > 1):
            for block in run:
                block.kind = Kind.TEXT


def _mark_sections(text: str, blocks: list[Block]) -> None:
    """A count from 1 lies inside a chapter if the chapters' own count goes on after it."""
    counts = [*_counts(of_kind(blocks, Kind.PART, *NUMBERED))]
    chapter, has_sections = None, False
    for count, following in zip(counts, [*counts[1:], None], strict=False):
        first = count[0]
        if (
            chapter
            and chapter.kind is not Kind.PART
            and first.kind in (Kind.ROMAN, Kind.ARABIC)
            and first.number == 1
        ):
            is_resumed = bool(
                following and following[0].kind is chapter.kind and _follows(chapter, following[0])
            )
            # A bare numeral just above chapter I heads a part.
            is_part = chapter.kind is not Kind.CHAPTER and first.paragraph - chapter.paragraph <= 2
            is_last = has_sections and not following and chapter.kind is not first.kind
            is_count = len(count) > 1 or chapter.kind is not first.kind
            if (is_resumed or is_last) and is_count and not is_part:
                has_sections = True
                for block in count:
                    block.kind = Kind.SECTION
                continue
        chapter = count[-1]
