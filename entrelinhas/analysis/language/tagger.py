"""Reads a book into tagged sentences that know their place in it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from entrelinhas.analysis.language.spelling import modernise
from entrelinhas.analysis.language.tokens import token_spans


class Token(NamedTuple):
    start: int
    form: str
    modern: str
    lemma: str
    pos: str
    morph: str


@dataclass(frozen=True)
class Sentence:
    start: int
    text: str
    paragraph: int
    part: str | None
    chapter: str | None
    division: int
    is_heading: bool
    tokens: list[Token]


class Tagger:
    name = "rules"
    fingerprint = "rules"

    @classmethod
    def load(cls, name: str | None = None) -> "Tagger":
        return cls()

    def read(self, text: str) -> Iterator[Sentence]:
        chapter, division = None, 0
        for paragraph, line in enumerate(re.finditer(r"\S.*", text)):
            is_heading = bool(re.fullmatch(r"CAP[ÍI]TULO .{1,80}|[IVXL]+", line[0]))
            if is_heading:
                chapter, division = line[0], division + 1
            spans = list(token_spans(text, *line.span()))
            first = 0
            for index, (start, end) in enumerate(spans):
                if text[start:end] in ".!?" or index == len(spans) - 1 or index - first > 900:
                    offset = spans[first][0]
                    words = [
                        (a - offset, text[a:b], modernise(text[a:b])) for a, b in spans[first : index + 1]
                    ]
                    tokens = [Token(at, form, modern, modern, "", "") for at, form, modern in words]
                    yield Sentence(
                        offset, text[offset:end], paragraph, None, chapter, division, is_heading, tokens
                    )
                    first = index + 1
