"""Stores the grammatical relations of a book's sentences, and how often each lemma fills each relation."""

from collections import Counter
from collections.abc import Sequence

from entrelinhas.analysis.language.syntax.relations import relations
from entrelinhas.analysis.language.tagger import Sentence
from entrelinhas.schema.bulk import copy_rows
from entrelinhas.schema.database import Connection
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)
COLUMNS = """
    sentence_id int4, book_id int4, positions int2[], names text[],
    filler_positions int2[], filler_lexemes int4[]
"""


def store_relations(
    connection: Connection,
    book_id: int,
    sentence_ids: Sequence[int],
    sentences: Sequence[Sentence],
    lexeme_ids: Sequence[Sequence[int]],
) -> None:
    rows = []
    uses: Counter[tuple[int, str]] = Counter()
    for sentence_id, sentence, lexemes in zip(sentence_ids, sentences, lexeme_ids, strict=True):
        if found := relations(sentence.tokens):
            columns = map(list, zip(*found, strict=True))
            rows.append((sentence_id, book_id, *columns, [lexemes[each.filler] for each in found]))
        uses.update((lexemes[filler], name) for _, name, filler in found)
    copy_rows(connection, "relation_set", COLUMNS, rows)
    counted = {"lexeme_ids": [id_ for id_, _ in uses], "relations": [name for _, name in uses]}
    connection.execute(SQL["count_fillers"], {"book_id": book_id, "uses": [*uses.values()], **counted})
