"""Cuts an essay into paragraphs of words and punctuation marks, the same however it was typed or wrapped."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import NamedTuple

from entrelinhas.analysis.essays.text.layout import drop_headings, find_paragraphs
from entrelinhas.analysis.essays.text.spans import INVISIBLE, Span

LETTERS = r"[^\W_](?:[^\W_]|[\u0300-\u036f\xad\u200b-\u200d])*"
LINE_BREAK = r"-[^\S\n]*\n\s*"
TOKEN = re.compile(
    rf"(?:https?://|www\.)\S*[\w/]|\d+(?:[.,:/]\d+)+|{LETTERS}(?:(?:[-'’@]|{LINE_BREAK}){LETTERS})*|\.{{2,}}|\S"
)
STOPS = frozenset(".!?")
NO_SPACE_BEFORE = frozenset([*",.;:!?)]%”…", "..."])
NO_SPACE_AFTER = frozenset("([“")
QUOTES = {'"': '"”', "“": '”"“', "”": "”", "«": "»", "‘": "’'", "'": "'’"}


class Token(NamedTuple):
    form: str
    start: int
    end: int


def find_tokens(text: str, within: Span, is_word: Callable[[str], bool]) -> list[Token]:
    tokens = []
    for match in TOKEN.finditer(text, *within):
        form = unicodedata.normalize("NFC", INVISIBLE.sub("", match[0]))
        if "\n" in form:
            # A hyphen at the end of a line may belong to the word, or only to the line.
            hyphenated = re.sub(LINE_BREAK, "-", form)
            joined = re.sub(LINE_BREAK, "", form)
            form = joined if is_word(joined) or not is_word(hyphenated) else hyphenated
        if form.isprintable() and form:
            tokens.append(Token(form, *match.span()))
    return tokens


def find_passages(text: str, is_word: Callable[[str], bool]) -> list[list[Token]]:
    """The tokens of each paragraph after the title, which the exam does not grade."""
    paragraphs = drop_headings(text, find_paragraphs(text), ())
    return [tokens for span in paragraphs if (tokens := find_tokens(text, span, is_word))]


def typeset(forms: Sequence[str]) -> tuple[str, list[Span]]:
    """The tokens with standard spacing, and the place of each. Odd spacing would betray a grader's note."""
    text, spans, is_open, glued = "", [], False, True
    for form in forms:
        is_open ^= form == '"'
        if not (glued or form in NO_SPACE_BEFORE or (form == '"' and not is_open)):
            text += " "
        spans.append(Span(len(text), len(text) + len(form)))
        text += form
        glued = form in NO_SPACE_AFTER or (form == '"' and is_open)
    return text, spans


def quoted(forms: Sequence[str]) -> list[bool]:
    """Which tokens lie between a pair of quotation marks."""
    inside, opened = [False] * len(forms), None
    for at, form in enumerate(forms):
        if opened is not None and form in QUOTES[forms[opened]]:
            inside[opened + 1 : at] = [True] * (at - opened - 1)
            opened = None
        elif opened is None and form in QUOTES:
            opened = at
    return inside


def starts_sentence(forms: Sequence[str], at: int) -> bool:
    while at and forms[at - 1] in QUOTES:
        at -= 1
    return at == 0 or forms[at - 1] in STOPS


def capitalised(word: str) -> str:
    return word[:1].upper() + word[1:]


def cased_like(model: str, word: str) -> str:
    return capitalised(word) if model[:1].isupper() else word
