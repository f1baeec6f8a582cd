"""Follows places in a book's text into a corrected text."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from itertools import accumulate

CONTEXT = 40
SAME_PASSAGE = 0.75
"""The share of the characters around a place that a correction leaves."""
LONGEST_CHANGE = 50_000
"""Comparing word by word takes quadratic time."""
WORD = re.compile(r"\w+\W*|\W+")


def follow(old: str, new: str, offsets: Iterable[int]) -> dict[int, int]:
    """The new offset of each old one, unless its passage is gone or rewritten. No two share one."""
    places, found = sorted(offsets), dict[int, int]()
    lines = old.splitlines(keepends=True), new.splitlines(keepends=True)
    for is_equal, before, after in _blocks(*lines):
        inside = places[bisect_left(places, before.start) : bisect_left(places, before.stop)]
        if is_equal:
            found |= {offset: offset - before.start + after.start for offset in inside}
        elif inside:
            for offset, place in _by_words(old[before], new[after], [each - before.start for each in inside]):
                found[offset + before.start] = place + after.start
    taken = set(found.values())
    for offset in places:
        if (
            offset not in found
            and (moved := _by_context(old, new, offset)) is not None
            and moved not in taken
        ):
            found[offset] = moved
            taken.add(moved)
    return found


def _blocks(old: list[str], new: list[str]) -> Iterator[tuple[bool, slice, slice]]:
    """The stretches of characters that two lists of lines share, and those between them."""
    before, after = _starts(old), _starts(new)
    for change, i, j, k, m in SequenceMatcher(None, old, new).get_opcodes():
        yield change == "equal", slice(before[i], before[j]), slice(after[k], after[m])


def _by_words(old: str, new: str, offsets: list[int]) -> Iterator[tuple[int, int]]:
    """Within changed paragraphs: a place follows its word, which may itself be the one corrected."""
    if max(len(old), len(new)) > LONGEST_CHANGE:
        return
    words = WORD.findall(old), WORD.findall(new)
    before, after = map(_starts, words)
    one, other = ([re.sub(r"\W", "", word) for word in each] for each in words)
    changes = SequenceMatcher(None, one, other).get_opcodes()
    pairs = {i + step: k + step for _, i, j, k, m in changes if j - i == m - k for step in range(j - i)}
    for offset in offsets:
        word = bisect_right(before, offset) - 1
        if word in pairs:
            place = after[pairs[word]] + offset - before[word]
            likeness = SequenceMatcher(None, _around(old, offset), _around(new, place)).ratio()
            if place < after[pairs[word] + 1] and likeness >= SAME_PASSAGE:
                yield offset, place


def _by_context(old: str, new: str, offset: int) -> int | None:
    """Anywhere in the book, for a passage that has moved or was changed on one side only."""
    for before, after in ((CONTEXT, CONTEXT), (0, CONTEXT), (CONTEXT, 10)):
        start = max(offset - before, 0)
        passage = old[start : offset + after]
        if new.count(passage) == 1:
            return new.index(passage) + offset - start
    return None


def _starts(pieces: list[str]) -> list[int]:
    return [0, *accumulate(map(len, pieces))]


def _around(text: str, offset: int) -> str:
    return text[max(offset - CONTEXT, 0) : offset + CONTEXT]
