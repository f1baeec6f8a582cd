"""Tells how a word is used: for a person, as a form of address, in a name, for a colour, or otherwise."""

from typing import Literal, NamedTuple

from entrelinhas.analysis.narrative.lexicon import COLOURS, HOLY, PEOPLE, PEOPLES, POLITE, TITLES
from entrelinhas.analysis.narrative.reporting import STOPS, is_mark, voice_of
from entrelinhas.analysis.narrative.text import Text, Word

Use = Literal["person", "address", "name", "colour", "other"]
ARTICLES = frozenset({"o", "a", "os", "as", "do", "da", "dos", "das", "ao", "à", "aos", "às", "pelo", "pela", "no", "na"})
OF = frozenset({"de", "do", "da", "dos", "das", "dele", "dela", "deste", "desta", "desse", "dessa", "daquele", "daquela"})
CALLING = frozenset({"meu", "minha", "meus", "minhas", "ó", "oh", "sim", "não", "seu", "sua"})
DEGREES = frozenset({"mais", "muito", "tão", "menos", "quase", "bem", "todo", "toda", "meio"})
PERSONAL = frozenset({"eu", "tu", "ele", "ela", "nós", "vós", "você", "quem"})


class Told(NamedTuple):
    use: Use
    is_sure: bool = True
    """Where it is not, the word's vector may settle it."""


def tell_use(text: Text, span: range, target: str, is_speech: bool) -> Told:
    """`target` is the word that was sought, in modern spelling, which may be a part of a compound."""
    at = span.start
    if told := _as_name_or_title(text, span, target, is_speech):
        return told
    kind = _plain(target) if _plain(target) in PEOPLE | COLOURS else text[at].lemma
    if target != text[at].modern and len(span) == 1:
        return _in_compound(text[at], kind)
    if is_speech and kind in PEOPLE and _is_vocative(text, span):
        return Told("address", target in POLITE)
    if target in POLITE:
        return _polite(text, span, is_speech)
    if kind in PEOPLE or kind in COLOURS:
        return _person_or_quality(text, at, kind)
    return Told("other", text[at].pos != "NOUN")


def is_person(word: Word) -> bool:
    return word.lemma in PEOPLE or _plain(word.modern) in PEOPLE or word.modern in PERSONAL


def _plain(word: str) -> str:
    """The masculine singular of a regular word, without its diminutive."""
    word = word.removesuffix("es") if word.endswith("res") else word.removesuffix("s")
    stem = word[:-1].removesuffix("inh") if word[-1:] in "oa" else None
    return f"{stem}o" if stem and f"{stem}o" in PEOPLE | COLOURS else word


def _as_name_or_title(text: Text, span: range, target: str, is_speech: bool) -> Told | None:
    word, before, after = text[span.start], text[span.start - 1], text[span.stop]
    if word.form.isupper():
        return None
    if target in TITLES and target == word.modern:
        is_titled = after.is_capitalised and after.modern not in HOLY and not after.form.isupper() or after.modern == "d."
        if is_titled or (after.pos in ("NOUN", "PROPN") and after.modern in TITLES | PEOPLE - {"moço", "moça", "velho", "velha"}):
            return Told("address")
    if not word.is_capitalised:
        return None
    if before.is_word and text.sentence(span.start).start < span.start:
        is_exalted = before.modern in ("nosso", "nossa") or not is_speech or before.modern in ("do", "ao", "no", "pelo")
        return Told("name", is_exalted) if is_exalted or target not in POLITE else None
    is_joined = all(part[:1].isupper() for part in word.form.split("-")[1:2] or [after.form]) and after.pos != "PRON"
    return Told("name") if is_joined and ("-" in word.form or word.pos == "PROPN") else None


def _in_compound(word: Word, kind: str) -> Told:
    """"Senhora-moça" is a person, "criado-mudo" and "verde-negro" are not."""
    parts = [_plain(part) for part in word.modern.split("-") if part != "ex"]
    if all(part in PEOPLE for part in parts):
        return Told("person")
    return Told("colour" if kind in COLOURS else "other")


def _is_vocative(text: Text, span: range) -> bool:
    first, stop = span.start, span.stop
    while text[first - 1].modern in CALLING or (text[first - 1].pos == "ADJ" and first == span.start):
        first -= 1
    stop += text[stop].pos == "ADJ" or text[stop].modern in ("moço", "moça", "meu", "minha")
    if text[first - 1].is_word or text[stop].is_word:
        return False
    if text[span.start].modern in POLITE:
        return True
    # A word between commas may as well describe: "era moça, branca, bonita".
    return text[span.start].pos != "ADJ" and text[stop].form in ("!", "?", ",") and text.deps[span.start] not in ("conj", "amod")


