"""Reads occurrences with the words of their sentences."""

from collections.abc import Collection

from entrelinhas.analysis.patterns.families.places import Place, Word
from entrelinhas.schema.database import Connection
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)


def read_places(connection: Connection, occurrence_ids: Collection[int]) -> dict[int, Place]:
    rows = connection.execute(SQL["occurrences"], {"ids": list(occurrence_ids)}, binary=True).fetchall()
    used = list({lexeme_id for row in rows for lexeme_id in row.lexeme_ids})
    lexicon = {
        id_: Word(modern, lemma, pos, morph, form.istitle(), tense)
        for id_, form, modern, lemma, pos, morph, tense in connection.execute(SQL["lexemes"], {"ids": used})
    }
    return {
        row.occurrence_id: Place(
            [lexicon[id_] for id_ in row.lexeme_ids],
            row.position,
            row.position + row.length,
            row.sentence_id,
            row.book_id,
            row.heads or (),
            row.relations or (),
        )
        for row in rows
    }
