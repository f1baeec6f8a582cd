"""Words and sentences with their places in the text. Line breaks count as spaces."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

WORD = re.compile(r"[^\W_](?:[^\W_]|[\u0300-\u036f\xad])*")
SENTENCE_END = re.compile(r"""[.!?…]+["”’')\]]*(?=\s|$|[A-ZÀ-Ý][a-zà-ÿ\s])""")
ABBREVIATION = re.compile(r"\b(?:[A-Z]|(?i:art|sra?|dra?|profa?|séc|sec|ex|inc|n|p|vs))\Z")
INVISIBLE = re.compile(r"[\xad\u200b-\u200d\ufeff\x00]")
STEM_LETTERS = 6


class Span(NamedTuple):
    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]


class Word(NamedTuple):
    key: str
    """In lower case and without accents."""
    start: int
    end: int


@lru_cache(maxsize=65536)
def fold(text: str) -> str:
    letters = unicodedata.normalize("NFKD", INVISIBLE.sub("", text).casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def find_words(text: str, within: Span | None = None) -> list[Word]:
    return [Word(fold(word[0]), *word.span()) for word in WORD.finditer(text, *(within or (0, len(text))))]


def keys(text: str) -> list[str]:
    return [fold(word) for word in WORD.findall(text)]


@lru_cache(maxsize=256)
def stems(text: str) -> tuple[int, ...]:
    """Hashes of the first letters of each word, leaving out numbers and the shortest words."""
    return tuple(crc32(key[:STEM_LETTERS].encode()) for key in keys(text) if len(key) > 2 and key.isalpha())


def find_sentences(text: str, start: int = 0) -> list[Span]:
    ends = [
        stop.end()
        for stop in SENTENCE_END.finditer(text, start)
        if stop[0] != "." or not ABBREVIATION.search(text, max(0, stop.start() - 6), stop.start())
    ]
    spans = (trim(text, Span(*pair)) for pair in zip([start, *ends], [*ends, len(text)], strict=True))
    return [span for span in spans if WORD.search(text, *span)]


def trim(text: str, span: Span) -> Span:
    part = span.of(text)
    start = span.start + len(part) - len(part.lstrip())
    return Span(start, start + len(part.strip()))


def flatten(text: str) -> str:
    """One line, the same however the text was wrapped."""
    line = " ".join(unicodedata.normalize("NFC", INVISIBLE.sub("", text)).split())
    # In published essays a space before punctuation marks where a grader's note was: no model may see it.
    return re.sub(r"(?<=\w-) (?=\w)| (?=[,.;:!?])", "", line)


def shingles(words: Sequence[str], size: int) -> list[tuple[str, ...]]:
    return list(zip(*(words[at:] for at in range(size)), strict=False))


def runs(marks: Sequence[bool]) -> Iterator[range]:
    """Each unbroken stretch of true values."""
    first = None
    for at, marked in enumerate([*marks, False]):
        if marked and first is None:
            first = at
        elif not marked and first is not None:
            yield range(first, at)
            first = None
