"""Turns the network's scores into tags, features and lemmas that fit the word."""

import re
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import numpy.typing as npt

from entrelinhas.analysis.language import word_lists
from entrelinhas.analysis.language.conjugation import readings, verbs_of
from entrelinhas.analysis.language.neural.features import analyse
from entrelinhas.analysis.language.neural.inventory import Inventory, edit_between
from entrelinhas.analysis.language.neural.network import Scores
from entrelinhas.analysis.language.nouns import noun_lemma
from entrelinhas.analysis.language.spelling import accented_twin, modernise

Row = npt.NDArray[np.float32]

CACHED_FORMS = 60_000
_VERB_TAGS = ("VERB", "AUX")
_INFLECTED_TAGS = (*_VERB_TAGS, "ADJ", "DET", "PRON")
# Added to scores. None is absolute, because the conjugation and the vocabulary both have gaps.
_CONJUGATED_BONUS = 6.0
_KNOWN_LEMMA_BONUS = 3.0
_UNSEEN_EDIT_SCORE = -20.0
_NAME_BONUS = 2.0
# A verb form this frequent would have put its verb in the list.
_COMMON_RANK = 25_000
_FREQUENT_RANK = 1000
_NUMERAL = re.compile("[IVXL]+")


class _Lemma(NamedTuple):
    text: str
    edit: int | None
    bonus: float

    def score(self, edit_scores: Row) -> float:
        return self.bonus + (_UNSEEN_EDIT_SCORE if self.edit is None else float(edit_scores[self.edit]))


def _likeliest(choices: list[_Lemma], edit_scores: Row) -> _Lemma:
    return max(choices, key=lambda lemma: lemma.score(edit_scores))


class Decoder:
    def __init__(self, inventory: Inventory, capitals: list[float]) -> None:
        """`capitals` tells how often each of the inventory's words has a capital in mid-sentence."""
        self._inventory = inventory
        self._capitals = capitals
        self._is_verb = np.isin(inventory.tags, _VERB_TAGS)
        self._is_name = np.isin(inventory.tags, ["PROPN"])
        self._tag_bias = lru_cache(maxsize=CACHED_FORMS)(self._find_tag_bias)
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
        self._morph_bias = lru_cache(maxsize=CACHED_FORMS)(self._find_morph_bias)
        self._lemmas = lru_cache(maxsize=CACHED_FORMS)(self._find_lemmas)

    def calmed(self, form: str) -> str:
        """Return a word in capitals as running text would have it, or "Os ESCRAVOS" would be a name."""
        if len(form) < 2 or not form.isupper():
            return form
        key = analyse(form).key
        row, rank = self._inventory.word_rows.get(key), word_lists.modern_words().get(key)
        if row is None or rank is None or self._capitals[row] >= 0.5 or _NUMERAL.fullmatch(form):
            return form
        # A short one is more often an acronym.
        return form.lower() if len(form) > 4 or rank < _FREQUENT_RANK else form

    def decode(self, forms: list[str], scores: Scores) -> tuple[list[str], list[str], list[str]]:
        """Return the lemmas, tags and features of some words."""
        by_tag = scores.pos.numpy() + np.array(list(map(self._tag_bias, forms)))
        tags = [self._inventory.tags[column] for column in by_tag.argmax(axis=1).tolist()]
        by_morph = scores.morph.numpy() + np.array(list(map(self._morph_bias, forms, tags)))
        morphs = [self._inventory.morphs[column] for column in by_morph.argmax(axis=1).tolist()]
        lemmas, edits = [], scores.edit.numpy()
        for place, choices in enumerate(map(self._lemmas, forms, tags, morphs)):
            best = choices[0] if len(choices) == 1 else _likeliest(choices, edits[place])
            lemmas.append(best.text if tags[place] == "PROPN" else modernise(best.text))
        return lemmas, tags, morphs

    def _find_tag_bias(self, form: str) -> Row:
        """Return what to add to the scores of the tags."""
        key, pronouns = analyse(form)
        bias = np.zeros(len(self._is_verb), dtype=np.float32)
        if pronouns and key != "eis":
            bias[~self._is_verb] = -np.inf
        elif not self._may_be_verb(key):
            bias[self._is_verb] = -_CONJUGATED_BONUS
        row = self._inventory.word_rows.get(key)
        if form.istitle() and (row is None or self._capitals[row] >= 7 / 8):
            bias[self._is_name] += _NAME_BONUS
        return bias

    def _may_be_verb(self, key: str) -> bool:
        is_annotated = any(f"{key} {tag}" in self._inventory.lemmas for tag in _VERB_TAGS)
        is_rare = word_lists.modern_words().get(key, _COMMON_RANK) >= _COMMON_RANK
        # Dize and faze are imperatives of the older kind.
        return is_annotated or is_rare or bool(verbs_of(key + "r" if key.endswith("ze") else key))

    def _find_verb_bias(self, tag: str, morphs: frozenset[str]) -> Row:
        fits = np.array([morph in morphs for morph in self._plain_morphs], dtype=np.float32)
        return self._tag_biases[tag] + _CONJUGATED_BONUS * fits

    def _find_morph_bias(self, form: str, tag: str) -> Row:
        """Return what to add to the scores of the feature sets."""
        if tag not in _VERB_TAGS:
            return self._tag_biases[tag]
        return self._verb_bias(tag, frozenset(morph for _, morph in readings(analyse(form).key)))

    def _find_lemmas(self, form: str, tag: str, morph: str) -> list[_Lemma]:
        modern, key = modernise(form), analyse(form).key
        if tag == "PROPN":
            is_shouted = form.isupper() and len(form) > 5
            return [_Lemma(form if modern == form.lower() and not is_shouted else modern.title(), None, 0)]
        if tag == "PUNCT":
            return [_Lemma(modern, None, 0)]
        if tag in ("NOUN", "ADJ") and (twin := accented_twin(key)):
            key = key if key in self._inventory.lemmas.get(f"{key} {tag}", []) else twin
        if tag == "NOUN":
            return [_Lemma(noun_lemma(key, "Plur" in morph, self._inventory.lemmas), None, 0)]
        texts = self._inventory.lemmas.get(f"{key} {tag}", [])
        if tag in _VERB_TAGS:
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
            for text in dict.fromkeys(texts or [key])
        ]

    def _edited(self, key: str, tag: str) -> list[str]:
        texts = [
            key[:cut] + new for cut in range(1, len(key) + 1) for new in self._new_endings.get(key[cut:], [])
        ]
        if tag not in _VERB_TAGS:
            return texts
        infinitives = [text for text in texts if text.endswith(("ar", "er", "ir", "por"))]
        return [text for text in infinitives if text in verbs_of(text)] or infinitives
