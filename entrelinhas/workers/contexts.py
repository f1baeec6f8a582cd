"""Reads occurrences with the words of their sentences."""

from collections.abc import Collection

from entrelinhas.analysis.patterns.templates import Context, Word
from entrelinhas.schema.database import Connection
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)


def read_contexts(connection: Connection, occurrence_ids: Collection[int]) -> dict[int, Context]:
    rows = connection.execute(SQL["occurrences"], {"ids": list(occurrence_ids)}, binary=True).fetchall()
    used = list({lexeme_id for row in rows for lexeme_id in row.lexeme_ids})
    lexicon = {id_: Word(*fields) for id_, *fields in connection.execute(SQL["lexemes"], {"ids": used})}
    contexts = {}
    for occurrence_id, start, length, lexeme_ids in rows:
        words = [lexicon[id_] for id_ in lexeme_ids]
        target = words[start]._replace(text=" ".join(word.text for word in words[start : start + length]))
        contexts[occurrence_id] = Context(words[:start], target, words[start + length :])
    return contexts