def _polite(text: Text, span: range, is_speech: bool) -> Told:
    before, after = text[span.start - 1], text[span.stop]
    if after.modern in OF and before.pos != "DET" and before.modern not in ARTICLES:
        owned = text[span.stop + 1]
        # "Senhor de si" and "senhor da situação" own nobody.
        is_idiom = owned.modern in ("si", "mim", "ti") or (owned.pos != "PROPN" and not is_person(owned) and before.pos in ("AUX", "VERB"))
        return Told("other" if is_idiom else "person", owned.modern == "si")
    if before.modern in ("sim", "não") or (before.form == "," and text[span.start - 2].modern in ("sim", "não")):
        return Told("address")
    if not is_speech:
        is_spoken = voice_of(text, text.sentence(span.start)) > 2
        if before.modern in ("meu", "minha", "meus", "minhas") or not (before.is_word or after.is_word):
            return Told("address" if is_spoken else "person", False)
        return Told("person", not is_spoken)
    if before.modern in ARTICLES and after.modern not in OF:
        return Told("address", "Number=Plur" not in text[span.start].morph and after.pos != "ADJ")
    if before.modern in ("meu", "minha"):
        return Told("address", False)
    is_bare = not before.is_word or is_mark(after, STOPS + ",") and before.pos not in ("DET", "ADJ", "ADP", "AUX", "CCONJ", "NUM")
    return Told("address" if is_bare else "person", before.pos == "DET")


def _person_or_quality(text: Text, at: int, kind: str) -> Told:
    word, before, after = text[at], text[at - 1], text[at + 1]
    quality: Use = "colour" if kind in COLOURS else "other"
    has_determiner = before.pos in ("DET", "NUM") or before.modern in ARTICLES
    if kind not in PEOPLE:
        return Told(quality)
    if kind.endswith("ado") and not has_determiner and _is_participle(text, at):
        return Told("other", word.pos == "VERB")
    if kind in COLOURS and word.modern == kind and before.modern in ("de", "em") and text[at - 2].modern not in PEOPLE:
        return Told("colour", before.modern == "em" or text[at - 2].lemma in ("vestir", "vestido", "pintar"))
    described = _described(text, at, has_determiner)
    if described is None:
        if word.pos != "ADJ" or has_determiner or kind not in COLOURS:
            is_shade = kind in COLOURS and has_determiner and word.modern == kind and after.modern in OF
            return Told("colour" if is_shade else "person", has_determiner and not is_shade or kind not in COLOURS)
        return Told(quality, False)
    noun = text[described]
    if is_person(noun) or noun.modern in PEOPLES:
        return Told("person", abs(described - at) == 1)
    if noun.pos in ("PROPN", "PRON"):
        return Told("person" if kind not in COLOURS else quality, False)
    return Told(quality, kind in COLOURS and abs(described - at) == 1) if kind in COLOURS or word.pos == "ADJ" and abs(described - at) == 1 else Told("person", False)


def _is_participle(text: Text, at: int) -> bool:
    """"Criado" is a servant, or one who was brought up."""
    before, after = text[at - 1], text[at + 1]
    has_agent = after.pos in ("ADP", "ADV", "SCONJ") and after.modern not in OF and before.pos not in ("ADP", "ADJ")
    return text[at].pos == "VERB" or before.lemma in ("ter", "haver") and text[at].modern[-1] == "o" or before.modern in ("bem", "mal") or (has_agent and text[at].pos == "ADJ")


def _described(text: Text, at: int, has_determiner: bool) -> int | None:
    """The noun that it describes, if it serves as an adjective. Word order is trusted before the parser."""
    word = text[at]
    if text[at + 1].pos == "NOUN" and _agrees(word, text[at + 1]) and (word.pos == "ADJ" or not is_person(text[at + 1])):
        if text[at - 1].pos != "NOUN" and (word.pos == "ADJ" or text.deps[at] == "amod"):
            return at + 1
    if has_determiner:
        return None
    back = at - 1
    while text[back].modern in DEGREES or (text[back].pos == "ADJ" and back > at - 4 and text[back - 1].pos != "DET"):
        back -= 1
    if text[back].pos in ("NOUN", "PROPN") and (word.pos == "ADJ" or _agrees(word, text[back])):
        return back
    if word.pos != "ADJ":
        return None
    head = at
    while text.deps[head] == "conj" and (above := text.head(head)) is not None and text[above].pos in ("ADJ", "VERB"):
        head = above
    if text.deps[head] in ("amod", "acl"):
        return text.head(head)
    nouns = (each for each in range(at - 1, max(at - 8, text.sentence(at).start - 1), -1) if text[each].pos == "NOUN")
    return next(iter(text.dependents(head, "nsubj")), None) or next((each for each in nouns if _agrees(word, text[each])), None)


def _agrees(adjective: Word, noun: Word) -> bool:
    is_feminine = adjective.modern.removesuffix("s").endswith("a")
    return adjective.modern.endswith("s") == noun.modern.endswith("s") and noun.feature("Gender") != ("Masc" if is_feminine else "Fem")
