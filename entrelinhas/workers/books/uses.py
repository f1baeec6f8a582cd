"""Tells the use of the occurrences that lack one, from their words and their voice."""

from bisect import bisect_right
from itertools import groupby

from entrelinhas.analysis.language.spelling import modernise
from entrelinhas.analysis.narrative.text import Text
from entrelinhas.analysis.narrative.uses import Told, tell_use
from entrelinhas.schema.database import Connection
from entrelinhas.schema.statements import Statements
from entrelinhas.workers.books.texts import read_text

SQL = Statements(__file__)


def tell_uses(connection: Connection, book_ids: list[int]) -> list[int]:
    """Returns the topics in which a use changed."""
    untold = connection.execute(SQL["untold"], {"book_ids": book_ids}).fetchall()
    told: list[Told] = []
    for book_id, own in groupby(untold, lambda row: row.book_id):
        rows = list(own)
        text = read_text(connection, book_id, [row.sentence_id for row in rows]).text
        for row in rows:
            at = bisect_right(text.starts, row.start_offset) - 1
            span, target = range(at, at + row.length), _target(text, at, row.start_offset, row.forms)
            told.append(Told("person") if row.is_character else tell_use(text, span, target, row.is_speech))
    changes = {
        "ids": [row.occurrence_id for row in untold],
        "uses": [each.use for each in told],
        "are_sure": [each.is_sure for each in told],
    }
    return [topic_id for (topic_id,) in connection.execute(SQL["store"], changes)] if untold else []


def _target(text: Text, at: int, offset: int, forms: list[str]) -> str:
    """The word itself or, in a compound, the first part from that offset on that the group has."""
    word = text[at]
    parts = map(modernise, word.form[offset - text.starts[at] :].split("-"))
    return next((part for part in parts if part in forms), word.modern) if "-" in word.form else word.modern
