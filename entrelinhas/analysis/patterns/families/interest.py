"""Ranks families, so that `escrava fugida` comes before the commoner `o senhor`."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from entrelinhas.analysis.narrative.lexicon import SAYING
from entrelinhas.analysis.patterns.choices import SENTENCE_SIZE
from entrelinhas.analysis.patterns.families.lexicon import GENERAL
from entrelinhas.analysis.patterns.families.places import Place, Word
from entrelinhas.analysis.patterns.families.ties import CONTENT, POSSESSIVE, Tie

# How much a neighbour of each kind says about the target. Punctuation says nothing.
WEIGHTS = {"VERB": 1.0, "ADJ": 1.0, "NOUN": 1.0, "AUX": 0.5, "ADV": 0.2, "PROPN": 0.15, "PUNCT": 0.0}
FUNCTION_WORD = 0.05
OWNERSHIP, GRAMMAR = 0.07, 0.02
REPEATED_LEMMA_BONUS = 0.5
# A word that is joined by a preposition or a conjunction says less than one that describes the target.
JOINED = 0.85
# A word's attraction to the topic is whole once it is so many bits commoner there than chance.
FULL_ATTRACTION = 7.0
# An open slot gathers words that have little in common. Only what many targets do is a finding in itself.
OPEN_SLOT, MANY_ACTIONS, FULL_ACTIONS = 0.1, 0.6, 60
LIGHT_WORD = 0.2
LINK_WORD = 0.92
SPREAD_BONUS = 0.2


class Background(NamedTuple):
    """The books that are mined."""

    frequencies: Mapping[str, int]
    """Of each lemma."""
    density: float
    """The share of their words that are the topic's."""


def construction_interest(ties: Sequence[Tie], places: Sequence[Place], background: Background) -> float:
    """The logarithm of the uses, times how much the filler says, with a bonus for being in several books."""
    uses = len(_distinct(places))
    kind, step, joints, filler = ties[0].construction
    said = sum(WEIGHTS.get(tie.filler.pos, FUNCTION_WORD) for tie in ties) / len(ties)
    if joints and not any(word.pos == "AUX" for word in ties[0].link):
        said *= JOINED
    if kind == "word":
        frequency = sum(background.frequencies.get(lemma, 0) for lemma in {tie.filler.lemma for tie in ties})
        bits = math.log2(uses / (max(frequency, uses) * background.density))
        said *= min(max(bits / FULL_ATTRACTION, FUNCTION_WORD), 1)
        said *= LINK_WORD ** (sum(len(tie.link) for tie in ties) / len(ties))
        said *= LIGHT_WORD if filler in GENERAL or filler in SAYING else 1
    elif kind == "function":
        said = OWNERSHIP if filler == POSSESSIVE else GRAMMAR
    else:
        is_action = step > 0 and filler == "VERB[past]"
        said *= max(OPEN_SLOT, is_action * MANY_ACTIONS * min(uses / FULL_ACTIONS, 1))
    return math.log2(uses) * said * (1 + SPREAD_BONUS * math.log2(len({place.book_id for place in places})))


def cluster_interest(places: Sequence[Place], size: int) -> float:
    """For words and sentences: the logarithm of the support, times how much the shared context says."""
    distinct = _distinct(places)
    if size == SENTENCE_SIZE:
        said = _shared_content([(*each.words[: each.start], *each.words[each.stop :]) for each in distinct])
    else:
        said = _information([each.word(each.start - 1) for each in distinct])
        said += _information([each.word(each.stop) for each in distinct])
    return math.log2(len(distinct)) * said


def _distinct(places: Sequence[Place]) -> list[Place]:
    """A passage that is printed twice is no evidence of a habit."""
    return list({(tuple(each.words), each.start): each for each in places}.values())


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
