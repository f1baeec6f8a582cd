"""Tells how a word is used: for a person, as a form of address, in a name, for a colour, or otherwise."""

from typing import Literal, NamedTuple

from entrelinhas.analysis.narrative.lexicon import (
    ARTICLES,
    COLOURS,
    HOLY,
    OF,
    PEOPLE,
    PEOPLES,
    POLITE,
    TITLES,
)
from entrelinhas.analysis.narrative.marks import STOPS, is_mark
from entrelinhas.analysis.narrative.modifiers import described_by, has_determiner, is_adjective
from entrelinhas.analysis.narrative.reporting import voice_of
from entrelinhas.analysis.narrative.text import Text, Word

Use = Literal["person", "address", "name", "colour", "other"]
MINE = frozenset({"meu", "minha", "meus", "minhas"})
CALLING = MINE | {"ó", "oh", "sim", "não", "seu", "sua"}
AGES = frozenset({"moço", "moça", "velho", "velha"})
"""These describe a master, where other nouns follow a title: "senhor moço", "senhor doutor"."""
KNOWN = PEOPLE | COLOURS


class Told(NamedTuple):
    use: Use
    is_sure: bool = True
    """Where it is not, the word's vector may settle it."""


def tell_use(text: Text, span: range, target: str, is_speech: bool) -> Told:
    """`target` is the word that was sought, in modern spelling, which may be a part of a compound."""
    word = text[span.start]
    kind = _plain(target) if _plain(target) in KNOWN else word.lemma
    if target in TITLES and target == word.modern and _is_title(text, span):
        return Told("address")
    if _is_name(text, span, is_polite=is_speech and target in POLITE):
        return Told("name")
    if target != word.modern:
        return _in_compound(word, kind)
    if is_speech and kind in PEOPLE and _is_vocative(text, span):
        return Told("address")
    if target in POLITE:
        return _polite(text, span, is_speech)
    if kind in PEOPLE:
        return _person_or_quality(text, span.start, kind)
    if kind in COLOURS:
        return Told("colour")
    # Here a capital opens a sentence, or the word is all in capitals, so only the tag shows a name.
    return Told("name" if word.is_capitalised and word.pos == "PROPN" else "other", not word.is_capitalised)


def is_person(word: Word) -> bool:
    return (
        word.lemma in PEOPLE or _plain(word.modern) in PEOPLE or word.modern in ("eu", "tu", "você", "quem")
    )


def _plain(word: str) -> str:
    """The masculine singular of a regular word, without its diminutive."""
    word = word.removesuffix("es" if word.endswith("res") else "s")
    masculine = word[:-1].removesuffix("inh") + "o"
    return masculine if word.endswith(("o", "a")) and masculine in KNOWN else word


def _is_title(text: Text, span: range) -> bool:
    after = text[span.stop]
    if after.is_capitalised and not text[span.start].form.isupper():
        return after.modern not in HOLY
    return after.modern in TITLES or (
        after.pos == "NOUN" and after.modern in PEOPLE and after.modern not in AGES
    )


def _is_name(text: Text, span: range, is_polite: bool) -> bool:
    """By its capital, unless that opens a sentence or a speaker gives it to "o Senhor" for courtesy."""
    word, before, after = text[span.start], text[span.start - 1], text[span.stop]
    if not word.is_capitalised or word.form.isupper():
        return False
    if after.modern in HOLY or word.form.partition("-")[2][:1].isupper():
        return True
    if not before.is_word or text.sentence(span.start).start == span.start:
        return word.pos == "PROPN" and after.is_capitalised
    return (
        not is_polite or before.modern in ("nosso", "nossa", "do", "ao", "no", "pelo") or after.modern in OF
    )


def _in_compound(word: Word, kind: str) -> Told:
    """A "senhora-moça" is a person; a "criado-mudo" and "verde-negro" are not."""
    parts = [_plain(part) for part in word.modern.split("-")]
    if kind in COLOURS and not all(part in PEOPLE for part in parts):
        return Told("colour")
    return Told("person" if kind in PEOPLE and not {"mudo", "bem", "mal"} & set(parts) else "other")


