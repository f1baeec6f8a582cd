"""Recovers the title and the paragraphs of a text that may be hard-wrapped or double-spaced."""

import re
from collections.abc import Collection
from itertools import pairwise

from entrelinhas.analysis.essays.text.spans import Span, keys, trim

LINE = re.compile(r"[^\r\n]*\S[^\r\n]*")
FULL_STOP = re.compile(r"""[.!?…]["”’')\]]*$""")
OPENING = re.compile(r"""[\W_]*[A-ZÀ-Ý0-9]""")
LABEL = re.compile(r"\W*(t[íi]tulo|tema|nome|alun[oa]|turma|data)\s*:", re.IGNORECASE)
WIDEST_WRAP, NARROWEST_PARAGRAPH = 200, 100
LONGEST_TITLE = 20
LONGEST_TITLE_WITH_STOP = 6
MOST_HEADINGS = 4


def find_lines(text: str) -> list[Span]:
    return [trim(text, Span(*line.span())) for line in LINE.finditer(text)]


def find_paragraphs(text: str) -> list[Span]:
    lines = find_lines(text)
    width = max((line.end - line.start for line in lines), default=0)
    # Wrapping stops lines in mid-sentence, so these are short paragraphs. The first may be a title.
    if (
        len(lines) > 2
        and all(FULL_STOP.search(line.of(text)) for line in lines[1:-1])
        and width >= NARROWEST_PARAGRAPH
    ):
        width = WIDEST_WRAP + 1
    gaps = [text.count("\n", line.end, following.start) for line, following in pairwise(lines)]
    usual_gap = min(gaps, default=0)
    paragraphs = lines[:1]
    for (line, following), gap in zip(pairwise(lines), gaps, strict=True):
        is_first = len(paragraphs) <= MOST_HEADINGS and paragraphs[-1] == line
        if gap > usual_gap or _ends_paragraph(line.of(text), following.of(text), width, is_first):
            paragraphs.append(following)
        else:
            paragraphs[-1] = Span(paragraphs[-1].start, following.end)
    return paragraphs


def drop_headings(text: str, paragraphs: list[Span], titles: Collection[str]) -> list[Span]:
    """The paragraphs after the title, and after lines such as "Tema: ..." or "Nome: ..."."""
    known = [keys(title) for title in titles]
    first = 0
    while first < min(MOST_HEADINGS, len(paragraphs) - 1):
        heading = paragraphs[first].of(text)
        words = keys(heading)
        longest = LONGEST_TITLE_WITH_STOP if heading.endswith(".") else LONGEST_TITLE
        labelled = LABEL.match(heading) and len(words) <= 2 * LONGEST_TITLE
        if not (words in known or labelled or (len(words) <= longest and heading[-1] not in ",;")):
            break
        first += 1
    return paragraphs[first:]


def _ends_paragraph(line: str, following: str, width: int, may_be_title: bool) -> bool:
    stops, opens = bool(FULL_STOP.search(line)), bool(OPENING.match(following))
    if width > WIDEST_WRAP:
        return stops or opens
    room = width - len(line) - len(following.split()[0]) - 1
    # Proportional type and handwriting leave uneven lines, so only a full stop makes a little room telling.
    telling = stops or (may_be_title and len(line) <= 0.8 * width)
    return opens and room >= (0 if telling else 0.3 * width)
