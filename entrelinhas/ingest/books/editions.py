"""Recognises another edition of a book by the runs of words that the two share, whatever their spelling."""

import heapq
import re
import unicodedata
import zlib

SKETCH_SIZE = 256
RUN_WORDS = 5
SHORT_TEXT_WORDS = 100
SAME_BOOK = 0.5
"""The share of runs in common. Different novels have almost none."""
SAME_LENGTH = 0.85
"""A first volume is not the whole work."""
OLD_SPELLING = (
    (r"ph", "f"),
    (r"y", "i"),
    (r"z", "s"),
    (r"h|[cp](?=[tc])|[gm](?=n)", ""),
    (r"([a-z])\1", r"\1"),
)


def sketch(text: str) -> list[int]:
    """The lowest hashes of the text's runs of words: a sample that similar texts draw alike."""
    return heapq.nsmallest(SKETCH_SIZE, _runs(_words(text), RUN_WORDS))


def containment(one: str, other: str) -> float:
    """The share of the shorter text's runs that the longer one has."""
    shorter, longer = sorted((_words(one), _words(other)), key=len)
    # In a few lines, one changed word would break most runs of five.
    size = 2 if len(longer) < SHORT_TEXT_WORDS else RUN_WORDS
    runs = _runs(shorter, size)
    return len(runs & _runs(longer, size)) / max(len(runs), 1)


def resemblance(one: list[int], other: list[int]) -> float:
    """Estimates the share of runs in common (the Jaccard index)."""
    sample = heapq.nsmallest(SKETCH_SIZE, {*one, *other})
    return len(set(sample).intersection(one, other)) / max(len(sample), 1)


def _words(text: str) -> list[str]:
    plain = unicodedata.normalize("NFKD", text.lower().replace("—", " ")).encode("ascii", "ignore").decode()
    for old, new in OLD_SPELLING:
        plain = re.sub(old, new, plain)
    return re.findall(r"[a-z0-9]+", plain)


def _runs(words: list[str], size: int) -> set[int]:
    runs = (" ".join(words[at : at + size]) for at in range(len(words) - size + 1))
    return {zlib.crc32(run.encode()) >> 1 for run in runs}
