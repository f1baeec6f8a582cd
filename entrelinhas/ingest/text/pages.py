"""Drops the page numbers, running heads and footers of a book."""

import re
from collections import Counter

from entrelinhas.ingest.cleaning import fold
from entrelinhas.ingest.text.running_heads import CHAPTER, PAGE_NUMBER, drop_running_heads

EDGE_LINES = 3
FEWEST_REPEATS = 3


def drop_page_furniture(text: str, dropped: list[str]) -> str:
    pages = [page.splitlines() for page in text.split("\f")]
    if len(pages) == 1:
        return drop_running_heads(text, dropped)
    # Peeled from the outside in, so that a line counts only if nothing of the text lies beyond it.
    for _ in range(EDGE_LINES):
        for end in (0, -1):
            for page in pages:
                while page and not page[end].strip():
                    del page[end]
            marks = [_mark(page[end], number) if page else None for number, page in enumerate(pages)]
            counts = Counter(marks)
            for number, (page, mark) in enumerate(zip(pages, marks, strict=True)):
                if mark is not None and _is_furniture(mark, counts[mark], marks, number):
                    dropped.append(page.pop(end).strip())
    return "\n".join(line for page in pages for line in page)


def _mark(line: str, page: int) -> str | int | None:
    """What stays the same from page to page: a head's words, or a number's distance from its page."""
    if number := PAGE_NUMBER.fullmatch(line.strip()):
        return int(number[1]) - page
    is_text = line.strip().startswith(("—", "–", "-")) or len(line.strip()) > 120
    return None if is_text else fold(line if CHAPTER.match(line) else re.sub(r"\d+", "", line)) or None


def _is_furniture(mark: str | int, count: int, marks: list[str | int | None], page: int) -> bool:
    if isinstance(mark, int):
        return count >= min(FEWEST_REPEATS, len(marks) - 1) and count * 10 >= len(marks)
    # A chapter's own running head is on few of the book's pages, but on neighbouring ones.
    nearby = marks[max(page - 4, 0) : page + 5].count(mark)
    is_first = marks.index(mark) == page and count * 3 < len(marks)
    return nearby >= FEWEST_REPEATS and not is_first
