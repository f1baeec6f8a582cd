"""Cuts a sentence wherever one of its marks, which may overlap, starts or stops."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from entrelinhas.queries.books.pages.passages import Passage
from entrelinhas.queries.books.pages.reader import Mark

Run = tuple[str, dict[str, Mark]]
"""Some text, and its marks by kind."""


def runs(text: str, offset: int, marks: Iterable[Mark]) -> Iterator[Run]:
    """`offset` is where the text starts, as the marks count."""
    end = offset + len(text)
    own = [mark for mark in marks if mark.start < end and mark.stop > offset]
    cuts = {offset, end, *(cut for mark in own for cut in (mark.start, mark.stop) if offset < cut < end)}
    for start, stop in pairwise(sorted(cuts)):
        yield text[start - offset : stop - offset], {m.kind: m for m in own if m.start <= start < m.stop}


def passage_runs(passage: Passage) -> Iterator[Run]:
    marks = [Mark("hit", passage.start, passage.stop)]
    if passage.filler_start is not None and passage.filler_stop is not None:
        marks.append(Mark("filler", passage.filler_start, passage.filler_stop))
    return runs(passage.text, 0, marks)
