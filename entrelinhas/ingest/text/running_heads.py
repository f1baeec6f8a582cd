"""Drops the running heads and page numbers of a text that does not mark its pages.

They recur evenly, as a chapter's heading or a refrain may. But they also cut sentences in two.
"""

import re
from collections import Counter, defaultdict
from itertools import accumulate, pairwise
from statistics import median

from entrelinhas.ingest.cleaning import SENTENCE_END, fold
from entrelinhas.ingest.text.hyphens import Spelling
from entrelinhas.ingest.text.paragraphs import WIDEST_WRAP

PAGE_NUMBER = re.compile(
    r"(?i)[\W_]*(?:p[áa]g(?:ina|e)?\.? ?)?(\d{1,4})(?:(?: ?(?:de|of|[^\w\s]) ?| +)\d+)?[\W_]*"
)
CHAPTER = re.compile(r"(?i)\W*(cap[íi]tulo|parte|livro|canto|cena|ato)\b")
# A head in capitals, with its page's number, may have run into the page's first line.
RUN_IN = re.compile(r"(?m)^(\d{1,4} [A-ZÀ-Ý][A-ZÀ-Ý ]{6,60}|[A-ZÀ-Ý][A-ZÀ-Ý ]{6,60} \d{1,4}) (?=[a-zà-ÿ])")
LONGEST_HEAD = 80  # characters
SHORTEST_PAGE, LONGEST_PAGE = 400, 12_000
FEWEST_REPEATS = 4


def drop_running_heads(text: str, dropped: list[str]) -> str:
    lines = _with_heads_apart(text).split("\n")
    offsets = [*accumulate((len(line) + 1 for line in lines), initial=0)]
    series = [
        each
        for each in (*_repeated(lines), *_counted(lines, offsets))
        if len(each) >= FEWEST_REPEATS and (_are_pages(each, offsets) or _are_numbered(lines, each))
    ]
    cuts = _cuts(lines, {at for each in series for at in each})
    unwanted: set[int] = set()
    # Page numbers come first, so that the lines beside them can follow.
    for each in sorted(series, key=lambda each: not PAGE_NUMBER.fullmatch(lines[each[0]].strip())):
        is_beside_a_head = sum(not unwanted.isdisjoint(range(at - 2, at + 3)) for at in each) * 2 > len(each)
        # Words alone need more proof than a page's number does.
        has_numbers = all(re.search(r"\d", lines[at]) for at in each)
        needed = len(each) / 6 if has_numbers else max(FEWEST_REPEATS + 1, len(each) / 4)
        if sum(at in cuts for at in each) >= needed or is_beside_a_head or _is_title(lines, each):
            # The first may be the chapter's own heading, which the heads repeat.
            is_heading = each[0] not in cuts and not has_numbers
            unwanted.update(each[is_heading:])
    if not unwanted:
        return text
    dropped += [lines[at].strip() for at in sorted(unwanted)]
    for before, after in sorted({cuts[at] for at in unwanted if at in cuts}, reverse=True):
        if all(at in unwanted or not lines[at].strip() for at in range(before + 1, after)):
            unwanted.update(range(before + 1, after))
            if max(len(lines[before]), len(lines[after])) > WIDEST_WRAP:
                joined = f"{lines[before].rstrip()}\n{lines[after].lstrip()}"
                lines[before] = Spelling(joined).mend(joined).replace("\n", " ")
                unwanted.add(after)
    return "\n".join(line for at, line in enumerate(lines) if at not in unwanted)


def _with_heads_apart(text: str) -> str:
    uses = Counter(_words(head) for head in RUN_IN.findall(text))

    def part(found: re.Match[str]) -> str:
        return f"{found[1]}\n" if uses[_words(found[1])] >= FEWEST_REPEATS else found[0]

    return RUN_IN.sub(part, text) if uses else text


def _are_numbered(lines: list[str], places: list[int]) -> bool:
    """Whether the same words come with a number that rises."""
    heads = [lines[at] for at in places if re.search(r"[^\W\d]{3}", lines[at])]
    numbers = [int(found[0]) for head in heads if (found := re.search(r"\d{1,4}", head))]
    return sum(one < other for one, other in pairwise(numbers)) >= 0.7 * len(places)


def _are_pages(places: list[int], offsets: list[int]) -> bool:
    """Pages are much of a length. A name that a text sets on a line of its own comes back at any distance."""

    def are_even(lengths: list[int]) -> bool:
        usual = median(lengths)
        even = sum(abs(length - usual) <= usual / 4 for length in lengths)
        return even >= max(FEWEST_REPEATS - 1, len(lengths) * 0.6)

    characters = [offsets[b] - offsets[a] for a, b in pairwise(places)]
    is_a_page = SHORTEST_PAGE <= median(characters) <= LONGEST_PAGE
    return is_a_page and (are_even(characters) or are_even([b - a for a, b in pairwise(places)]))


def _is_title(lines: list[str], places: list[int]) -> bool:
    """Whether the words are the book's title or author, as its first lines give them."""
    opening = [fold(line) for line in lines[:12] if line.strip()][:2]
    return _words(lines[places[-1]]) in filter(None, opening) and not CHAPTER.match(lines[places[-1]])


def _words(line: str) -> str:
    return fold(re.sub(r"\d", "", line))


def _repeated(lines: list[str]) -> list[list[int]]:
    """The places of short lines that are the same but for a number."""
    places = defaultdict(list)
    for at, line in enumerate(map(str.strip, lines)):
        is_short = 0 < len(line) <= LONGEST_HEAD and (
            line.isupper() or not line.endswith((*SENTENCE_END, ",", ";"))
        )
        if is_short and not line[0].islower() and not re.match(r"[—–-]+ ?[^\d\s]", line):
            places[fold(line) if CHAPTER.match(line) else _words(line)].append(at)
    return [each for words, each in places.items() if len(words) > 3]


def _counted(lines: list[str], offsets: list[int]) -> list[list[int]]:
    """The places of numbers that count up. A blank page may have none."""
    counts: list[list[int]] = []
    by_last: dict[int, list[int]] = {}
    for at, line in enumerate(lines):
        if len(line) <= LONGEST_HEAD and (found := PAGE_NUMBER.fullmatch(line.strip())):
            number = int(found[1])
            earlier = (each for each in (number - 1, number - 2, number - 3) if each in by_last)
            last = next(
                (each for each in earlier if offsets[at] - offsets[by_last[each][-1]] < LONGEST_PAGE), None
            )
            if last is None:
                counts.append([])
            by_last[number] = counts[-1] if last is None else by_last.pop(last)
            by_last[number].append(at)
    return counts


def _cuts(lines: list[str], suspects: set[int]) -> dict[int, tuple[int, int]]:
    """For each suspect line that cuts a sentence, the places of the sentence's two halves."""
    text = [at for at, line in enumerate(lines) if at not in suspects and line.strip()]
    return {
        at: (before, after)
        for before, after in pairwise(text)
        if after > before + 1 and not lines[before].rstrip().endswith(SENTENCE_END)
        if lines[after].lstrip()[0].islower() or re.search(r".{50}[a-zà-ÿ,] *$", lines[before][-60:])
        for at in range(before + 1, after)
    }
