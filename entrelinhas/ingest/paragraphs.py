"""Joins hard-wrapped lines into paragraphs, and the words that a line's end broke in two."""

import re
from collections import Counter
from itertools import pairwise
from statistics import median_low

from entrelinhas.ingest.cleaning import SENTENCE_END, clean_lines, clean_spacing

WIDEST_WRAP = 130
BROKEN = re.compile(r"([^\W\d_]+)-\n([^\W\d_]+)")
WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
PRONOUN = re.compile(r"me|te|se|[nv]os|lhes?|(?:l|n|m|t|lh)?[oa]s?")
# A pronoun is also many a word's last syllable ("dis-se", "gen-te", "ca-sa"), so a verb must come before it.
VERB_END = re.compile(r"(?:[aeiou]r|[aeiou]m|ou|eu|iu|ei|ndo|ava|ia|sse|ão|õe|mos?|[áéêíô]|iz|ez|az|ôs)$")
PREFIX = re.compile(r"(?:bem|mal|recém|além|aquém|vice|pós|pré|pró|grão|guarda|meia|meio)")


def find_paragraphs(text: str, is_wrapped: bool | None = None) -> list[str]:
    """`is_wrapped` is guessed from the lines' lengths and endings where it is not known."""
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
        if _continues(previous, line, width, is_set_off, is_marked):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    known = Counter(WORD.findall(BROKEN.sub(" ", "\n".join(filled)).lower()))
    return [_join(paragraph, known) for paragraph in paragraphs]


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


def _join(lines: list[str], known: Counter[str]) -> str:
    def mend(broken: re.Match[str]) -> str:
        return broken[1] + ("-" if _keeps_hyphen(broken[1], broken[2], known) else "") + broken[2]

    return re.sub(r"(?<=\w-)\n", "", BROKEN.sub(mend, "\n".join(lines))).replace("\n", " ")


def _keeps_hyphen(head: str, tail: str, known: Counter[str]) -> bool:
    """The text's own spelling elsewhere decides; failing that, the grammar of pronouns and compounds."""
    if tail[0].isupper() and not head.isupper():
        return True
    head, tail = head.lower(), tail.lower()
    if known[f"{head}-{tail}"] != known[head + tail]:
        return known[f"{head}-{tail}"] > known[head + tail]
    if PRONOUN.fullmatch(tail):
        is_verb = bool(VERB_END.search(head)) and len(head) > 1
        if tail in ("lo", "la", "los", "las"):
            return head.endswith(("á", "ê", "í", "ô", "mo")) or (head.endswith("i") and known[f"{head}r"] > 0)
        if tail in ("no", "na", "nas"):
            return head.endswith(("m", "ão", "õe"))
        if tail in ("mo", "ma", "mos", "mas", "to", "ta", "tos", "tas", "lho", "lha", "lhos", "lhas"):
            return is_verb and known[head] > 0 and len(head) > 4
        return is_verb or tail.startswith("lhe") or (known[head] > 0 and len(head) > 3)
    are_words = len(head) > 3 and len(tail) > 3 and known[head] > 0 and known[tail] > 0
    return bool(PREFIX.fullmatch(head) and (known[tail] or head in ("bem", "recém"))) or (
        are_words and tail != "mente"
    )
