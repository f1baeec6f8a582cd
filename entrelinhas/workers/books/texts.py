"""Reads a stored book, or some of its sentences, as one run of tokens."""

from itertools import chain
from typing import NamedTuple

from entrelinhas.analysis.narrative.text import Text, Word
from entrelinhas.schema.database import Connection
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)


class StoredSentence(NamedTuple):
    sentence_id: int
    span: range
    division: int
    part: str | None
    chapter: str | None


class StoredText(NamedTuple):
    text: Text
    sentences: list[StoredSentence]

    def locate(self, at: int) -> tuple[int, int]:
        """A token's sentence_id and position."""
        sentence = self.sentences[self.text.sentence_number(at)]
        return sentence.sentence_id, at - sentence.span.start


def read_text(connection: Connection, book_id: int, sentence_ids: list[int] | None = None) -> StoredText:
    rows = connection.execute(
        SQL["sentences"], {"book_id": book_id, "ids": sentence_ids}, binary=True
    ).fetchall()
    used = list(set(chain.from_iterable(row.lexeme_ids for row in rows)))
    lexemes = connection.execute(SQL["lexemes"], {"ids": used}).fetchall()
    lexicon = {row[0]: Word._make(row[1:]) for row in lexemes}
    text, sentences = Text(), []
    for row in rows:
        words = [lexicon[id_] for id_ in row.lexeme_ids]
        span = text.add(words, row.offsets, row.heads, row.deps, None if row.is_heading else row.paragraph)
        sentences.append(StoredSentence(row.sentence_id, span, row.division, row.part, row.chapter))
    return StoredText(text, sentences)
