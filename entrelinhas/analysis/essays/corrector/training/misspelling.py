"""Misspells a word as students do: by its sound more often than by a slip of the hand."""

import re
from random import Random

from entrelinhas.analysis.essays.corrector.words.lexicon import UNACCENTED

CONFUSIONS = [
    (re.compile(pattern), wrong)
    for pattern, wrong in [
        ("ç", "ss"), ("ç", "s"), ("ç", "c"), ("ss(?=[aãoõu])", "ç"), ("ss", "s"), ("ss(?=[ei])", "c"),
        ("(?<=[nr])s(?=[aãoõ])", "ç"), ("c(?=[ei])", "s"), (r"\Bc(?=[ei])", "ss"), ("s(?=[ei])", "c"),
        ("[sx]c(?=[ei])", "c"), ("[sx]c(?=[ei])", "ss"), ("(?<=[aeiou])s(?=[aeiou]|$)", "z"), ("z", "s"),
        ("(?<=e)x", "s"), ("(?<=e)x", "z"), ("(?<=e)s(?=[tp])", "x"), ("x", "ch"), ("ch", "x"),
        ("g(?=[ei])", "j"), ("j(?=[ei])", "g"), ("rr", "r"), ("^h", ""), ("m(?=[pb])", "n"),
        ("l(?![aeiouh])", "u"), ("(?<=[aeio])u", "l"), (r"e(?=\w\w)", "i"), (r"i(?=\w)", "e"),
        (r"o(?=\w\w)", "u"), ("(?<![qg])u", "o"), ("ei", "e"), ("ou", "o"), ("am$", "ão"),
        ("n(?=[cdstv])", ""), ("(?<=[bpt])r", ""), ("lh", "li"), ("(?<=[dpb])(?=[vmtsj])", "i"),
        ("ui$", "ue"),
    ]
]  # fmt: skip
OLD_ACCENTS = [
    (r"ei(?=as?$|cos?$)", "éi"),
    ("oi(?=[oa]s?$|c[oa]s?$)", "ói"),
    ("ee(?=m$)", "êe"),
    ("^voo", "vôo"),
    ("(?<=[qg])u(?=en|ên|il)", "ü"),
]
BY_SOUND = 0.7


def misspelt(word: str, random: Random) -> str:
    sites = [(match, wrong) for pattern, wrong in CONFUSIONS for match in pattern.finditer(word)]
    if sites and random.random() < BY_SOUND:
        # Vowels are everywhere, and would crowd out the rest.
        weights = [0.25 if match[0] in ("e", "i", "o", "u") else 1 for match, _ in sites]
        match, wrong = random.choices(sites, weights)[0]
        return word[: match.start()] + wrong + word[match.end() :]
    at = random.randrange(1, len(word) - 1)
    left, letter, right = word[:at], word[at], word[at + 1 :]
    return left + random.choice(
        [right, right, right[0] + letter + right[1:], letter + random.choice(word) + right]
    )


def misaccented(word: str, random: Random) -> str:
    """With an accent that it had before 2009, or on a vowel that has none."""
    for pattern, old in OLD_ACCENTS:
        if re.search(pattern, word):
            return re.sub(pattern, old, word)
    letters = word.translate(UNACCENTED)
    vowels = [at for at, letter in enumerate(letters) if letter in "aeiou"][-3:] or [0]
    at = random.choice(vowels)
    return letters[:at] + letters[at].translate(str.maketrans("aeiou", "áéíóú")) + letters[at + 1 :]


def unaccented(word: str) -> str:
    return "ç".join(part.translate(UNACCENTED) for part in word.split("ç"))
