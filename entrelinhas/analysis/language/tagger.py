"""Reads a book into tagged sentences that know their place in it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress, islice, pairwise
from pathlib import Path
from typing import Any, NamedTuple

from entrelinhas.analysis.hashes import hash_folders, hash_together
from entrelinhas.analysis.language.boundaries import clear_starts
from entrelinhas.analysis.language.neural.annotator import Annotate, Annotator, Text
from entrelinhas.analysis.language.outline import Passage, passages
from entrelinhas.analysis.language.release import COMPONENT, SHIPPED, release_hash
from entrelinhas.analysis.language.spelling import modernise
from entrelinhas.analysis.language.tokens import Token, forms_and_spaces, token_spans
from entrelinhas.errors import ModelError

__all__ = ["LONGEST_SENTENCE", "Sentence", "Tagger", "Token"]

LONGEST_SENTENCE = 1000
_GROUP_TOKENS = 20_000


@dataclass(frozen=True)
class Sentence:
    start: int  # within the book's text
    text: str
    paragraph: int
    part: str | None
    chapter: str | None
    division: int  # goes up at each part or chapter, however they are numbered
    is_heading: bool
    tokens: list[Token]


class _Piece(NamedTuple):
    """As much of a passage as the pipeline reads at once. No sentence crosses its ends."""

    passage: Passage
    offsets: list[int]
    forms: list[str]
    spaces: list[bool]


def _best_cut(forms: list[str], spaces: list[bool]) -> int:
    """Cut at the last sure sentence start, else after the last pause, else at the limit."""
    starts = clear_starts(forms, spaces)
    places = range(LONGEST_SENTENCE, 0, -1)
    pauses = (at for at in places[: LONGEST_SENTENCE // 2] if forms[at - 1][0] in ".!?…;:,")
    return next((at for at in places if starts[at]), None) or next(pauses, LONGEST_SENTENCE)


def _pieces(text: str) -> Iterator[_Piece]:
    for passage in passages(text):
        remaining = token_spans(text, passage.start, passage.end)
        spans: list[tuple[int, int]] = []
        while spans := [*spans, *islice(remaining, LONGEST_SENTENCE + 1 - len(spans))]:
            forms, spaces = forms_and_spaces(text, spans)
            cut = _best_cut(forms, spaces) if len(spans) > LONGEST_SENTENCE else len(spans)
            yield _Piece(passage, [start for start, _ in spans[:cut]], forms[:cut], spaces[:cut])
            spans = spans[cut:]


def _groups(pieces: Iterator[_Piece]) -> Iterator[list[_Piece]]:
    group, size = [], 0
    for piece in pieces:
        group.append(piece)
        size += len(piece.forms)
        if size >= _GROUP_TOKENS:
            yield group
            group, size = [], 0
    if group:
        yield group


class Tagger:
    def __init__(self, annotate: Annotate, name: str, *folders: Path) -> None:
        """`folders` are those of a pipeline other than the shipped one."""
        self._annotate, self.name = annotate, name
        self.fingerprint = hash_together(release_hash(), hash_folders(*folders))[:16]

    @classmethod
    def load(cls, name: str | None = None) -> "Tagger":
        """Load the shipped pipeline, or any spaCy pipeline by its package name or folder."""
        if name is not None:
            from entrelinhas.analysis.language.other_pipelines import load_pipeline

            annotate, folders = load_pipeline(name)
            return cls(annotate, name, *folders)
        # Its networks run without spaCy, which saves each worker a second and 50 MB.
        try:
            return cls(Annotator.load(SHIPPED / COMPONENT).annotate, "entrelinhas")
        except Exception as error:
            raise ModelError(f"The shipped tagger is damaged ({error}). Reinstall entrelinhas.") from error

    def read(self, text: str) -> Iterator[Sentence]:
        """Yield the sentences of a book that has one paragraph on each line."""
        for group in _groups(_pieces(text)):
            texts = [Text(piece.forms, piece.spaces, piece.passage.is_heading) for piece in group]
            labels, first = self._annotate(texts), 0
            for piece in group:
                here = slice(first, first := first + len(piece.forms))
                yield from _sentences(text, piece, *(column[here] for column in labels))


def _sentences(text: str, piece: _Piece, *columns: list[Any]) -> Iterator[Sentence]:
    passage, offsets, forms, _ = piece
    *labels, is_start = columns
    for first, last in pairwise([*compress(range(len(forms)), is_start), len(forms)]):
        start, words = offsets[first], forms[first:last]
        places = [offset - start for offset in offsets[first:last]]
        rows = zip(places, words, map(modernise, words), *(each[first:last] for each in labels), strict=True)
        end = offsets[last - 1] + len(words[-1])
        yield Sentence(start, text[start:end], *passage[2:], list(map(Token._make, rows)))
