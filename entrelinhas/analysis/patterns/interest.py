"""Ranks families, so that `o negro VERB[past]` comes before the commoner `o senhor ,`."""

import math
from collections import Counter
from collections.abc import Sequence

from entrelinhas.analysis.patterns.choices import SENTENCE_SIZE
from entrelinhas.analysis.patterns.templates import CONTENT, Surroundings, Word

# How much a neighbour of each kind says about the target. Punctuation says nothing.
WEIGHTS = {"VERB": 1.0, "ADJ": 1.0, "NOUN": 1.0, "AUX": 0.5, "ADV": 0.2, "PROPN": 0.15, "PUNCT": 0.0}
FUNCTION_WORD = 0.05
REPEATED_LEMMA_BONUS = 0.5


def interest(contexts: Sequence[Surroundings], size: int) -> float:
    """The logarithm of the support, times how much the members' shared context says."""
    # A passage that is printed twice is no evidence of a habit.
    distinct = {(tuple(each.before), each.target, tuple(each.after)): each for each in contexts}.values()
    if size == SENTENCE_SIZE:
        said = _shared_content([(*each.before, *each.after) for each in distinct])
    else:
        reach = max(size // 2, 1)
        said = sum(
            _information([each.at(slot) for each in distinct]) for slot in range(-reach, reach + 1) if slot
        )
    return math.log2(len(distinct)) * said


def _shared_content(sentences: list[tuple[Word, ...]]) -> float:
    """The share of one sentence's content words that another has too, on average."""
    uses = Counter(
        lemma for words in sentences for lemma in {word.lemma for word in words if word.pos in CONTENT}
    )
    return sum(count * (count - 1) for count in uses.values()) / max(uses.total() * (len(sentences) - 1), 1)


def _information(slot: list[Word | None]) -> float:
    """The weighted chance that two members share a part of speech here; more if they share the lemma."""

    def agreement(kinds: Counter[tuple[str, ...]]) -> float:
        return sum(WEIGHTS.get(kind[0], FUNCTION_WORD) * uses * (uses - 1) for kind, uses in kinds.items())

    by_tag = agreement(Counter((word.pos,) for word in slot if word))
    by_lemma = agreement(Counter((word.pos, word.lemma) for word in slot if word))
    return (by_tag + REPEATED_LEMMA_BONUS * by_lemma) / max(len(slot) * (len(slot) - 1), 1)
