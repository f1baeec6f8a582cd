"""Derives the lists of verbs, modern words and old spellings, by contrasting modern books with old ones."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from entrelinhas.analysis.language import word_lists
from entrelinhas.analysis.language.conjugation import IRREGULAR_VERBS, conjugate
from entrelinhas.analysis.language.respelling import (
    LIKELY,
    ONLY_LOOKS_OLD,
    POSSIBLE,
    SILENT_CONSONANT,
    Rule,
    apply_certain,
    drop_needless_accents,
    respell,
)
from entrelinhas.analysis.language.training.corpora import Word

# A word before lo or la is a cut verb, and one beside an apostrophe may be cut too.
_WORD = re.compile(
    r"(?<![\w'’\u00ad])[a-zçáéíóúâêôãõàèìòùü]{1,30}(?![\w'’\u00ad]|-l[oa]s?\b|(?<=l)-[oa]s?\b|-\s)"
)
_OLD_PRONOUNS = ("elle", "ella", "aquelle", "aquella")
# Model-written: where the rules would choose wrongly or not at all.
_EXCEPTIONS = """
    á>à veiu>veio cincoenta>cinquenta eramos>éramos jámais>jamais aza>asa azas>asas mór>mor hia>ia hiam>iam
    ja>já has>hás joven>jovem ceo>céu máo>mau máos>maus máu>mau nú>nu apoz>após apos>após he>é ha>há
    hade>há-de cousa>coisa cousas>coisas dous>dois paiz>país quasi>quase hum>um huma>uma sómente>somente
    tres>três pae>pai paes>pais sam>são tam>tão áquelle>àquele áquella>àquela áquelles>àqueles
    áquellas>àquelas áquillo>àquilo taboa>tábua taboas>tábuas mãy>mãe póde>pode poude>pôde peior>pior
    peor>pior sancto>santo sancta>santa theor>teor hontem>ontem ahi>aí comsigo>consigo comtigo>contigo
    comnosco>conosco comvosco>convosco noute>noite noutes>noites tambem>também alem>além ninguem>ninguém
"""
_OLD = dict(pair.split(">") for pair in _EXCEPTIONS.split())


def _count(texts: Iterable[str]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for text in texts:
        counts.update(_WORD.findall(text.lower()))
    return counts


@dataclass
class _Evidence:
    modern: Counter[str]
    old: Counter[str]
    edited: set[str]  # the treebanks' words, which have few misprints
    verb_forms: dict[str, int] = field(default_factory=dict)  # each with its commonest verb's count

    def _best(self, word: str, rules: list[Rule], depth: int) -> str | None:
        def rank(other: str) -> float | None:
            if other in _OLD or drop_needless_accents(other) != other:
                return None
            if apply_certain(other) == other and self.modern[other] > max(self.modern[word], 1):
                return -self.modern[other]
            return 0 if other in self.verb_forms and not self.modern[word] else None

        return respell(word, rules, rank, depth)

    def modern_form(self, word: str) -> str | None:
        """Return the word's modern spelling if the counts show that it is not one itself."""
        modern, old = self.modern, self.old
        if word in _OLD or ONLY_LOOKS_OLD.fullmatch(word):
            return _OLD.get(word)
        if word in self.verb_forms:
            # "Agua" is a form of a verb so rare that it stands for água. "Publica" is no such case.
            twin = self._best(word, [], depth=0) if old[word] and word.isascii() else None
            is_rare = twin and modern[twin] > max(40 * self.verb_forms[word], 25 * modern[word])
            return twin if is_rare and twin not in self.verb_forms else None

        plain = drop_needless_accents(word)
        if plain != word and (modern[plain] or plain in self.verb_forms) and old[plain] <= modern[plain]:
            return plain
        likely = self._best(word, LIKELY, depth=2)
        if old[word] > modern[word]:
            if likely is None:
                return self._possible_form(word)
            return likely if modern[likely] >= 3 * modern[word] else None
        if likely and word not in self.edited and len(word) > 4 and modern[likely] >= 30 * modern[word]:
            return likely
        # Portugal wrote a silent c or p until lately, and so does much of the modern text.
        if re.search("[cp][tç]", word):
            return self._best(word, SILENT_CONSONANT, depth=1)
        return plain if plain != word else None

    def _possible_form(self, word: str) -> str | None:
        modern, old = self.modern, self.old
        guess = self._best(word, LIKELY + POSSIBLE, depth=2 if old[word] > 2 and len(word) > 5 else 1)
        if guess is None or len(word) < 3:
            return None
        is_preferred = old[word] > old[guess] and modern[guess] >= 5 * modern[word]
        is_outnumbered = old[word] > 2 * modern[word] + 1 and modern[guess] >= 20 * (modern[word] + 1)
        return guess if is_preferred or is_outnumbered else None


def _find_verbs(evidence: _Evidence, annotated: set[str]) -> Counter[str]:
    """Accept an infinitive when the texts have several of its forms. Fewer will do for a treebank's lemma."""
    modern = evidence.modern
    guesses = {re.sub("ndo$", "r", word) for word in modern if re.search("..[aei](r|ndo)$", word)}
    # Such as "fizer" and "quer", which only look like infinitives.
    irregular = {form for verb in IRREGULAR_VERBS for form in conjugate(verb).values()} - set(IRREGULAR_VERBS)
    verbs: Counter[str] = Counter()
    for verb in sorted((guesses | annotated) - irregular):
        if not re.fullmatch("[a-zç]*([aei]r|p[oô]r)", verb) or evidence.modern_form(verb):
            continue
        # Only these endings are shared neither with nouns nor between verbs in -er and in -ir.
        telling = {
            form for form in conjugate(verb).values() if re.search("(r|ndo|[oei]u|ram|vam?|sse)$", form)
        }
        needed = (verb not in annotated) + (verb not in modern) + (2 if len(verb) < 6 else 1)
        if sum(form in modern for form in telling) >= needed:
            verbs[verb] = sum(modern[form] for form in telling)
    return verbs


def write_word_lists(books: list[str], sentences: list[list[Word]]) -> None:
    modern = _count(" ".join(word.form for word in sentence) for sentence in sentences)
    evidence = _Evidence(modern, Counter(), set(modern))
    for book in books:
        counts = _count([book])
        is_old = sum(counts[pronoun] for pronoun in _OLD_PRONOUNS) > counts["ele"] + counts["ela"]
        (evidence.old if is_old else modern).update(counts)

    verbal = (word for words in sentences for word in words if word.pos in ("VERB", "AUX"))
    verbs = _find_verbs(evidence, {word.lemma for word in verbal if word.lemma}).most_common()
    evidence.verb_forms = {form: count for verb, count in verbs[::-1] for form in conjugate(verb).values()}
    words = sorted({*modern, *evidence.old, *_OLD})
    spellings = {word: spelling for word in words if (spelling := evidence.modern_form(word))}
    attested = (word for word, count in modern.most_common() if count > 1 or word in evidence.edited)
    word_lists.write("verbs", (verb for verb, _ in verbs))
    word_lists.write("old", (f"{word} {spelling}" for word, spelling in spellings.items()))
    word_lists.write("modern", (word for word in attested if word not in spellings))
