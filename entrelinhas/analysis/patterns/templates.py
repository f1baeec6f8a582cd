"""Says in a line what a family's members have in common."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

CONTENT = frozenset({"NOUN", "VERB", "AUX", "ADJ", "PROPN"})
PAST_TENSES = ("Past", "Imp", "Pqp")
MOST_CHOICES = 3
AGREEMENT = 0.75
ANYTHING = "*"


class Word(NamedTuple):
    text: str
    lemma: str
    pos: str
    morph: str
    is_capitalised: bool = False


class Surroundings(NamedTuple):
    """An occurrence in its sentence."""

    before: Sequence[Word]
    target: Word
    after: Sequence[Word]

    @classmethod
    def around(cls, words: Sequence[Word], start: int, length: int) -> "Surroundings":
        """A target of several words becomes one."""
        stop = start + length
        target = words[start]._replace(text=" ".join(word.text for word in words[start:stop]))
        after = list(words[stop:])
        # The tagger, trained on news, takes many of the names in "senhor Belchior" for common nouns.
        if after and after[0].is_capitalised and after[0].pos in ("NOUN", "ADJ"):
            after[0] = after[0]._replace(pos="PROPN")
        return cls(words[:start], target, after)

    def at(self, slot: int) -> Word | None:
        side = self.before if slot < 0 else self.after
        if slot == 0 or abs(slot) > len(side):
            return None if slot else self.target
        return side[slot if slot < 0 else slot - 1]

    @property
    def shape(self) -> str:
        """Which of the target's two neighbours are content words, and of what kind."""
        return " ".join(
            word.pos if word and word.pos in CONTENT else ANYTHING for word in (self.at(-1), self.at(1))
        )


def window_template(contexts: Sequence[Surroundings], size: int) -> str:
    """Such as `o {negro|escravo} VERB[past]`. A slot where members share nothing is `*`."""
    reach = max(size // 2, 1)
    slots = [_describe([each.at(slot) for each in contexts], slot == 0) for slot in range(-reach, reach + 1)]
    return " ".join(slots) if size > 1 else " ".join(slots).strip(f"{ANYTHING} ")


def sentence_template(contexts: Sequence[Surroundings]) -> str:
    """The first sentence's target, the words aligned around it and the shared content words; else `…`."""
    example, needed = contexts[0], AGREEMENT * len(contexts)
    uses = Counter(
        lemma for each in contexts for lemma in {word.lemma for word in (*each.before, *each.after)}
    )

    def side(words: Sequence[Word], step: int) -> list[str]:
        parts: list[str] = []
        for distance, word in enumerate(words, 1):
            others = (each.at(step * distance) for each in contexts)
            is_aligned = (
                "…" not in parts and sum(bool(each and each.text == word.text) for each in others) >= needed
            )
            if is_aligned or (word.pos in ("NOUN", "VERB", "ADJ", "PROPN") and uses[word.lemma] >= needed):
                parts.append(word.text)
            elif parts[-1:] != ["…"]:
                parts.append("…")
        return parts

    target = _describe([each.target for each in contexts], True)
    return " ".join([*reversed(side(example.before[::-1], -1)), target, *side(example.after, 1)])


def _describe(slot: Sequence[Word | None], is_target: bool) -> str:
    words = [word for word in slot if word]
    needed = AGREEMENT * len(slot)
    ranked = _ranked(Counter(word.text for word in words))
    for count in range(1, MOST_CHOICES + 1):
        choices = ranked[:count]
        is_enough = sum(uses for _, uses in choices) >= (0.9 * len(slot) if is_target else needed)
        if is_enough and (is_target or choices[-1][1] > 1):
            return _choice([text for text, _ in choices])
    if is_target:
        return _choice([text for text, _ in ranked[:MOST_CHOICES]] + ["…"])
    for labels in (map(_detailed_tag, words), (word.pos for word in words)):
        for label, uses in _ranked(Counter(labels))[:1]:
            if label and uses >= needed:
                return label
    return ANYTHING


@lru_cache(maxsize=1 << 16)
def _detailed_tag(word: Word) -> str:
    if word.pos not in ("VERB", "AUX"):
        return word.pos
    features = dict(feature.split("=") for feature in word.morph.split("|") if "=" in feature)
    tense, form = features.get("Tense"), features.get("VerbForm", "Fin")
    detail = form if form != "Fin" else "past" if tense in PAST_TENSES else tense
    return f"VERB[{detail.lower()}]" if detail else "VERB"


def _ranked(counts: Counter[str]) -> list[tuple[str, int]]:
    return sorted(counts.items(), key=lambda entry: (-entry[1], entry[0]))


def _choice(texts: list[str]) -> str:
    return texts[0] if len(texts) == 1 else "{" + "|".join(texts) + "}"
