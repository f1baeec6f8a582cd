"""Embeds each relevant sentence once, and stores the items around its occurrences."""

from entrelinhas.analysis.patterns.windows import items_around
from entrelinhas.schema.bulk import copy_rows, pack
from entrelinhas.schema.statements import Statements
from entrelinhas.workers import encoders, generations, models
from entrelinhas.workers.context import Context
from entrelinhas.workers.sentences import embed_sentences

SQL = Statements(__file__)
ITEM_COLUMNS = "space_id int4, occurrence_id int4, size int4, text text, frame text, embedding bytea"

prepare = encoders.settle


def process(context: Context, sentence_ids: list[int]) -> None:
    connection = context.connection
    missing = connection.execute(SQL["missing"], {"ids": sentence_ids}).fetchall()
    for model_id in {row.model_id for row in missing}:
        rows = [row for row in missing if row.model_id == model_id]
        model = models.by_id(connection, model_id)
        embedded = embed_sentences(
            context, model, {row.sentence_id for row in rows}, {row.layer for row in rows}
        )
        items = (
            (row.space_id, row.occurrence_id, item.size, item.text, item.frame, pack(item.vector))
            for row in rows
            for item in items_around(
                embedded[row.layer][row.sentence_id], row.position, row.length, row.pooling
            )
        )
        copy_rows(connection, "item", ITEM_COLUMNS, items)
    generations.advance_spaces(connection, [row.space_id for row in missing])
