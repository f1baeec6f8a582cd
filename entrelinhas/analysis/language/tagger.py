"""Reads a book into tagged sentences that know their place in it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress, islice, pairwise
from typing import NamedTuple

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from entrelinhas.analysis.hashes import hash_folders, hash_together
from entrelinhas.analysis.language.boundaries import clear_starts, settle_starts
from entrelinhas.analysis.language.clitics import split_clitics
from entrelinhas.analysis.language.outline import Passage, passages
from entrelinhas.analysis.language.pipeline import COMPONENT, SHIPPED
from entrelinhas.analysis.language.release import release_hash
from entrelinhas.analysis.language.spelling import modernise
from entrelinhas.analysis.language.tokens import forms_and_spaces, token_spans
from entrelinhas.errors import ModelError

LONGEST_SENTENCE = 1000
_GROUP_TOKENS = 30_000
_UNUSED_COMPONENTS = ("ner", "entity_ruler", "entity_linker", "textcat", "textcat_multilabel")


class Token(NamedTuple):
    start: int  # within the sentence's text
    form: str
    modern: str
    lemma: str
    pos: str
    morph: str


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


def _respelt(form: str) -> str:
    modern = modernise(form)
    if modern == form.lower():
        return form
    return modern.upper() if form.isupper() else modern.capitalize() if form[0].isupper() else modern


def _tidy_lemma(lemma: str, form: str, pos: str) -> str:
    """Bring another pipeline's lemma into line: `pt_core_news` gives "conservar se" for conservava-se."""
    words = lemma.split() or [form]
    if split_clitics(modernise(form))[1]:
        words = words[:1]
    return " ".join(map(_respelt if pos == "PROPN" else modernise, words))


class Tagger:
    def __init__(self, nlp: Language, name: str, fingerprint: str) -> None:
        self.name = name
        self.fingerprint = fingerprint
        self._nlp = nlp
        self._is_ours = COMPONENT in nlp.pipe_names

    @classmethod
    def load(cls, name: str | None = None) -> "Tagger":
        """Load the shipped pipeline, or any spaCy pipeline by its package name or folder."""
        try:
            nlp = spacy.load(SHIPPED if name is None else name, exclude=_UNUSED_COMPONENTS)
        # Loading runs the pipeline's own code and readers, which raise whatever they like.
        except Exception as error:
            if name is None:
                raise ModelError(
                    f"The shipped tagger is damaged ({error}). Reinstall entrelinhas."
                ) from error
            cause = str(error).strip().partition("\n")[0]
            raise ModelError(
                f"Cannot load the spaCy pipeline {name!r}. Install it (python -m spacy download NAME), "
                f"give its folder, or name none to use the shipped one. spaCy said: {cause}"
            ) from error
        folders = [] if name is None or nlp.path is None else [nlp.path]
        return cls(nlp, name or "entrelinhas", hash_together(release_hash(), hash_folders(*folders))[:16])

    def read(self, text: str) -> Iterator[Sentence]:
        """Yield the sentences of a book that has one paragraph on each line."""
        for group in _groups(_pieces(text)):
            # Another pipeline knows only modern spelling.
            words = (piece.forms if self._is_ours else list(map(_respelt, piece.forms)) for piece in group)
            docs = (
                Doc(self._nlp.vocab, forms, piece.spaces) for forms, piece in zip(words, group, strict=True)
            )
            for piece, doc in zip(group, self._nlp.pipe(docs, batch_size=len(group)), strict=True):
                yield from self._sentences(text, piece, doc)

    def _sentences(self, text: str, piece: _Piece, doc: Doc) -> Iterator[Sentence]:
        passage, offsets, forms, spaces = piece
        if len(doc) != len(forms):
            raise ModelError(f"The pipeline {self.name!r} merges or splits tokens. Choose one that does not.")
        strings = doc.vocab.strings
        labels = doc.to_array(["LEMMA", "POS", "MORPH"]).tolist()
        is_start = (doc.to_array("SENT_START") == 1).tolist()
        if not self._is_ours:
            is_start = settle_starts(forms, spaces, is_start)
        starts = [*compress(range(len(forms)), is_start)]
        for first, last in pairwise([0, len(forms)] if passage.is_heading else [*starts, len(forms)]):
            start, tokens = offsets[first], []
            for offset, form, row in zip(
                offsets[first:last], forms[first:last], labels[first:last], strict=True
            ):
                lemma, pos, morph = strings[row[0]], strings[row[1]], strings[row[2]].strip("_")
                lemma = lemma if self._is_ours else _tidy_lemma(lemma, form, pos)
                tokens.append(Token(offset - start, form, modernise(form), lemma, pos, morph))
            yield Sentence(
                start, text[start : offsets[last - 1] + len(forms[last - 1])], *passage[2:], tokens
            )
