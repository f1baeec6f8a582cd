"""Reads occurrences with the words of their sentences."""

from collections.abc import Collection

from entrelinhas.analysis.patterns.templates import Surroundings, Word
from entrelinhas.schema.database import Connection
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)


def read_surroundings(connection: Connection, occurrence_ids: Collection[int]) -> dict[int, Surroundings]:
    rows = connection.execute(SQL["occurrences"], {"ids": list(occurrence_ids)}, binary=True).fetchall()
    used = list({lexeme_id for row in rows for lexeme_id in row.lexeme_ids})
    lexicon = {
        id_: Word(modern, lemma, pos, morph, form.istitle())
        for id_, form, modern, lemma, pos, morph in connection.execute(SQL["lexemes"], {"ids": used})
    }
    return {
        occurrence_id: Surroundings.around([lexicon[id_] for id_ in lexeme_ids], start, length)
        for occurrence_id, start, length, lexeme_ids in rows
    }
