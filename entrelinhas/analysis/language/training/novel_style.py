"""Rewrites newspaper sentences in the manner of a novel, keeping their labels true."""

import re
from random import Random

from entrelinhas.analysis.language.conjugation import conjugate, verbs_of
from entrelinhas.analysis.language.respelling import PLAIN_VOWELS
from entrelinhas.analysis.language.spelling import accented_twin
from entrelinhas.analysis.language.training.corpora import Word

# Model-written. The treebanks never have "criado" as a noun, and seldom any adjective that names a person.
_PEOPLE_IN_NEWS = re.compile(
    "homem|mulher|presidente|ministro|deputado|governador|jogador|candidato|técnico|diretor|director|autor"
    "|empresário|advogado|pessoa|criança|prefeito|senador|juiz|secretário|professor|aluno|trabalhador|médico"
    "|ator|atriz|líder|policial|filho|pai|mãe|cliente|consumidor|cidadão|eleitor|treinador|escritor"
)
_PEOPLE_IN_NOVELS = (
    "criado", "criado", "criado", "negro", "negro", "branco", "preto", "mulato", "crioulo", "escravo",
    "cativo", "velho", "moço", "pardo", "cego", "louco", "desgraçado", "amado", "namorado", "desconhecido",
    "morto", "ferido", "viúvo", "noivo", "fidalgo", "amo", "caboclo", "condenado", "convidado", "senhor",
)  # fmt: skip
INTERJECTIONS = ("Ah", "Oh", "Ai", "Ó", "Olá", "Adeus", "Oxalá", "Eia", "Apre", "Irra", "Ui", "Ué", "Hein")
SPEECH_VERBS = ("dizer", "responder", "perguntar", "exclamar", "tornar", "murmurar", "acudir", "gritar")
# Words that a newspaper uses, and words of the same tag that only a novel does.
_BOOKISH = {
    ("muito", "ADV"): ["mui"],
    ("aqui", "ADV"): ["cá", "acolá", "algures"],
    ("também", "ADV"): ["outrora", "deveras", "decerto", "porventura", "embalde", "debalde"],
    ("ele", "PRON"): ["tu", "vós"],
    ("se", "PRON"): ["te", "vos", "lho", "lha", "mo"],
    ("seu", "DET"): ["teu", "vosso"],
    ("sua", "DET"): ["tua", "vossa"],
}
THIRD_PAST = "Mood=Ind|Number=Sing|Person=3|Tense=Past|VerbForm=Fin"
_NARRATIVE_TENSES = ("Pqp", "Pqp", "Imp", "Imp", "Past")
_PERSONS = ("Sing|Person=1", "Sing|Person=2", "Sing|Person=2", "Plur|Person=2")


def _like(model: str, word: str) -> str:
    return word.capitalize() if model[0].isupper() else word


def recast_person(word: Word, random: Random) -> Word:
    lemma = random.choice(_PEOPLE_IN_NOVELS)
    morph = word.morph or ""
    form = lemma.removesuffix("o") + "a" if "Fem" in morph else lemma
    if "Plur" in morph:
        form += "es" if form.endswith("r") else "s"
    is_title = lemma == "senhor" and random.random() < 0.5
    return word._replace(form=form.capitalize() if is_title else _like(word.form, form), lemma=lemma)


def _as_dialogue(sentence: list[Word], random: Random) -> list[Word]:
    """Open the sentence with a dash and perhaps a cry, and close it with who spoke it."""

    def mark(*forms: str) -> Word:
        return Word(random.choice(forms), None, "PUNCT", "", False)

    cry = [Word(random.choice(INTERJECTIONS), None, "INTJ", "", False), mark(",")]
    verb = random.choice(SPEECH_VERBS)
    said = Word(conjugate(verb)[THIRD_PAST], verb, "VERB", THIRD_PAST, False)
    article, gender = random.choice([("o", "Masc"), ("a", "Fem")])
    person = Word("pessoa", None, "NOUN", f"Gender={gender}|Number=Sing", False)
    speaker = [Word(article, "o", "DET", None, False), recast_person(person, random)]
    return [
        mark("—")._replace(starts_sentence=True),
        *(cry if random.random() < 0.5 else []),
        *(word._replace(starts_sentence=False) for word in sentence[:-1]),
        mark("!", "?", "...", ",", "—"),
        said,
        *speaker,
        mark("."),
    ]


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


def recast_words(sentence: list[Word], random: Random) -> list[Word]:
    """Return the sentence, word for word, with a novel's people, words, tenses and accents."""
    tense = random.choice(_NARRATIVE_TENSES)
    person = random.choice(_PERSONS) if random.random() < 0.3 else None
    words = []
    for word in sentence:
        if (
            word.pos == "NOUN"
            and _PEOPLE_IN_NEWS.fullmatch(word.lemma or "")
            and "Gender" in (word.morph or "")
        ):
            word = recast_person(word, random)
        elif word.pos in ("NOUN", "ADJ") and accented_twin(plain := word.form.translate(PLAIN_VOWELS)):
            word = word if plain == word.form else word._replace(form=plain, lemma=None)
        elif "VerbForm=Fin" in (word.morph or ""):
            word = _recast_verb(word, tense, person, random)
        elif (bookish := _BOOKISH.get((word.form, word.pos or ""))) and random.random() < 0.4:
            word = word._replace(form=random.choice(bookish), lemma=None, morph=None)
        words.append(word)
    return words


def recast(sentence: list[Word], random: Random) -> list[Word]:
    """Return the sentence in a novel's words, and perhaps as dialogue."""
    words = recast_words(sentence, random)
    is_spoken = words[-1].form == "." and len(words) < 20 and random.random() < 0.4
    return _as_dialogue(words, random) if is_spoken else words