def _is_vocative(text: Text, span: range) -> bool:
    first, stop = span.start - (text[span.start - 1].pos == "ADJ"), span.stop
    while text[first - 1].modern in CALLING:
        first -= 1
    stop += text[stop].pos == "ADJ" or text[stop].modern in AGES | MINE
    if text[first - 1].is_word or text[stop].is_word:
        return False
    if text[span.start].modern in POLITE:
        return True
    # A word between commas may as well describe: "era moça, branca, bonita".
    is_listed = text[span.start].pos == "ADJ" or text.deps[span.start] in ("conj", "amod")
    is_listed = is_listed and not (text[stop].form == "!" and text[first - 2].pos == "VERB")
    return not is_listed and text[first - 1].form != ":" and is_mark(text[stop], STOPS + ",")


def _polite(text: Text, span: range, is_speech: bool) -> Told:
    """In speech, "o senhor" is "you". "Meu senhor" is that too, unless a slave speaks of the master."""
    word, before, after, owned = (text[at] for at in (span.start, span.start - 1, span.stop, span.stop + 1))
    if after.modern in OF and not has_determiner(text, span.start):
        # "Senhor de si" and "ser senhor da situação" own nobody.
        is_idiom = owned.pos != "PROPN" and not is_person(owned) and before.pos in ("AUX", "VERB")
        return Told("other" if is_idiom or owned.modern in ("si", "mim", "ti") else "person")
    if before.modern in ("sim", "não"):
        return Told("address")
    is_set_off = not after.is_word and (before.modern in MINE | {"mas"} or not before.is_word)
    if not is_speech:
        is_spoken = voice_of(text, text.sentence(span.start)) > 2
        return Told("address" if is_set_off and (is_spoken or before.modern in MINE) else "person")
    if before.modern in ARTICLES and after.modern not in OF:
        return Told("address", not word.modern.endswith("s") and after.pos != "ADJ")
    if before.modern in MINE:
        return Told("address", False)
    is_governed = before.pos in ("DET", "ADJ", "ADP", "AUX", "CCONJ", "NUM")
    is_bare = not is_governed and (after.pos in ("VERB", "ADV", "PUNCT") or is_set_off)
    return Told("address" if (is_bare and before.pos != "VERB") or is_set_off else "person")


def _person_or_quality(text: Text, at: int, kind: str) -> Told:
    word, before, after = text[at], text[at - 1], text[at + 1]
    is_colour, is_determined = kind in COLOURS, has_determiner(text, at)
    if kind.endswith("ado") and not is_determined and _is_participle(text, at):
        return Told("other")
    if is_colour and word.modern == kind and _is_shade(text, at):
        return Told("colour")
    described = described_by(text, at)
    if described is None:
        is_quality = (
            is_colour and is_adjective(text, at) and not has_determiner(text, at - (before.pos == "ADJ"))
        )
        return Told("colour" if is_quality and before.modern not in ("sou", "és") else "person")
    noun = text[described]
    if is_person(noun) or noun.lemma in PEOPLES:
        # "Ficou branca" and "branca como a neve" speak of a person's paleness.
        is_pale = is_colour and (after.modern == "como" or before.lemma in ("ficar", "tornar", "estar"))
        return Told("colour" if is_pale else "person")
    if is_colour:
        return Told(
            "person" if noun.pos == "PROPN" and described == at - 1 else "colour", noun.pos != "PROPN"
        )
    return Told("other" if word.pos == "ADJ" and noun.pos == "NOUN" and described == at - 1 else "person")


def _is_participle(text: Text, at: int) -> bool:
    """A "criado" is a servant, or was brought up."""
    word, before, after = text[at], text[at - 1], text[at + 1]
    has_circumstance = after.pos in ("ADP", "ADV", "SCONJ") and after.modern not in OF
    is_verbal = word.pos in ("VERB", "ADJ") and (has_circumstance or before.pos == "AUX")
    return is_verbal or before.modern in ("bem", "mal") or (word.pos == "VERB" and after.modern not in OF)


def _is_shade(text: Text, at: int) -> bool:
    """The colour as a noun: "vestida de branco", "em branco", "o branco dos olhos"."""
    before, earlier = text[at - 1], text[at - 2]
    if before.modern == "dum" or (earlier.modern, before.modern) == ("de", "um"):
        return text[at + 1].pos == "ADJ" and earlier.pos != "NOUN" and text[at - 3].pos != "NOUN"
    if before.modern == "de":
        return earlier.pos != "NOUN" or earlier.lemma in ("vestido", "traje") or text[at].modern == "branco"
    return before.modern in ("em", "no") or (
        text[at + 1].modern in OF and text[at + 2].lemma in ("olho", "céu", "noite")
    )
