"""The notation for a topic's target words: GROUP=word,lemma:word,a phrase,word/POS,character:NAME."""

import unicodedata
from typing import NamedTuple

from entrelinhas.analysis.language.inflection import inflections
from entrelinhas.analysis.language.spelling import modernise
from entrelinhas.analysis.language.tokens import typed_tokens
from entrelinhas.errors import UsageError
from entrelinhas.translation import Message

PARTS_OF_SPEECH = (
    "ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON", "PROPN",
    "SCONJ", "VERB", "X",
)  # fmt: skip
LONGEST_TERM = 200
MOST_ASKED = 12
"""The most senses that a scholar may ask of a group."""
CHARACTER = "character:"


def _forms(stem: str, diminutive: bool = True) -> list[str]:
    endings = ("o", "a", "os", "as", "inho", "inha", "inhos", "inhas")
    return [stem + ending for ending in endings[: 8 if diminutive else 4]]


# The seven groups of Dias (2022), section 4.2.
BUILT_IN_TOPICS = {
    "escravidao": {
        "branco": _forms("branc", diminutive=False),
        "criado": _forms("criad"),
        "crioulo": _forms("crioul"),
        "escravo": _forms("escrav"),
        "mulato": _forms("mulat"),
        "negro": _forms("negr"),
        "senhor": ["senhor", "senhora", "senhores", "senhoras"],
    }
}


class Term(NamedTuple):
    word_group: str
    kind: str
    text: str
    pos: str
    forms: list[str]
    """What its first token may be, in modern spelling."""
    following: list[str]


def parse_group(line: str, lemmas: bool = False, pos: str | None = None) -> list[Term]:
    """`GROUP=term,term`; without a name, each term is a group of its own."""
    name, equals, listed = (line := unicodedata.normalize("NFC", line)).partition("=")
    if not equals or CHARACTER in name:
        name, listed = "", line
    terms = [
        _parse_term(name.strip(), each.strip(), lemmas, pos) for each in listed.split(",") if each.strip()
    ]
    if not terms:
        raise UsageError(
            Message("{line!r} names no words. Write a group as escravo=escravo,escrava.", line=line)
        )
    return terms


def part_of_speech(written: str | None) -> str | None:
    if written and written.strip().upper() not in PARTS_OF_SPEECH:
        raise UsageError(
            Message(
                "{written!r} is not a part of speech. Use one of {choices}.",
                written=written,
                choices=", ".join(PARTS_OF_SPEECH),
            )
        )
    return written.strip().upper() if written else None


def _parse_term(group: str, written: str, lemmas: bool, default_pos: str | None) -> Term:
    if written.startswith(CHARACTER):
        who = written.removeprefix(CHARACTER).strip()
        return Term(group or who.lower().replace("=", ":"), "character", who, "", [], [])
    text, _, own_pos = written.partition("/")
    pos = part_of_speech(own_pos or default_pos) or ""
    bare = text.removeprefix("lemma:").strip()
    words = [modernise(token) for token in typed_tokens(bare)]
    if not any(map(str.isalnum, bare)) or "=" in bare or len(bare) > LONGEST_TERM or "*" in bare:
        raise UsageError(
            Message(
                "{written!r} is not a word or phrase. For a word's inflections write lemma:escravo.",
                written=written[:40],
            )
        )
    is_lemma = lemmas or text.startswith("lemma:")
    forms = sorted(inflections(words[0])) if is_lemma else words[:1]
    kind = "phrase" if len(words) > 1 else "lemma" if is_lemma else "word"
    return Term(group or bare.lower(), kind, " ".join(words), pos, forms, words[1:])
