"""Stores the grammatical relations of a book's sentences, and how often each lemma fills each relation."""

from collections import Counter

from entrelinhas.schema.bulk import copy_rows
from entrelinhas.schema.database import Connection
from entrelinhas.schema.statements import Statements
from entrelinhas.workers.books.tagged import Lexeme, TaggedSentence

SQL = Statements(__file__)
COLUMNS = """
    sentence_id int4, book_id int4, positions int2[], names text[],
    filler_positions int2[], filler_lexemes int4[]
"""


def store_relations(
    connection: Connection, book_id: int, sentences: dict[int, TaggedSentence], lexeme_ids: dict[Lexeme, int]
) -> None:
    uses: Counter[tuple[int, str]] = Counter()

    def row(sentence_id: int, sentence: TaggedSentence) -> tuple[object, ...]:
        positions, names, fillers = map(list, zip(*sentence.relations, strict=True))
        filler_ids = [lexeme_ids[sentence.lexemes[at]] for at in fillers]
        uses.update(zip(filler_ids, names, strict=True))
        return sentence_id, book_id, positions, names, fillers, filler_ids

    rows = (row(id_, sentence) for id_, sentence in sentences.items() if sentence.relations)
    copy_rows(connection, "relation_set", COLUMNS, rows)
    counted = {"lexeme_ids": [id_ for id_, _ in uses], "relations": [name for _, name in uses]}
    connection.execute(SQL["count_fillers"], {"book_id": book_id, "uses": [*uses.values()], **counted})
