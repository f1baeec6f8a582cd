"""Two essays side by side: the words that they share, and what became of a draft's errors."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from entrelinhas.queries.essays.graded import GradedEssay
from entrelinhas.reports.essays.corrections import Correction, corrections

TOKEN = re.compile(r"\w+|\S")
# A word or two in common is chance, and would speckle the page.
SHORTEST_RUN = 3
# An error of agreement or punctuation can be mended this many tokens away from its mark.
REACH = 2


class Run(NamedTuple):
    text: str
    is_shared: bool


class Comparison(NamedTuple):
    earlier: list[Run]
    later: list[Run]
    mended: list[Correction]
    """The earlier text's errors that were corrected, or that went with their passages."""
    left: list[Correction]
    new: list[Correction]
    """The later text's other errors."""


def compare(earlier: GradedEssay, later: GradedEssay, language: str) -> Comparison:
    old, new = (list(TOKEN.finditer(essay.text)) for essay in (earlier, later))
    matcher = SequenceMatcher(None, [token[0] for token in old], [token[0] for token in new], autojunk=False)
    shortest = max(1, min(SHORTEST_RUN, len(old), len(new)))
    blocks = [block for block in matcher.get_matching_blocks() if block.size >= shortest]
    kept = [range(block.a, block.a + block.size) for block in blocks]
    starts, ends = [token.start() for token in old], [token.end() for token in old]

    def is_untouched(error: Correction) -> bool:
        start, end = error.span
        # The model read the later text too, and would have marked it again; a teacher may not have yet.
        reach = REACH if error.mark.model_id else int(start == end)
        first = max(0, bisect_right(ends, start) - reach)
        last = min(len(old), bisect_left(starts, end) + reach) - 1
        return any(first in run and last in run for run in kept)

    mended, left = list[Correction](), list[Correction]()
    unmatched = corrections(later.text, later.marks, language)
    # Those that are surely still there are matched first, as the same slip may occur twice.
    for error in sorted(corrections(earlier.text, earlier.marks, language), key=is_untouched, reverse=True):
        again = next((each for each in unmatched if _likeness(each) == _likeness(error)), None)
        if again:
            unmatched.remove(again)
        (left if again or is_untouched(error) else mended).append(error)
    return Comparison(
        list(_runs(earlier.text, old, kept)),
        list(_runs(later.text, new, [range(block.b, block.b + block.size) for block in blocks])),
        sorted(mended),
        sorted(left),
        unmatched,
    )


def _likeness(error: Correction) -> tuple[str, str]:
    """Its kind and its words. For a sign, the word before it."""
    return error.mark.kind, error.change.partition(" → ")[0].casefold()


def _runs(text: str, tokens: Sequence[re.Match[str]], shared: Sequence[range]) -> Iterator[Run]:
    at = 0
    for run in shared:
        start, end = tokens[run[0]].start(), tokens[run[-1]].end()
        yield Run(text[at:start], False)
        yield Run(text[start:end], True)
        at = end
    yield Run(text[at:], False)
