"""Brings newspaper sentences closer to novels, and labels what rules can label in the novels themselves."""

import re
from collections.abc import Iterator
from random import Random

from entrelinhas.analysis.language.boundaries import clear_starts
from entrelinhas.analysis.language.conjugation import conjugate, verbs_of
from entrelinhas.analysis.language.tokens import token_spans
from entrelinhas.analysis.language.training.corpora import Word

# Model-written. The treebanks never have "criado" as a noun, and seldom any adjective that names a person.
_PEOPLE_IN_NEWS = frozenset(
    "homem mulher presidente ministro deputado governador jogador candidato técnico diretor director autor "  # noqa: SIM905
    "empresário advogado pessoa criança prefeito senador juiz secretário professor aluno trabalhador médico "
    "ator atriz líder policial filho pai mãe cliente consumidor cidadão eleitor treinador escritor".split()
)
_PEOPLE_IN_NOVELS = (
    "criado criado criado negro negro branco preto mulato crioulo escravo cativo velho moço pardo cego louco "  # noqa: SIM905
    "desgraçado amado namorado desconhecido morto ferido viúvo noivo fidalgo amo caboclo condenado convidado"
).split()
_INTERJECTIONS = frozenset("ah oh ó ai ui eh ih olá oxalá adeus hein ué eia apre irra arre oi psiu".split())  # noqa: SIM905
_NARRATIVE_TENSES = ("Pqp", "Pqp", "Imp", "Imp", "Past")
_PERSONS = ("Sing|Person=1", "Sing|Person=2", "Sing|Person=2", "Plur|Person=2")


def _like(model: str, word: str) -> str:
    return word.capitalize() if model[0].isupper() else word


def _recast_person(word: Word, random: Random) -> Word:
    lemma = random.choice(_PEOPLE_IN_NOVELS)
    morph = word.morph or ""
    form = lemma[:-1] + ("a" if "Fem" in morph else "o") + ("s" if "Plur" in morph else "")
    return word._replace(form=_like(word.form, form), lemma=lemma)


def _recast_verb(word: Word, tense: str, person: str | None, random: Random) -> Word:
    verb, morph = word.lemma or "", word.morph or ""
    if verb not in verbs_of(word.form.lower()):
        return word
    if person:
        morph = re.sub(r"(Sing|Plur)\|Person=\d", person, morph)
    elif "Mood=Ind" in morph and not (tense == "Pqp" and "Plur" in morph):
        morph = re.sub(r"(?<=Tense=)\w+", tense, morph)
    if morph not in conjugate(verb):
        return word
    clitic = random.choice(["-se", "-lhe", "-me"]) if word.pos == "VERB" and random.random() < 0.1 else ""
    return word._replace(form=_like(word.form, conjugate(verb)[morph]) + clitic, morph=morph)


def recast(sentence: list[Word], random: Random) -> list[Word]:
    """Return the sentence with a novel's people, and its verbs in another tense or person."""
    tense = random.choice(_NARRATIVE_TENSES)
    person = random.choice(_PERSONS) if random.random() < 0.3 else None
    words = []
    for word in sentence:
        if word.pos == "NOUN" and word.lemma in _PEOPLE_IN_NEWS and "Gender" in (word.morph or ""):
            word = _recast_person(word, random)
        elif "VerbForm=Fin" in (word.morph or ""):
            word = _recast_verb(word, tense, person, random)
        words.append(word)
    return words


def label_by_rules(book: str) -> Iterator[list[Word]]:
    """Yield the book's whole paragraphs, with their sentence starts, marks and interjections labelled."""
    for line in book.splitlines():
        if not re.fullmatch(r"\W*[A-ZÁÉÓ].{10,600}[.!?:]", line):
            continue
        spans = list(token_spans(line))
        forms = [line[start:end] for start, end in spans]
        starts = clear_starts(forms, [line[end : end + 1].isspace() for _, end in spans])
        words = []
        for previous, form, start in zip(["", *forms], forms, starts, strict=False):
            # Unlike a newspaper, a novel has no headline that runs into the text without a stop.
            if start is None and not previous.endswith((".", "…", "!", "?", "»", "”", '"', ")")):
                start = False
            pos = "INTJ" if form.lower() in _INTERJECTIONS else "PUNCT" if form[0] in "—–.,;:!?…" else None
            words.append(Word(form, None, pos, pos and "", start))
        yield words
