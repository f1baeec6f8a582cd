"""Looks words up in a Hunspell dictionary, as far as VERO uses the format: one prefix and one suffix."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple


class Affix(NamedTuple):
    flag: str
    condition: str


Affixes = dict[str, dict[str, list[Affix]]]
"""By the letters that they add, and then by those that they strip."""


class Dictionary:
    def __init__(self, affixes: str, stems: str) -> None:
        self._prefixes: Affixes = defaultdict(lambda: defaultdict(list))
        self._suffixes: Affixes = defaultdict(lambda: defaultdict(list))
        self._forbidden, breaks = "", []
        for line in affixes.splitlines():
            match line.split():
                case ["PFX" | "SFX" as side, flag, stripped, added, condition, *_]:
                    table = self._prefixes if side == "PFX" else self._suffixes
                    letters = added.partition("/")[0].strip("0")
                    table[letters][stripped.strip("0")].append(Affix(flag, condition))
                case ["FORBIDDENWORD", flag]:
                    self._forbidden = flag
                case ["BREAK", pattern] if "-" in pattern:
                    breaks.append(pattern)
        self._free_part = re.compile("|".join(breaks) or "$^")
        self._stems: dict[str, str] = {}
        for line in stems.splitlines()[1:]:
            stem, _, flags = line.strip().partition("/")
            self._stems[stem] = self._stems.get(stem, "") + flags
        self.has = lru_cache(maxsize=100_000)(self._has)

    def _has(self, word: str) -> bool:
        """In exactly this case."""
        if word in self._stems:
            return not self._forbidden or self._forbidden not in self._stems[word]
        for rest, prefix in self._without_prefix(word):
            if prefix and prefix in self._stems.get(rest, ""):
                return True
            if any(prefix in flags for flags in self._stem_flags(rest)):
                return True
        # Some parts, such as ex- and -chave, go with any word.
        rest = self._free_part.sub("", word, count=1)
        return rest != word and self.has(rest)

    def _without_prefix(self, word: str) -> Iterator[tuple[str, str]]:
        yield word, ""
        for length in range(1, len(word)):
            for stripped, affixes in self._prefixes.get(word[:length], {}).items():
                rest = stripped + word[length:]
                yield from ((rest, flag) for flag, condition in affixes if _pattern(condition).match(rest))

    def _stem_flags(self, word: str) -> Iterator[str]:
        """The flags of each stem that a suffix turns into the word."""
        for length in range(len(word) + 1):
            for stripped, affixes in self._suffixes.get(word[length:], {}).items():
                if (flags := self._stems.get(stem := word[:length] + stripped)) and any(
                    flag in flags and _pattern(condition + "$").search(stem) for flag, condition in affixes
                ):
                    yield flags


_pattern = lru_cache(maxsize=None)(re.compile)
