"""Turns the network's scores into features and lemmas that fit the word and its tag."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import numpy.typing as npt

from entrelinhas.analysis.language.conjugation import readings
from entrelinhas.analysis.language.features import analyse
from entrelinhas.analysis.language.inventory import Inventory, edit_between
from entrelinhas.analysis.language.spelling import modernise

Row = npt.NDArray[np.float32]

VERB_TAGS = ("VERB", "AUX")
_INFLECTED_TAGS = (*VERB_TAGS, "NOUN", "ADJ", "DET", "PRON")
# Added to scores. Neither is absolute, because the conjugation and the vocabulary both have gaps.
_CONJUGATED_BONUS = 6.0
_KNOWN_LEMMA_BONUS = 3.0
_UNSEEN_EDIT_SCORE = -20.0


class _Lemma(NamedTuple):
    text: str
    edit: int | None
    bonus: float


class Decoder:
    def __init__(self, inventory: Inventory) -> None:
        self._inventory = inventory
        self._edit_columns = {edit: column for column, edit in enumerate(inventory.edits)}
        self._new_endings = defaultdict(list)
        for edit in inventory.edits:
            old, _, new = edit.partition(" ")
            self._new_endings[old].append(new)
        self._plain_morphs = np.array([morph.removesuffix("|Voice=Pass") for morph in inventory.morphs])
        self._tag_biases = {
            tag: np.where(np.isin(inventory.morphs, morphs), 0, -np.inf).astype(np.float32)
            for tag, morphs in inventory.morphs_of_tag.items()
        }
        self._verb_bias = lru_cache(maxsize=None)(self._find_verb_bias)
        self.morph_bias = lru_cache(maxsize=100_000)(self._find_morph_bias)
        self._lemmas = lru_cache(maxsize=100_000)(self._find_lemmas)

    def _find_verb_bias(self, tag: str, morphs: frozenset[str]) -> Row:
        fits = np.array([morph in morphs for morph in self._plain_morphs], dtype=np.float32)
        return self._tag_biases[tag] + _CONJUGATED_BONUS * fits

    def _find_morph_bias(self, form: str, tag: str) -> Row:
        """Return what to add to the scores of the feature sets."""
        if tag not in VERB_TAGS:
            return self._tag_biases[tag]
        return self._verb_bias(tag, frozenset(morph for _, morph in readings(analyse(form).key)))

    def lemma(self, form: str, tag: str, morph: str, edit_scores: Row) -> str:
        choices = self._lemmas(form, tag, morph if tag in VERB_TAGS else "")
        if len(choices) == 1:
            return choices[0].text
        return max(
            choices,
            key=lambda lemma: (
                lemma.bonus + (_UNSEEN_EDIT_SCORE if lemma.edit is None else edit_scores[lemma.edit])
            ),
        ).text

    def _find_lemmas(self, form: str, tag: str, morph: str) -> list[_Lemma]:
        modern, key = modernise(form), analyse(form).key
        if tag == "PROPN":
            return [_Lemma(form if modern == form.lower() else modern.title(), None, 0)]
        if tag == "PUNCT":
            return [_Lemma(modern, None, 0)]
        texts = self._inventory.lemmas.get(f"{key} {tag}", [])
        if tag in VERB_TAGS:
            found = list(readings(key))
            verbs = [verb for verb, features in found if features == morph.removesuffix("|Voice=Pass")]
            texts = [verb for verb in verbs if verb in texts] or verbs or texts or [verb for verb, _ in found]
        if not texts and tag in _INFLECTED_TAGS:
            texts = self._edited(key, tag)
        return [
            _Lemma(
                text,
                self._edit_columns.get(edit_between(key, text)),
                _KNOWN_LEMMA_BONUS * (text in self._inventory.word_rows),
            )
            for text in dict.fromkeys(map(modernise, texts or [key]))
        ]

    def _edited(self, key: str, tag: str) -> list[str]:
        texts = [
            key[:cut] + new for cut in range(1, len(key) + 1) for new in self._new_endings.get(key[cut:], [])
        ]
        return [text for text in texts if text.endswith("r")] if tag in VERB_TAGS else texts
