"""Recognises another edition of a book by the runs of words that the two share, whatever their spelling."""

import heapq
import re
import unicodedata
import zlib

SKETCH_SIZE = 256
RUN_WORDS = 5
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
    plain = unicodedata.normalize("NFKD", text.lower().replace("—", " ")).encode("ascii", "ignore").decode()
    for old, new in OLD_SPELLING:
        plain = re.sub(old, new, plain)
    words = re.findall(r"[a-z0-9]+", plain)
    runs = (" ".join(words[at : at + RUN_WORDS]) for at in range(len(words) - RUN_WORDS + 1))
    return heapq.nsmallest(SKETCH_SIZE, {zlib.crc32(run.encode()) >> 1 for run in runs})


def resemblance(one: list[int], other: list[int]) -> float:
    """Estimates the share of runs in common (the Jaccard index)."""
    sample = heapq.nsmallest(SKETCH_SIZE, {*one, *other})
    return len(set(sample).intersection(one, other)) / max(len(sample), 1)
