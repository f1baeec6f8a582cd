"""Gives each passage of a book its part and chapter, or none where the headings leave that in doubt."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from entrelinhas.analysis.language.headings import NUMBERED, Block, Kind, find_blocks, is_title
from entrelinhas.analysis.language.numbering import FEW, settle_numbers
from entrelinhas.analysis.language.titles import settle_titles

_LONG_CHAPTER = 50_000  # characters
_TEXT = (Kind.TEXT, Kind.CAPITALS)


class Passage(NamedTuple):
    start: int
    end: int
    paragraph: int
    part: str | None
    chapter: str | None
    division: int
    is_heading: bool


@dataclass
class Division:
    """A part's opening or a chapter, from its heading to the next."""

    part: str | None
    chapter: str | None
    number: int | None = None
    is_under_a_name: bool = False
    """It comes straight after a named heading, such as CONCLUSÃO, which may start a count of its own."""
    groups: list[list[Block]] = field(default_factory=list)
    is_in_doubt: bool = False
    """It runs on over chapters whose headings are missing."""

    @property
    def length(self) -> int:
        return self.groups[-1][-1].end - self.groups[0][0].start


def passages(text: str) -> Iterator[Passage]:
    """Yield the book's headings and the stretches of line between them, each with its place."""
    for number, division in enumerate(find_divisions(text)):
        chapter = None if division.is_in_doubt else division.chapter
        for group in division.groups:
            is_heading = group[0].kind not in _TEXT
            for block in group:
                yield Passage(
                    block.start, block.end, block.paragraph, division.part, chapter, number, is_heading
                )


def find_divisions(text: str) -> list[Division]:
    blocks = list(find_blocks(text))
    settle_numbers(text, blocks)
    settle_titles(text, blocks)
    divisions = _divide(text, _groups(text, blocks))
    _doubt(divisions, len(text))
    return divisions


def find_miscounts(divisions: list[Division]) -> list[tuple[Division, Division]]:
    """Each chapter whose number does not follow the one before it, with that one."""
    chapters = [each for each in divisions if each.number is not None]
    found = []
    for at, (previous, chapter) in enumerate(pairwise(chapters)):
        # After one misprinted number, the count is right again.
        is_right_again = at > 0 and chapter.number == (chapters[at - 1].number or 0) + 2
        opens_part = chapter.number == 1 and chapter.part != previous.part
        is_next = chapter.number == (previous.number or 0) + 1
        opens_section = chapter.number == 1 and chapter.is_under_a_name
        if not (is_next or is_right_again or opens_part or opens_section):
            found.append((previous, chapter))
    return found


def _divide(text: str, groups: list[list[Block]]) -> list[Division]:
    divisions = [Division(None, None)]
    section = ""  # a named heading that has numbered chapters of its own
    numbers = iter([group[0].number for group in groups if group[0].kind in NUMBERED][1:])
    for group, (after, *_) in zip(groups, [*groups[1:], *groups[-1:]], strict=True):
        head, last = group[0], divisions[-1]
        next_number = next(numbers, None) if head.kind in NUMBERED else None
        label = " ".join(text[head.start : group[-1].end].split()) if head.kind not in _TEXT else ""
        opens_count = after is not head and after.kind in NUMBERED and after.number == 1
        is_running_head = head.kind is Kind.PART and label == last.part and not opens_count
        if label and head.kind is not Kind.SECTION and not is_running_head:
            if head.kind is Kind.PART or (opens_count and head.kind in (Kind.ROMAN, Kind.ARABIC)):
                division, section = Division(label, None), ""
            elif head.kind is Kind.NAMED:
                division, section = (
                    Division(last.part, label),
                    label if opens_count and after.kind is Kind.ROMAN else "",
                )
            else:
                section = section if head.number != 1 or last.chapter == section else ""
                # A count that starts again is in another part, whose heading is missing.
                starts_again = (head.number, next_number) == (1, 2) and (last.number or 0) > 1
                division = Division(
                    None if starts_again else last.part, f"{section} {label}".strip(), head.number
                )
            division.is_under_a_name = bool(last.chapter) and last.number is None
            divisions.append(division)
        divisions[-1].groups.append(group)
    return [each for each in divisions if each.groups]


def _doubt(divisions: list[Division], length: int) -> None:
    """A preface is not most of its book, nor a last chapter many times the others."""
    chapters = [each for each in divisions if each.chapter]
    usual = median(each.length for each in chapters) if chapters else 0
    first = next((each for each in chapters if each.number), None)
    for chapter, after in zip(chapters, [*chapters[1:], None], strict=False):
        skipped = (after.number or 0) - chapter.number - 1 if after and chapter.number else 0
        # With no heading for chapter I, a preface runs on into it.
        hides_first = chapter.number is None and after is first and after and (after.number or 0) > 1
        is_last = not after or after.number in (None, 1)
        is_outsized = chapter.length > 8 * usual if len(chapters) >= FEW else chapter.length > 0.8 * length
        chapter.is_in_doubt = (
            bool(hides_first)
            or (skipped > 1 and chapter.length > skipped * usual)
            or (is_last and is_outsized and chapter.length > _LONG_CHAPTER)
        )


def _is_bare_number(text: str, heading: Block) -> bool:
    """Such as "II" or "CAPÍTULO II", with no title on its line."""
    most_words = {Kind.ROMAN: 1, Kind.ARABIC: 1, Kind.CHAPTER: 2, Kind.PART: 2}.get(heading.kind, 0)
    return heading.number is not None and len(heading.of(text).split()) <= most_words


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
        if head and _is_bare_number(text, head) and is_title(text, block) and not runs_on:
            groups[-1].append(block)
        else:
            groups.append([block])
    return groups
