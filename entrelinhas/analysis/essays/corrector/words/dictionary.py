"""Looks words up in a Hunspell dictionary, as far as VERO uses the format: one prefix and one suffix."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple


class Affix(NamedTuple):
    flag: str
    stripped: str
    condition: str


class Dictionary:
    def __init__(self, affixes: str, stems: str) -> None:
        self._prefixes: dict[str, list[Affix]] = defaultdict(list)
        self._suffixes: dict[str, list[Affix]] = defaultdict(list)
        self._forbidden, breaks = "", []
        for line in affixes.splitlines():
            match line.split():
                case ["PFX" | "SFX" as side, flag, stripped, added, condition, *_]:
                    table = self._prefixes if side == "PFX" else self._suffixes
                    table[added.partition("/")[0].strip("0")].append(
                        Affix(flag, stripped.strip("0"), condition)
                    )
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
            for affix in self._prefixes.get(word[:length], ()):
                rest = affix.stripped + word[length:]
                if _pattern(affix.condition).match(rest):
                    yield rest, affix.flag

    def _stem_flags(self, word: str) -> Iterator[str]:
        """The flags of each stem that a suffix turns into the word."""
        for length in range(len(word) + 1):
            for affix in self._suffixes.get(word[length:], ()):
                stem = word[:length] + affix.stripped
                flags = self._stems.get(stem, "")
                if affix.flag in flags and _pattern(affix.condition + "$").search(stem):
                    yield flags


_pattern = lru_cache(maxsize=None)(re.compile)
