"""Drops the numbers of an answer sheet's lines."""

import re
from collections.abc import Iterator

from entrelinhas.ingest.essays.answer_sheet.printed import Kind, kind_of
from entrelinhas.ingest.formats.documents import BORDER

# In a column of their own, before each line, or after it.
PLACES = [
    re.compile(r"^\s*(\d\d?)\s*[.)|º°–-]?\s*$"),
    re.compile(r"^\s*(?:(?i:linha) )?(\d\d?)(?: ?[.:)|º°–-](?!\d)[ \t]?|[ \t]|$|(?=[^\W\d]{2}))"),
    re.compile(r"(?:^|\s)(\d\d?)\s*$"),
]
FEWEST_LINES = 4
WIDEST_GAP = 15  # lines

Run = list[tuple[int, int]]
"""Each numbered line's place and number."""


def drop_line_numbers(lines: list[str]) -> list[str]:
    """Numbered lines count from 1, or by fives. Borders are left around them."""
    for place, step in [(place, step) for step in (1, 5) for place in PLACES]:
        for run in reversed([*_runs(lines, place, step)]):
            numbered = {at for at, _ in run}
            first, last = run[0][0] - step + 1, run[-1][0]
            bare = {at: place.sub("", lines[at], count=1) for at in numbered}
            if _numbers_lines([bare[at].strip() for at, _ in run], step):
                kept = [bare.get(at, lines[at]) for at in range(first, last + 1)]
                # Rows may be spaced out, so only an empty numbered line parts two paragraphs.
                kept = [
                    line
                    for at, line in enumerate(kept, first)
                    if line.strip() or line == "\f" or (at in numbered and place is not PLACES[0])
                ]
                after = [BORDER] * (not bare[last].strip())
                lines = [*lines[:first], BORDER, *kept, *after, *lines[last + 1 :]]
    return lines


def _runs(lines: list[str], place: re.Pattern[str], step: int) -> Iterator[Run]:
    run: Run = []
    for at, line in enumerate(lines):
        if not (found := place.search(line)):
            continue
        number = int(found[1])
        is_near = run and (at - run[-1][0] <= WIDEST_GAP if step == 1 else at - run[-1][0] == step)
        if is_near and number == run[-1][1] + step:
            run.append((at, number))
        elif number == step and at >= step - 1 and not _goes_on(lines[at + 1 : at + 3], place, run):
            yield from [run] if run else []
            run = [(at, number)]
    yield from [run] if run else []


def _goes_on(following: list[str], place: re.Pattern[str], run: Run) -> bool:
    """Whether the count goes on past this 1, which is then a page's number or the text's own."""
    numbers = (int(found[1]) for line in following if (found := place.search(line)))
    return len(run) > 1 and next(numbers, None) == run[-1][1] + 1


def _numbers_lines(texts: list[str], step: int) -> bool:
    """A list's items are whole sentences; a sheet's lines are empty, or cut a sentence short."""
    if len(texts) < (FEWEST_LINES if step == 1 else 2):
        return False
    is_list = sum(kind_of(text) is Kind.INSTRUCTION for text in texts) * 2 >= len(texts)
    cut = sum(not text or (text[0].islower() and text[-1] != ";") for text in texts)
    return not is_list and cut * 4 >= len(texts)
