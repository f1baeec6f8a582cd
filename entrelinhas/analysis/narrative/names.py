"""Finds the proper names in a book, with what the words around them say of their bearers."""

import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

from entrelinhas.analysis.language.spelling import modernise
from entrelinhas.analysis.narrative.lexicon import HOLY, NO_NAMES, RANKS, TITLES
from entrelinhas.analysis.narrative.text import Text, Word

PARTICLES = frozenset({"de", "da", "do", "das", "dos"})
LONGEST_NAME = 7


class Name(NamedTuple):
    span: range
    key: str
    title: int | None
    """The token of its first title, as in "Sr. Dr. Geraldo"."""

    @property
    def with_title(self) -> range:
        return range(self.span.start if self.title is None else self.title, self.span.stop)


@lru_cache(maxsize=100_000)
def name_key(name: str) -> str:
    """The same for Úrsula and URSULA, for Luiza and Luísa, and for Pai-Raiol and Pai Raiol."""
    words = (modernise(word) for word in name.replace("-", " ").split())
    plain = unicodedata.normalize("NFKD", " ".join(words)).casefold().replace("z", "s").replace("y", "i")
    return "".join(letter for letter in plain if letter.isalnum() or letter == " ")


def find_names(text: Text, given: Collection[str] = ()) -> list[Name]:
    """In the order of the text. The `given` keys are names wherever they have a capital."""
    capitals = [at for paragraph in text.paragraphs for at in paragraph if text.words[at].form[0].isupper()]
    initial = {at for at in capitals if not text[at - 1].is_word or text.sentence(at).start == at}
    usual = _usual_names(text, capitals, initial) | {key.split()[0] for key in given}
    places = {
        at
        for at in capitals
        if (key := name_key(text[at].form)) in given
        or (_may_name(text[at]) and (at not in initial or key in usual))
    }
    return list(_runs(text, places))


def _may_name(word: Word) -> bool:
    is_open = word.pos in ("PROPN", "NOUN", "ADJ", "X", "VERB", "INTJ")
    is_numeral = not word.form.strip("IVXLC")
    return (
        is_open
        and len(word.form.rstrip(".")) > 1
        and word.modern not in TITLES
        and word.modern not in NO_NAMES
        and not is_numeral
    )


def _usual_names(text: Text, capitals: list[int], initial: set[int]) -> set[str]:
    """The words that are names even at the start of a sentence, where every word has a capital."""
    lower = Counter[str]()
    for word, count in Counter(text.words).items():
        if word.form[0].islower():
            lower[name_key(word.form)] += count
    named = Counter(
        name_key(text[at].form)
        for at in capitals
        if text[at].pos == "PROPN" or (at not in initial and _may_name(text[at]))
    )
    inner = {name_key(text[at].form) for at in capitals if at not in initial}
    return {key for key, count in named.items() if count > lower[key] and (key in inner or not lower[key])}


def _runs(text: Text, places: set[int]) -> Iterator[Name]:
    stop, alone = 0, _named_alone(text, places)
    for start in sorted(places):
        if start < stop:
            continue
        sentence, stop = text.sentence(start), start + 1
        while (following := stop + (text[stop].modern in PARTICLES)) in places and following < sentence.stop:
            # In "afastou Cândida de Frederico", each is mostly named alone.
            if following > stop and all(name_key(text[at].form) in alone for at in (start, following)):
                break
            stop = following + 1
        if text[start - 1].modern in PARTICLES and text[start - 2].modern in RANKS:
            start -= 2
        first = start
        while first > sentence.start and _is_title(text, first - 1):
            first -= 1
        is_holy = text[start].modern in HOLY or (text[start - 1].modern in HOLY and first == start)
        if stop - start <= LONGEST_NAME and not is_holy and text[first - 1].modern not in ("nossa", "nosso"):
            span = range(start, stop)
            yield Name(span, name_key(text.spelt(span)), first if first < start else None)


def _named_alone(text: Text, places: set[int]) -> set[str]:
    """The words that are whole names over twenty times as often as they are tied to another by a particle."""
    alone, tied = Counter[str](), Counter[str]()
    for at in places:
        is_tied = any(text[at + step].modern in PARTICLES and at + 2 * step in places for step in (-1, 1))
        (tied if is_tied else alone)[name_key(text[at].form)] += 1
    return {key for key, count in alone.items() if count > 20 * tied[key]}


def _is_title(text: Text, at: int) -> bool:
    """The word "seu" is one only where it addresses, or has a capital."""
    word = text[at]
    return word.modern in TITLES and (word.modern != "seu" or word.is_capitalised or not text[at - 1].is_word)
