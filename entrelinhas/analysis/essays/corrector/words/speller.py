"""Finds the word that a misspelling stands for, by its sound, its letters and how common the word is."""

import re
from collections import defaultdict

from entrelinhas.analysis.essays.corrector.words.lexicon import UNACCENTED, Lexicon

# In order. Spellings that sound alike, or that students mix up, end as the same key.
SOUNDS = [
    (re.compile(pattern, re.MULTILINE), sound)
    for pattern, sound in [
        ("ão$", "am"),
        ("c(?=ç)", ""),
        ("ç", "s"),
        ("[cs]h", "x"),
        ("[sx]?c(?=[eiéêí])|z|(?<=e)x", "s"),
        ("qu(?=[eiéêí])|[qk]", "c"),
        ("g(?=[eiéêí])", "j"),
        ("(?<![ln])h", ""),
        ("m(?![aeiouáéíóúâêôãõ])", "n"),
        ("l(?![aeiouáéíóúâêôãõh])", "u"),
        ("y", "i"),
        (r"(.)\1", r"\1"),
    ]
]
ALPHABET = "abcdefghijlmnoprstuvx"
RAREST = 1.8
LONG_WORD, LONGEST = 7, 30
NEAR_SOUNDS = [set(pair) for pair in ("ei", "ou", "lr", "mn", "fv", "pb", "td", "cg", "sx")]
# Costs, in the same unit as Zipf frequencies. They were checked against the graders' corrections.
OMITTED, ADDED, SWAPPED, CHANGED, NEAR_SOUND = 1.5, 2.0, 1.5, 3.0, 1.5
LETTER, AT_AN_END, ACCENT = 0.6, 0.6, 0.3


def sound(text: str) -> str:
    for pattern, replacement in SOUNDS:
        text = pattern.sub(replacement, text)
    return text.translate(UNACCENTED)


def distance(one: str, other: str) -> int:
    """Letters added, dropped, changed or swapped with a neighbour."""
    before, last = [0], list(range(len(other) + 1))
    for i, letter in enumerate(one):
        row = [i + 1]
        for j, against in enumerate(other):
            cost = min(last[j + 1] + 1, row[j] + 1, last[j] + (letter != against))
            if i and j and letter == other[j - 1] and against == one[i - 1]:
                cost = min(cost, before[j - 1] + 1)
            row.append(cost)
        before, last = last, row
    return last[-1]


class Speller:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        words = [word for word in lexicon.listed if lexicon.entries[word].zipf >= RAREST]
        self._by_sound: dict[str, list[str]] = defaultdict(list)
        self._by_ends: dict[str, list[str]] = defaultdict(list)
        for key, word in zip(sound("\n".join(words)).split("\n"), words, strict=True):
            self._by_sound[key].append(word)
            self._by_ends[_ends(word)].append(word)

    def guesses(self, word: str) -> list[tuple[float, str]]:
        """Words that differ from it in more than accents, each with its score, the likeliest first."""
        if len(word) > LONGEST:
            return []
        key, letters = sound(word), word.translate(UNACCENTED)
        scored = []
        for near, cost in _neighbours(key).items():
            for guess in self._by_sound.get(near, ()):
                if apart := distance(letters, guess.translate(UNACCENTED)):
                    ends = (near[:1] != key[:1]) + (near[-1:] != key[-1:])
                    accents = distance(word, guess) - apart
                    total = cost + LETTER * apart + AT_AN_END * ends + ACCENT * accents
                    scored.append((self._lexicon.zipf(guess) - total, guess))
        return sorted(scored, reverse=True)

    def far_guesses(self, word: str) -> list[tuple[float, str]]:
        """For a word with no other guess: those that start and end alike, and are up to two letters away."""
        letters, furthest = word.translate(UNACCENTED), 2 if len(word) >= LONG_WORD else 1
        alike = (
            guess for guess in self._by_ends.get(_ends(word), ()) if abs(len(guess) - len(word)) <= furthest
        )
        apart = {guess: distance(letters, guess.translate(UNACCENTED)) for guess in alike}
        near = [guess for guess in apart if 0 < apart[guess] <= furthest]
        return sorted(
            ((self._lexicon.zipf(guess) - CHANGED * apart[guess], guess) for guess in near), reverse=True
        )


def _ends(word: str) -> str:
    ends = word[:1] + word[-2:]
    return ends if ends.isascii() else ends.translate(UNACCENTED)


def _neighbours(key: str) -> dict[str, float]:
    """The keys one slip away, with the cost of the slip."""
    slips = [(0.0, key)]
    for at in range(len(key) + 1):
        left, written, right = key[:at], key[at : at + 1], key[at + 1 :]
        slips += [(ADDED, left + right), (SWAPPED, left + right[:1] + written + right[1:])]
        for letter in ALPHABET:
            changed = NEAR_SOUND if {letter, written} in NEAR_SOUNDS else CHANGED
            slips += [(OMITTED, left + letter + written + right), (changed, left + letter + right)]
    return {near: cost for cost, near in sorted(slips, reverse=True)}
