"""Joins hard-wrapped lines into paragraphs."""

import re
from collections.abc import Callable
from itertools import pairwise
from statistics import median_low

from entrelinhas.ingest.cleaning import SENTENCE_END, clean_lines, clean_spacing
from entrelinhas.ingest.text.hyphens import Spelling

WIDEST_WRAP = 130


def find_paragraphs(
    text: str, is_wrapped: bool | None = None, are_apart: Callable[[str, str], bool] = lambda *_: False
) -> list[str]:
    """`is_wrapped` is guessed where it is not known. `are_apart` tells of two lines that are never joined."""
    raw, lines = clean_spacing(text).splitlines(), clean_lines(text)
    lengths = sorted(len(line) for line in lines if line)
    width = lengths[len(lengths) * 9 // 10] if lengths else 0
    if is_wrapped is None:
        long_lines = [line for line in lines if len(line) > width * 0.7]
        open_ended = sum(not line.endswith(SENTENCE_END) for line in long_lines)
        is_wrapped = width <= WIDEST_WRAP and open_ended * 2 > len(long_lines)
    if not is_wrapped:
        return [*filter(None, lines)]
    filled, set_off = [*filter(None, lines)], _set_off(raw, lines)
    breaks = [
        is_set_off
        for previous, is_set_off in zip(filled, set_off[1:], strict=False)
        if previous.endswith(SENTENCE_END) and len(previous) < width * 0.6
    ]
    is_marked = sum(breaks) > len(breaks) * 0.9
    paragraphs = [filled[:1]] if filled else []
    for previous, line, is_set_off in zip(filled, filled[1:], set_off[1:], strict=False):
        if _continues(previous, line, width, is_set_off, is_marked) and not are_apart(previous, line):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    spelling = Spelling("\n".join(filled))
    return [spelling.mend("\n".join(paragraph)).replace("\n", " ") for paragraph in paragraphs]


def _set_off(raw: list[str], lines: list[str]) -> list[bool]:
    """For each line that has text, whether a blank line or an indent comes before it."""
    numbers = [number for number, line in enumerate(lines) if line]
    gaps = [number - previous - 1 for previous, number in pairwise([-1, *numbers])]
    # Some texts have a blank line after every line.
    inner_gaps = [gap for gap, number in zip(gaps, numbers, strict=True) if lines[number][0].islower()]
    usual_gap = median_low(inner_gaps) if len(inner_gaps) > 2 else 0
    margin, last, found = 0, 0, []
    for number, gap in zip(numbers, gaps, strict=True):
        indent = len(raw[number].expandtabs()) - len(raw[number].lstrip())
        margin = indent if lines[number][0].islower() else margin
        found.append(gap > usual_gap or (indent > margin + 1 and indent >= last))
        last = indent
    return found


def _continues(previous: str, line: str, width: int, is_set_off: bool, is_marked: bool) -> bool:
    """`is_marked` says that this text sets off its paragraphs, so that line lengths need not be relied on."""
    is_closed = previous.endswith(SENTENCE_END)
    fullness = (len(previous) + 1 + len(line.split()[0])) / width
    if is_set_off:
        return line[0].islower() and fullness > 0.85 and not is_closed
    if line[0].islower() or re.search(r"\w-$", previous):
        return True
    if is_closed and not is_marked:
        return line[0] not in "—–-" and fullness > 0.95
    return fullness > 0.85
