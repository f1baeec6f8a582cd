"""Counts the words and recurring phrases of all the books, and the shapes of their sentences."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from entrelinhas.analysis.patterns.phrases import Numbers, Phrases, count_phrases
from entrelinhas.schema.bulk import copy_rows
from entrelinhas.schema.database import Connection
from entrelinhas.schema.statements import Statements
from entrelinhas.workers.context import Context

SQL = Statements(__file__)
TOKEN = np.dtype([("place", ">i8"), ("lexeme", ">i4")])
# Every sparsevec has pgvector's greatest width, so that book ids can be its indices.
WIDTH = 1_000_000_000


def process(context: Context, _: list[int]) -> None:
    connection = context.connection
    connection.execute(SQL["forget"])
    book_ids = [book_id for (book_id,) in connection.execute(SQL["begin"])]
    if not book_ids:
        return
    ((longest, fewest),) = connection.execute(SQL["limits"])
    known = connection.execute(SQL["lexemes"]).fetchall()
    ids = np.array([row.lexeme_id for row in known], dtype=np.int32)
    books = (_read(connection, book_id, ids) for book_id in book_ids)
    lexemes, cells, runs_on = map(np.concatenate, zip(*books, strict=True))
    for attribute in ("word", "lemma"):
        numbers: dict[str, int] = {}
        term_of = np.zeros(ids.max(initial=0) + 1, dtype=np.int32)
        term_of[ids] = [numbers.setdefault(getattr(row, attribute), len(numbers)) for row in known]
        for phrases in count_phrases(term_of[lexemes], cells, runs_on, longest, fewest):
            rows = _rows(attribute, phrases, list(numbers))
            copy_rows(connection, "phrase", "attribute text, size int4, text text, uses bytea", rows)


def _read(
    connection: Connection, book_id: int, word_ids: Numbers
) -> tuple[Numbers, Numbers, NDArray[np.bool_]]:
    """Each word's lexeme and cell, in order, and whether a phrase may go on from it to the next."""
    ((packed, firsts, cells),) = connection.execute(SQL["tokens"], {"book_id": book_id}, binary=True)
    tokens = np.frombuffer(packed or b"", dtype=TOKEN)
    words = tokens[np.isin(tokens["lexeme"], word_ids, kind="table")]
    words = words[np.argsort(words["place"])]
    places = words["place"].astype(np.int64)
    own = np.array(cells, dtype=np.int32)[np.searchsorted(firsts, places, side="right") - 1]
    runs_on = (np.diff(places, append=0) == 1) & (np.diff(own, append=0) == 0)
    return words["lexeme"].astype(np.int32), own, runs_on


def _rows(attribute: str, phrases: Phrases, texts: Sequence[str]) -> Iterator[tuple[str, int, str, bytes]]:
    """A binary sparsevec is its width, its length, a zero, its indices from 0 and its values."""
    indices, values = (phrases.cells - 1).astype(">i4").tobytes(), phrases.counts.astype(">f4").tobytes()
    for terms, (start, stop) in zip(phrases.terms.tolist(), pairwise(phrases.bounds.tolist()), strict=True):
        header = WIDTH.to_bytes(4) + (stop - start).to_bytes(4) + bytes(4)
        uses = header + indices[4 * start : 4 * stop] + values[4 * start : 4 * stop]
        yield attribute, phrases.size, " ".join(texts[term] for term in terms), uses
