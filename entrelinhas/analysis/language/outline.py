"""Decides which of the possible headings are real, and so in which part and chapter each passage lies."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from entrelinhas.analysis.language.headings import Block, Kind, find_blocks

_NUMBERED = (Kind.CHAPTER, Kind.ROMAN, Kind.ARABIC)
_FEW = 3
_SHORTEST_CHAPTER, _LONGEST_CHAPTER = 1000, 50_000  # characters, where nothing else marks a chapter


class Passage(NamedTuple):
    start: int
    end: int
    paragraph: int
    part: str | None
    chapter: str | None
    division: int
    is_heading: bool


def _of_kind(blocks: list[Block], *kinds: Kind) -> list[Block]:
    return [block for block in blocks if block.kind in kinds]


def _drop_page_numbers(text: str, blocks: list[Block]) -> None:
    """Bare figures number pages when the chapters are marked otherwise, or when they interrupt sentences."""
    before = [previous for previous, block in pairwise(blocks) if block.kind is Kind.ARABIC]
    interrupting = sum(bool(re.match("[a-zà-ÿ,]", text[block.end - 1])) for block in before)
    has_others = (
        sum(block.is_whole_line for block in _of_kind(blocks, Kind.CHAPTER, Kind.ROMAN)) > len(before) / 12
    )
    if has_others or interrupting > len(before) / 4:
        for block in _of_kind(blocks, Kind.ARABIC):
            block.kind = Kind.TEXT


def _drop_stray_numbers(text: str, blocks: list[Block]) -> None:
    """A lone letter or figure, or a numeral in mid-line, must continue the count of the chapters."""
    numbered = _of_kind(blocks, *_NUMBERED)
    last = 0
    for block, after in zip(numbered, [*numbered[1:], None], strict=False):
        number = block.number or 0
        follows, precedes = number == last + 1, after is not None and after.number == number + 1
        opens_count = number == 1 and precedes
        if len(numbered) < _FEW and last == 0 and text[block.end - 1] == "." and not opens_count:
            fits = False  # the end of a wrapped line: "D. João / VI."
        elif block.kind is Kind.CHAPTER:
            fits = True
        elif not block.is_whole_line:
            fits = (follows and (precedes or number > 2)) or (precedes and number == last + 2)
        else:
            is_numeral = re.fullmatch(r"[IVXLC]{2,}\.?|I", text[block.start : block.end])
            fits = follows or precedes or number == last + 2 or bool(is_numeral)
        if fits:
            last = number
        else:
            block.kind = Kind.TEXT


def _is_title(text: str, block: Block) -> bool:
    """Tell whether the line after a heading is the rest of that heading."""
    line = text[block.start : block.end]
    if not block.is_whole_line or block.kind not in (Kind.TEXT, Kind.CAPITALS, Kind.NAMED):
        return False
    if line.isupper():
        return len(line) < 250 and line[0] not in "-–—"
    return len(line) < 70 and line[0].isupper() and line[-1].isalnum()


def _drop_contents(text: str, blocks: list[Block]) -> None:
    """A table of contents counts through the chapters with nothing but titles between them."""
    runs: list[list[Block]] = [[]]
    for block in blocks:
        if block.kind in _NUMBERED:
            if runs[-1] and (block.number or 0) <= (runs[-1][-1].number or 0):
                runs.append([])
            runs[-1].append(block)
        elif runs[-1] and not _is_title(text, block):
            runs.append([])
    for run in runs:
        if len(run) >= _FEW or (len(run) == 2 and run[0].number == 1 and len(runs) > 1):
            for block in run:
                block.kind = Kind.TEXT


def _settle_capitals(text: str, blocks: list[Block]) -> None:
    """Lines in capitals head the stories of a collection, or the chapters of a book that numbers none."""
    lines = _of_kind(blocks, Kind.CAPITALS, Kind.NAMED)
    places = defaultdict(list)
    for block in lines:
        places[text[block.start : block.end]].append(block)
    # A table of contents shows as lines that stand together and each come again later.
    repeated = {found[0].paragraph: found for found in places.values() if len(found) == 2}
    listed = [found for at, found in repeated.items() if at - 1 in repeated or at + 1 in repeated]
    numbered = _of_kind(blocks, *_NUMBERED)
    has_stories = not _of_kind(blocks, Kind.PART) and sum(block.number == 1 for block in numbered) > 1
    if len(listed) >= _FEW:
        for entry, heading in listed:
            entry.kind = Kind.TEXT
            if heading.kind is Kind.CAPITALS and (has_stories or len(numbered) < _FEW):
                heading.kind = Kind.PART if numbered else Kind.NAMED
    elif has_stories:
        for previous, block, after in zip(blocks, blocks[1:], blocks[2:], strict=False):
            opens_count = after.kind in _NUMBERED and after.number == 1
            if block.kind is Kind.CAPITALS and previous.kind not in _NUMBERED and opens_count:
                block.kind = Kind.PART
    elif len(numbered) < _FEW:
        ends = [block.start for block in lines[1:]] + [len(text)]
        heads = [
            block for block, end in zip(lines, ends, strict=False) if end - block.end > _SHORTEST_CHAPTER
        ]
        # A few signatures or inscriptions in a long book are not its chapters.
        if len(heads) >= max(_FEW, len(text) // _LONGEST_CHAPTER):
            for block in heads:
                if len(places[text[block.start : block.end]]) <= 2:
                    block.kind = Kind.NAMED


def _is_bare_number(text: str, heading: Block) -> bool:
    """Such as "II" or "CAPÍTULO II", with no title on its line."""
    most_words = {Kind.ROMAN: 1, Kind.ARABIC: 1, Kind.CHAPTER: 2, Kind.PART: 2}.get(heading.kind, 0)
    return heading.number is not None and len(text[heading.start : heading.end].split()) <= most_words


def _groups(text: str, blocks: list[Block]) -> list[list[Block]]:
    """Put each heading with the title on the line below it. Any other block stands alone."""
    groups: list[list[Block]] = []
    for block, after in zip(blocks, [*blocks[1:], None], strict=False):
        last = groups[-1][-1] if groups else None
        if last and last.paragraph == block.paragraph and last.kind is block.kind is Kind.TEXT:
            last.end = block.end  # what cut this line was no heading after all
            continue
        head = groups[-1][0] if groups and len(groups[-1]) == 1 else None
        # A line that a lower-case one continues is the start of the text, or of a verse.
        runs_on = after is not None and text[after.start].islower()
        if head and _is_bare_number(text, head) and _is_title(text, block) and not runs_on:
            groups[-1].append(block)
        else:
            groups.append([block])
    return groups


def passages(text: str) -> Iterator[Passage]:
    """Yield the book's headings and the stretches of line between them, each with its place."""
    blocks = list(find_blocks(text))
    for settle in (_drop_page_numbers, _drop_stray_numbers, _drop_contents, _settle_capitals):
        settle(text, blocks)
    groups = _groups(text, blocks)
    part = chapter = None
    section = ""  # a named heading that has numbered chapters of its own
    division = 0
    for index, group in enumerate(groups):
        head, after = group[0], groups[min(index + 1, len(groups) - 1)][0]
        is_heading = head.kind not in (Kind.TEXT, Kind.CAPITALS)
        label = " ".join(text[head.start : group[-1].end].split()) if is_heading else ""
        is_running_head = head.kind is Kind.PART and label == part
        if is_heading and not is_running_head:
            division += index > 0
            opens_count = after is not head and after.kind in _NUMBERED and after.number == 1
            if head.kind is Kind.PART or (opens_count and head.kind in (Kind.ROMAN, Kind.ARABIC)):
                part, chapter, section = label, None, ""
            elif head.kind is Kind.NAMED:
                chapter, section = label, label if opens_count and after.kind is Kind.ROMAN else ""
            else:
                section = section if head.number != 1 or chapter == section else ""
                chapter = f"{section} {label}".strip()
        for block in group:
            yield Passage(block.start, block.end, block.paragraph, part, chapter, division, is_heading)
