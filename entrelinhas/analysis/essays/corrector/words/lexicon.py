"""The dictionary, with how often each word is used and how students have misspelt it."""

import lzma
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from entrelinhas.analysis.essays.corrector.words.dictionary import Dictionary
from entrelinhas.analysis.language.clitics import split_clitics

UNACCENTED = str.maketrans("áàâãäéèêëíìîïóòôõöúùûüç", "aaaaaeeeeiiiiooooouuuuc")


class Entry(NamedTuple):
    zipf: float = 0.0
    """The base-10 logarithm of its uses in a billion words."""
    english_zipf: float = 0.0
    capital_share: float = 0.0
    """Of its uses inside a sentence."""
    is_listed: bool = False
    """In the dictionary, with or without a capital."""


UNSEEN = Entry()


def read_text(path: Path) -> str:
    return lzma.decompress(path.read_bytes()).decode()


def write_lines(path: Path, lines: Iterable[str]) -> None:
    path.write_bytes(lzma.compress("\n".join(lines).encode()))


class Lexicon:
    def __init__(self, dictionary: Dictionary, entries: dict[str, Entry], slips: dict[str, str]) -> None:
        self.dictionary, self.entries = dictionary, entries
        self.slips = slips
        """What students meant by each misspelling that recurs."""
        self.listed = [word for word, entry in entries.items() if entry.is_listed]
        self._by_letters: dict[str, list[str]] = defaultdict(list)
        for word in self.listed:
            if not word.isascii():
                self._by_letters[word.translate(UNACCENTED)].append(word)
        self.zipf = lru_cache(maxsize=100_000)(self._zipf)

    @classmethod
    def load(cls, folder: Path) -> "Lexicon":
        dictionary = Dictionary(read_text(folder / "affixes.txt.xz"), read_text(folder / "stems.txt.xz"))
        rows = (line.split(" ", 1) for line in read_text(folder / "words.txt.xz").splitlines())
        entries = {word: _entry(fields) for word, fields in rows}
        slips = dict(map(str.split, read_text(folder / "slips.txt.xz").splitlines()))
        return cls(dictionary, entries, slips)

    def entry(self, word: str) -> Entry:
        return self.entries.get(word.lower(), UNSEEN)

    def _zipf(self, phrase: str) -> float:
        """That of its rarest word. A verb with a pronoun counts as the verb, a little rarer."""
        return min(
            (max(self.entry(word).zipf, self.entry(_host(word)).zipf - 1) for word in phrase.split()),
            default=0.0,
        )

    def is_word(self, word: str) -> bool:
        """As written, or as it would be inside a sentence."""
        return self.dictionary.has(word) or self.dictionary.has(word.lower())

    def commonest(self, words: Iterable[str]) -> str | None:
        """Of those that exist and are in use."""
        used = (word for word in words if self.zipf(word) > 0 and self.dictionary.has(word))
        return max(used, key=self.zipf, default=None)

    def with_other_accents(self, word: str) -> list[str]:
        letters = word.translate(UNACCENTED)
        plain = [letters] if self.entry(letters).is_listed else []
        return [other for other in (*plain, *self._by_letters.get(letters, ())) if other != word]


@cache
def _entry(fields: str) -> Entry:
    """Most words share their figures with many others."""
    zipf, english, share, listed = fields.split()
    return Entry(float(zipf), float(english), float(share), listed == "1")


def _host(word: str) -> str:
    return split_clitics(word.lower())[0] if "-" in word else word
