"""Decides which lines head a collection's stories, or the chapters of a book that numbers none."""

import re
from bisect import bisect
from collections import Counter, defaultdict
from itertools import pairwise

from entrelinhas.analysis.language.headings import NUMBERED, Block, Kind, is_title, of_kind
from entrelinhas.analysis.language.numbering import FEW

# In characters, where nothing else marks a chapter or a story.
_SHORTEST_CHAPTER, _LONGEST_CHAPTER, _SHORTEST_STORY, _EPIGRAPH = 1000, 50_000, 3000, 500
_CONTENTS = re.compile(r"(?i)[íi]ndice|sum[áa]rio")
_NO_TITLE = re.compile(rf"{_CONTENTS.pattern}|.*\d{{5}}.*|cap[íi]tulo .{{,9}}")
_CLOSED = tuple('.!?…”"»')
_LONGEST_TITLE = 7  # words


def settle_titles(text: str, blocks: list[Block]) -> None:
    listed = _listed(text, blocks)
    if len(of_kind(blocks, *NUMBERED)) < FEW:
        for block in listed or _chapter_titles(text, blocks):
            block.kind = Kind.NAMED
    elif not of_kind(blocks, Kind.PART):
        for block in _story_titles(text, blocks, listed):
            block.kind = Kind.PART
    else:
        for block in _unnumbered_parts(text, blocks):
            block.kind = Kind.PART
    for block in of_kind(blocks, Kind.CAPITALS):
        block.kind = block.kind if block.is_whole_line else Kind.TEXT


def _listed(text: str, blocks: list[Block]) -> list[Block]:
    """The headings that a table of contents names: it shows as lines that stand together and come again."""
    places = defaultdict(list)
    for block in of_kind(blocks, Kind.CAPITALS, Kind.NAMED):
        places[block.of(text)].append(block)
    repeated = {found[0].paragraph: found for found in places.values() if len(found) == 2}
    listed = [found for at, found in repeated.items() if at - 1 in repeated or at + 1 in repeated]
    if len(listed) < FEW:
        return []
    for entry, _ in listed:
        entry.kind = Kind.TEXT
    return [heading for _, heading in listed if heading.kind is Kind.CAPITALS]


def _chapter_titles(text: str, blocks: list[Block]) -> list[Block]:
    lines = [block for block in of_kind(blocks, Kind.CAPITALS, Kind.NAMED) if block.is_whole_line]
    uses = Counter(block.of(text) for block in lines)
    ends = [block.start for block in lines[1:]] + [len(text)]
    heads = [block for block, end in zip(lines, ends, strict=False) if end - block.end > _SHORTEST_CHAPTER]
    # A few signatures or inscriptions in a long book are not its chapters.
    if len(heads) < max(FEW, len(text) // _LONGEST_CHAPTER):
        return []
    have_stops = sum(block.of(text).endswith(".") for block in heads) * 2 >= len(heads)
    return [
        block
        for block in heads
        if uses[line := block.of(text)] <= 2 and not _NO_TITLE.fullmatch(line)
        if have_stops or not line.endswith(".")
    ]


def _story_titles(text: str, blocks: list[Block], listed: list[Block]) -> list[Block]:
    numbered = of_kind(blocks, *NUMBERED)
    openings = [block for block, after in pairwise(numbered) if (block.number, after.number) == (1, 2)]
    places = {block.start: at for at, block in enumerate(blocks)}
    above = [_title_above(text, blocks, places[block.start], block is not openings[0]) for block in openings]
    starts = [block.start for block in numbered]

    def is_between_counts(block: Block) -> bool:
        at = bisect(starts, block.start)
        is_a_chapters = at > 0 and block.paragraph - numbered[at - 1].paragraph <= 1
        return (at == len(numbered) or numbered[at].number == 1) and not is_a_chapters

    others = [*filter(is_between_counts, _unnumbered_stories(text, blocks) + listed)]
    is_collection = len(openings) > 1 or len({block.start for block in others}) >= FEW
    return [*filter(None, above), *others] if is_collection else []


def _unnumbered_parts(text: str, blocks: list[Block]) -> list[Block]:
    """Where the count starts again inside a part, a line in capitals above it heads another."""
    marks = [at for at, block in enumerate(blocks) if block.kind in (Kind.PART, *NUMBERED)]
    titles = (
        _title_above(text, blocks, at, may_be_plain=False)
        for before, at, after in zip(marks, marks[1:], marks[2:], strict=False)
        if blocks[before].kind in NUMBERED and blocks[at].kind in NUMBERED
        if (blocks[at].number, blocks[after].number) == (1, 2)
    )
    return [*filter(None, titles)]


def _title_above(text: str, blocks: list[Block], at: int, may_be_plain: bool) -> Block | None:
    """A story's own table of contents, subtitle or preface may lie between its title and its chapter I."""
    found: list[Block] = []
    has_contents = False
    for block in reversed(blocks[max(at - 80, 0) : at]):
        line = block.of(text)
        if block.kind in NUMBERED:
            return None
        if _CONTENTS.fullmatch(line):
            found, has_contents = [], True
        elif block.kind is Kind.CAPITALS and not _NO_TITLE.fullmatch(line):
            found.append(block)
        elif not re.match(r"(?i)cap[íi]tulo ", line) or len(line) > 70:
            is_plain = (
                block.kind is Kind.TEXT and is_title(text, block) and len(line.split()) <= _LONGEST_TITLE
            )
            if not found and is_plain and may_be_plain:
                found.append(block)
            # Above the first story lie the book's own title and author.
            return found[-1 if may_be_plain and has_contents else 0] if found else None
    return found[0] if found else None


def _unnumbered_stories(text: str, blocks: list[Block]) -> list[Block]:
    """A title stands between the end of a sentence and some pages of text, or a story's opening words."""
    numbered = of_kind(blocks, *NUMBERED)
    starts = [*(block.start for block in numbered), len(text)]
    found: list[Block] = []
    for previous, block in pairwise(blocks):
        line = block.of(text)
        if block.kind is not Kind.CAPITALS or line.endswith(".") or _NO_TITLE.fullmatch(line):
            continue
        room = starts[at := bisect(starts, block.start)] - block.end
        needed = _EPIGRAPH if 0 < at < len(numbered) else _SHORTEST_STORY
        signs_epigraph = found and block.start - found[-1].end < _EPIGRAPH
        if previous.of(text).endswith(_CLOSED) and room > needed and not signs_epigraph:
            found.append(block)
    return found
