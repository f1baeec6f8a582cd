"""Finds the subjects and objects that a tree only implies: of a relative clause, a gerund, a second verb."""

import re
from collections.abc import Sequence

from entrelinhas.analysis.language.clitics import split_clitics
from entrelinhas.analysis.language.syntax import lexicon
from entrelinhas.analysis.language.tokens import Token

NOMINAL = ("NOUN", "PROPN", "PRON")
_CLITIC_OBJECT = re.compile(r"(?:^|-)l?([oa])(s?)$|^n([oa])()$")


class Clauses:
    """A sentence's tree. Words are given and returned as their positions."""

    def __init__(self, words: Sequence[Token]) -> None:
        self.words = words
        self._children: list[list[int]] = [[] for _ in words]
        for place, word in enumerate(words):
            if word.head is not None:
                self._children[word.head].append(place)
        self._subjects: dict[int, list[int]] = {}

    def below(self, place: int, *deps: str) -> list[int]:
        return [child for child in self._children[place] if self.words[child].dep in deps]

    def first_conjunct(self, place: int) -> int:
        """Return the word whose role this one shares, unless it has a clause or a kind of its own."""
        word = self.words[place]
        if word.dep != "conj" or word.head is None or self.below(place, "cop"):
            return place
        return word.head if (self.words[word.head].pos == "VERB") == (word.pos == "VERB") else place

    def preposition(self, place: int) -> str | None:
        cases = self.below(place, "case")
        return self.words[cases[0]].lemma.partition(" ")[0] if cases else None

    def is_determined(self, place: int) -> bool:
        """Tell "a casa do senhor" from "a casa de pedra"."""
        contracted = any(" " in self.words[case].lemma for case in self.below(place, "case"))
        return contracted or self.words[place].pos != "NOUN" or bool(self.below(place, "det"))

    def is_telling(self, place: int) -> bool:
        """Of the function words, only "ela", "meu" and their like say who is meant."""
        word = self.words[place]
        if word.pos in ("PRON", "DET"):
            return word.modern in lexicon.PERSONAL or word.lemma in lexicon.POSSESSIVES
        return word.pos in ("NOUN", "PROPN", "VERB", "ADJ", "ADV") and word.form[0].isalpha()

    def is_predicate(self, place: int) -> bool:
        word = self.words[place]
        if word.dep in ("xcomp", "advcl") and word.head is not None and not self.below(place, "mark"):
            return word.pos == "ADJ" or self.words[word.head].lemma in lexicon.LINKING
        return bool(self.below(place, "cop"))

    def is_passive(self, verb: int) -> bool:
        word = self.words[verb]
        if self.below(verb, "obl:agent"):
            return True
        if "VerbForm=Part" not in word.morph:
            return bool(self.below(verb, "nsubj:pass"))
        helpers = self.below(verb, "aux", "aux:pass", "cop")
        if not helpers and (first := self.first_conjunct(verb)) != verb:
            helpers = self.below(first, "aux", "aux:pass", "cop")
        is_perfect = bool(helpers) and self.words[helpers[-1]].lemma in ("ter", "haver")
        return not is_perfect and word.lemma not in lexicon.ACTIVE_PARTICIPLES

    def name(self, place: int) -> int:
        """Return the name that a title stands before ("D. Ester"), or else the word itself."""
        word, following = self.words[place], place + 1
        is_title = word.form.endswith(".") or (word.pos == "PROPN" and word.modern in lexicon.TITLES)
        return following if is_title and following in self._children[place] else place

    def is_name_of(self, name: int, noun: int) -> bool:
        """Tell "a escrava Isaura" from "por piedade, Isaura" and "de nome Isaura"."""
        word, above = self.words[name], self.words[noun]
        if (word.dep, word.pos, above.pos) != ("appos", "PROPN", "NOUN") or above.lemma in lexicon.NAMING:
            return False
        return name == noun + 1 or self.is_determined(noun)

    def names(self, place: int) -> list[int]:
        """In "a escrava Isaura", what is said of one is said of the other."""
        beside = [each for each in self._children[place] if self.is_name_of(each, place)]
        return list(map(self.name, [place, *beside]))

    def referents(self, place: int) -> list[int]:
        """Return a noun and those listed with it. A relative pronoun gives its antecedent."""
        word = self.words[place]
        if word.pos == "PRON" and word.lemma in ("que", "qual") and word.head is not None:
            return self._antecedents(word.head)
        listed = [each for each in self.below(place, "conj") if self.first_conjunct(each) == place]
        return [
            name for each in (place, *listed) if self.words[each].pos in NOMINAL for name in self.names(each)
        ]

    def possessors(self, determiner: int) -> list[int]:
        word = self.words[determiner]
        if (
            word.lemma == "cujo"
            and word.head is not None
            and (verb := self.words[word.head].head) is not None
        ):
            return self._antecedents(verb)
        return [determiner] if word.lemma in lexicon.POSSESSIVES else []

    def _antecedents(self, verb: int) -> list[int]:
        word = self.words[verb]
        if word.dep == "xcomp" and word.head is not None:
            word = self.words[word.head]
        return self.names(word.head) if word.dep == "acl:relcl" and word.head is not None else []

    def subjects(self, place: int) -> list[int]:
        # Kept, and worked out from the top, since a chain of verbs may be as long as the sentence.
        chain = [place]
        while chain[-1] not in self._subjects and (head := self.words[chain[-1]].head) is not None:
            chain.append(head)
        for each in reversed(chain):
            if each not in self._subjects:
                self._subjects[each] = self._find_subjects(each)
        return self._subjects[place]

    def _find_subjects(self, place: int) -> list[int]:
        word, head = self.words[place], self.words[place].head
        if own := self.below(place, "nsubj", "nsubj:pass"):
            return [each for subject in own for each in self.referents(subject)]
        if head is None or self.below(place, "csubj") or word.lemma == "haver":
            return []
        is_finite, above = "VerbForm=Fin" in word.morph, self.words[head]
        if word.dep == "acl" and not is_finite and "VerbForm=Inf" not in word.morph:
            return self.names(head)
        if word.dep == "xcomp":
            objects = [each for child in self._direct_objects(head) for each in self.referents(child)]
            clitic = split_clitics(above.modern)[1]
            is_others = clitic not in ("", "se") or (above.lemma in lexicon.CAUSING and not clitic)
            return objects or ([] if is_others else self._subjects[head])
        if word.dep == "conj" or (word.dep == "advcl" and not is_finite):
            return self._subjects[head] if self._agrees(place, head) else []
        return []

    def _agrees(self, place: int, head: int) -> bool:
        """Tell whether a second verb can have the first one's subject."""
        first, second = (self._person(each) for each in (head, place))
        if second and not first:
            return bool(self.below(head, "nsubj", "nsubj:pass"))
        return not second or first == second

    def _person(self, place: int) -> tuple[bool, bool] | None:
        """The first and third persons are often spelt alike, so only the second is told apart."""
        verbs = (self.words[each] for each in (*self.below(place, "aux", "aux:pass", "cop"), place))
        morph = next((verb.morph for verb in verbs if "VerbForm=Fin" in verb.morph), None)
        return None if morph is None else ("Plur" in morph, "Person=2" in morph)

    def _direct_objects(self, verb: int) -> list[int]:
        return [child for child in self.below(verb, "obj") if not self.below(child, "case")]

    def objects(self, verb: int) -> list[int]:
        """In "chamou a escrava e castigou-a", the clitic is the object of the verb before, if they agree."""
        word = self.words[verb]
        if own := self._direct_objects(verb):
            return [each for child in own for each in self.referents(child)]
        if word.dep != "conj" or word.head is None or "-" not in word.form:
            return []
        if not (clitic := _CLITIC_OBJECT.search(split_clitics(word.modern)[1])):
            return []
        features = {
            "Gender=Fem" if "a" in clitic[0] else "Gender=Masc",
            "Number=Plur" if clitic[2] else "Number=Sing",
        }
        earlier = [each for each in (word.head, *self.below(word.head, "conj")) if each < verb]
        nouns = [child for each in earlier for child in self._direct_objects(each)][-1:]
        return [
            each
            for noun in nouns
            if features <= set(self.words[noun].morph.split("|"))
            for each in self.names(noun)
        ]
