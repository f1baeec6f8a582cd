"""Derives the gender of nouns, and whether a word in -a is the feminine of its look-alike in -o."""

import re
from collections import Counter

from entrelinhas.analysis.language import word_lists
from entrelinhas.analysis.language.conjugation import verbs_of
from entrelinhas.analysis.language.inflection import regular_feminine
from entrelinhas.analysis.language.training.corpora import Word

_MASCULINE = "um|do|ao|no|pelo|este|esse|aquele|seu|meu"
_FEMININE = "uma|da|à|na|pela|esta|essa|aquela|sua|minha"
# What follows these is a quality or a person, and so may have two genders: caso and casa are neither.
_ANIMATE = "tão|pobre|jovem|querid[oa]|(?:disse|respondeu|perguntou|exclamou|tornou|gritou|murmurou) [oa]"
_LEAST_COUNT, _COMMON_COUNT = 5, 150


def write_genders(books: list[str], sentences: list[list[Word]]) -> None:
    """List the words that have no feminine form of their own, each with its gender or genders."""
    text = " ".join(books).lower()
    counts = Counter(re.findall(r"\w+", text))
    masculine, feminine, animate = (
        Counter(re.findall(rf"\b(?:{before}) (?=(\w+))", text))
        for before in (_MASCULINE, _FEMININE, _ANIMATE)
    )
    adjectives = Counter(word.lemma for words in sentences for word in words if word.pos == "ADJ")

    def are_a_pair(word: str, twin: str) -> bool:
        if feminine[word] > 2 * masculine[word] + _LEAST_COUNT:
            return False
        if adjectives[word] > 1 or re.search(r"...(oso|[aií]do|ivo|ico|eiro|dor)$", word):
            return True
        if counts[twin] < _LEAST_COUNT:
            return counts[word] < 100 or animate[word] >= counts[word] / 250
        if counts[twin] < _COMMON_COUNT and not verbs_of(twin):
            return True
        return animate[word] + animate[twin] > 0 and all(
            animate[form] + 0.2 >= counts[form] / 250 for form in (word, twin)
        )

    genders = {}
    for word in sorted(counts.keys() & word_lists.modern_words().keys()):
        if twin := regular_feminine(word):
            if not are_a_pair(word, twin):
                genders[word] = "f" if feminine[word] > masculine[word] else "m"
        elif (total := masculine[word] + feminine[word]) > 1:
            genders[word] = "m" * (masculine[word] > total / 8) + "f" * (feminine[word] > total / 8)
    word_lists.write("genders", (f"{word} {gender}" for word, gender in genders.items()))
