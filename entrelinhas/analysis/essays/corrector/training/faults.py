"""The errors that could be planted at a token, each with its chance.

The chances follow the graders' corrections, raised for the rare kinds so that these are seen at all.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from entrelinhas.analysis.essays.corrector.edits import Edit
from entrelinhas.analysis.essays.corrector.options import WORD, Proposer
from entrelinhas.analysis.essays.corrector.tokens import cased_like, starts_sentence
from entrelinhas.analysis.essays.corrector.training.misspelling import misaccented, misspelt, unaccented
from entrelinhas.analysis.essays.corrector.words import usage
from entrelinhas.analysis.essays.corrector.words.prepositions import PARTS, joined
from entrelinhas.analysis.essays.corrector.words.respelling import PREFIX
from entrelinhas.analysis.language.conjugation import readings

# Model-written. Each matches the word before the preposition.
TAKES_NO_EM = re.compile(r"(acarret|implic|ocasion)(a|am|ar|ou|aram|ando|ará|aria)")
TAKES_NO_COM = re.compile(r"(corrobor|namor)\w+")
TAKES_A = re.compile(r"(assist|obedec|desobedec|vis|aspir|respond|prefer|agrad|resist|ader)\w+|devido|acesso")
MOVES = re.compile(r"(cheg|lev|volt|retorn|comparec)\w+|ir|vai|vão|foi|foram|ida|indo|irem")
TAKES_DE = re.compile(
    r"(necessit|precis|depend|gost|usufru|carec|duvid|desfrut)\w+|(lembr|esquec|trat)\w+-se"
)
NO_PLACE = re.compile(
    r"(situaç|ocasi)(ão|ões)|(momento|época|período|caso|século|ano|dia|processo|fase|era|tempo|sistema|modelo|"
    r"relação|lei|teoria|filme|obra|livro|série|medida|contexto|realidade)s?"
)
CORRECTED_BY = {
    Edit.SINGULAR: (Edit.PLURAL, {"NOUN": 0.015, "ADJ": 0.05, "DET": 0.015, "PRON": 0.02}),
    Edit.PLURAL: (Edit.SINGULAR, {"NOUN": 0.002, "ADJ": 0.012, "DET": 0.002}),
    Edit.MASCULINE: (Edit.FEMININE, {"ADJ": 0.035, "DET": 0.003, "PRON": 0.005}),
    Edit.FEMININE: (Edit.MASCULINE, {"ADJ": 0.015, "DET": 0.002, "PRON": 0.005}),
    Edit.VERB_SINGULAR: (Edit.VERB_PLURAL, {"VERB": 0.12}),
    Edit.VERB_PLURAL: (Edit.VERB_SINGULAR, {"VERB": 0.025}),
}
CONFUSION_CHANCES = {
    "há": 0.1,
    "mas": 0.1,
    "porque": 0.15,
    "por que": 0.3,
    "mal": 0.25,
    "mau": 0.3,
    "eu": 0.0,
    "vez": 0.0,
    "o porquê": 0.3,
}


class Fault(NamedTuple):
    chance: float
    wrong: str
    edit: Edit
    """The edit that undoes it."""
    width: int = 1
    """How many of the right tokens it replaces."""


class Faults:
    def __init__(self, proposer: Proposer, classes: dict[str, str]) -> None:
        self._proposer, self._lexicon, self._classes = proposer, proposer.lexicon, classes
        self._listed: dict[str, list[Fault]] = defaultdict(list)
        tables = [
            (usage.CONFUSED, Edit.CONFUSED, 0.12),
            (usage.INFORMAL, Edit.INFORMAL, 0.02),
            (usage.EXISTENTIAL, Edit.EXISTENTIAL, 0.05),
            (usage.SPLIT, Edit.SPLIT, 0.1),
            (usage.ADDED_CRASE, Edit.ADD_CRASE, 0.28),
            (usage.DROPPED_CRASE, Edit.DROP_CRASE, 0.1),
            (self._lexicon.slips, Edit.RESPELL, 0.01),
        ]
        for table, edit, chance in tables:
            for wrong, right in table.items():
                self._listed[right].append(self._listed_fault(wrong, right, edit, chance))

    def _listed_fault(self, wrong: str, right: str, edit: Edit, chance: float) -> Fault:
        if edit != Edit.ADD_CRASE:
            # Or the commonest words would supply most of the errors.
            chance *= min(1.0, 10 ** (0.6 * (5.7 - self._lexicon.zipf(right))))
        if edit == Edit.CONFUSED:
            chance = CONFUSION_CHANCES.get(right, chance * (0.15 if wrong in ("há", "aonde") else 1))
        is_unusual = wrong in ("á", "ás", "ha", "más", "à") and right != "a"
        chance *= 0.15 if is_unusual or wrong == "á" else 0.0 if wrong == "onde" else 1
        return Fault(chance, wrong, edit, len(right.split()))

    def word_class(self, word: str) -> str:
        if word in self._classes:
            return self._classes[word]
        found = [reading.morph for reading in readings(word.partition("-")[0])]
        if any("Part" in morph for morph in found):
            return "ADJ"
        return "VERB" if any("Person=3" in morph for morph in found) else "NOUN"

    def at(self, forms: Sequence[str], at: int, random: Random) -> list[Fault]:
        form = forms[at]
        if not WORD.fullmatch(form) or not self._lexicon.is_word(form):
            return []
        word, is_first = form.lower(), starts_sentence(forms, at)
        before = forms[at - 1].lower() if at else ""
        following = forms[at + 1] if at + 1 < len(forms) else ""
        faults = list(self._of_case(form, is_first))
        if form == word or (is_first and form.istitle()) or form[0].isupper() == ("-" in form):
            found = [
                *self._listed.get(word, ()),
                *self._listed.get(f"{word} {following}", ()),
                *self._of_spelling(word, following, random),
                *self._of_agreement(word),
                *self._of_government(before, word, following),
                *self._of_pronouns(before, word, following, is_first),
            ]
            faults += [fault._replace(wrong=cased_like(form, fault.wrong)) for fault in found]
        return faults

    def _of_case(self, form: str, is_first: bool) -> Iterator[Fault]:
        share = self._lexicon.entry(form).capital_share
        if form.istitle() and (is_first or share >= 0.8 or form in ("Estado", "Terra")):
            yield Fault(0.015 if is_first else 0.04, form.lower(), Edit.UPPER)
        elif form.islower() and not is_first and share == 0:
            yield Fault(0.0006, form.capitalize(), Edit.LOWER)

    def _of_spelling(self, word: str, following: str, random: Random) -> Iterator[Fault]:
        if unaccented(word) != word and "à" not in word:
            yield Fault(0.035, unaccented(word), Edit.ACCENT)
        if len(word) > 3:
            yield Fault(0.0012 * len(word), misspelt(word, random), Edit.RESPELL)
            wrong = misaccented(word, random)
            yield Fault(0.05 if re.search("éi|ói|êe|ôo|ü", wrong) else 0.001, wrong, Edit.ACCENT)
        if word == "e":
            yield Fault(0.003, "é", Edit.ACCENT)
        if word.count("-") == 1:
            is_verb = self.word_class(word) == "VERB"
            yield Fault(0.025 if is_verb else 0.2, word.replace("-", " "), Edit.HYPHENATE)
            yield Fault(0.0 if is_verb else 0.04, word.replace("-", ""), Edit.HYPHENATE)
        if match := re.fullmatch(rf"({PREFIX.pattern})(?:r(?=r)|s(?=s))?(\w{{4,}})", word):
            if self._lexicon.zipf(match[2]) > 3.5 and self._lexicon.is_word(match[2]):
                yield Fault(0.1, match[1] + random.choice(" -") + match[2], Edit.JOIN)
        elif match := re.fullmatch(
            r"(por|con|entre|toda|em|a|de)(tanto|tudo|via|bora|pesar|pois|través)", word
        ):
            yield Fault(0.015, f"{match[1]} {match[2]}", Edit.JOIN)
        if following.isalpha() and following.islower():
            is_set = re.fullmatch(
                r"a partir|de repente|por isso|em cima|de novo|a gente", f"{word} {following}"
            )
            yield Fault(0.08 if is_set else 0.0004, word + following, Edit.SPLIT, 2)
            is_noun = self.word_class(word) in ("NOUN", "ADJ") and len(following) > 3
            yield Fault(0.002 * is_noun, f"{word}-{following}", Edit.SPLIT, 2)

    def _of_agreement(self, word: str) -> Iterator[Fault]:
        word_class = self.word_class(word)
        for edit, (wrong, width) in self._proposer.options([word], 0).items():
            if edit in CORRECTED_BY and wrong and width == 1:
                undoing, chances = CORRECTED_BY[edit]
                chance = chances.get(word_class, 0.0)
                if word_class == "VERB" and word.endswith("mos"):
                    undoing, chance = Edit.VERB_WE, chance / 3
                elif word_class == "VERB" and re.search("r(em)?(-|$)", word):
                    # An infinitive may often be inflected or not.
                    chance /= 6
                elif word.startswith(("hav", "houv", "haj")) and word != "haver":
                    chance *= 6
                elif word.startswith(("necessária", "necessários", "proibida")):
                    chance *= 4
                yield Fault(chance, wrong, undoing)
        if word_class == "VERB" and word.endswith(("ar", "er", "ir")):
            yield Fault(0.006, word[:-2] + {"a": "á", "e": "ê", "i": "i"}[word[-2]], Edit.INFINITIVE)

    def _of_government(self, before: str, word: str, following: str) -> Iterator[Fault]:
        preposition, rest = PARTS.get(word, ("", word))
        if following == "que" and word in ("de", "em") and before.isalpha():
            yield Fault(0.15, "que", Edit.WITH_DE if word == "de" else Edit.WITH_EM, 2)
            if word == "em" and NO_PLACE.fullmatch(before.removesuffix(",")):
                yield Fault(0.4, "onde", Edit.CONFUSED, 2)
        elif word not in PARTS or not before.replace("-", "").isalpha():
            return
        elif preposition == "a":
            if rest in ("o", "os"):
                yield Fault(0.4 if TAKES_A.fullmatch(before) else 0.03, rest, Edit.WITH_A)
            yield Fault(0.3 if MOVES.fullmatch(before) else 0.012, joined("em", rest), Edit.WITH_A)
            yield Fault(0.006, joined("de", rest), Edit.WITH_A)
        elif preposition == "de" and rest:
            yield Fault(0.25 if TAKES_DE.fullmatch(before) else 0.001, rest, Edit.WITH_DE)
        elif not preposition and self.word_class(before) == "VERB":
            for pattern, added in ((TAKES_NO_EM, "em"), (TAKES_NO_COM, "com")):
                if pattern.fullmatch(before):
                    yield Fault(0.4, joined(added, rest), Edit.NO_PREPOSITION)
            if rest in ("o", "os", "que"):
                yield Fault(0.012, joined("de" if rest == "que" else "a", rest), Edit.NO_PREPOSITION)

    def _of_pronouns(self, before: str, word: str, following: str, is_first: bool) -> Iterator[Fault]:
        verb, _, pronoun = word.partition("-")
        if is_first and pronoun in usage.PRONOUNS:
            yield Fault(0.2, f"{pronoun} {verb}", Edit.ENCLISIS)
        is_finite = self.word_class(following) == "VERB" and not following.endswith(("r", "ndo", "rem"))
        if word in usage.PRONOUNS and is_finite and before in usage.ATTRACTING:
            yield Fault(0.15, f"{following}-{word}", Edit.PROCLISIS, 2)
