"""Counts each book's subwords, and the words that the encoder has to split (Dias's Table 6)."""

from entrelinhas.analysis.encoder.subwords import SubwordTokenizer
from entrelinhas.schema.statements import Statements
from entrelinhas.workers.context import Context
from entrelinhas.workers.models import encoders, registry

SQL = Statements(__file__)


def process(context: Context, book_ids: list[int]) -> None:
    connection = context.connection
    model = registry.active(connection, encoders.ROLE)
    checkpoint = encoders.checkpoint_of(context, model)
    tokenizer = context.loaded("tokenizer", checkpoint, lambda: SubwordTokenizer(checkpoint))
    for book_id in book_ids:
        forms = connection.execute(SQL["forms"], {"book_id": book_id}).fetchall()
        pieces = [len(each.ids) for each in tokenizer.split([row.form for row in forms])]
        counted = list(zip(forms, pieces, strict=True))
        totals = {
            "subwords": sum(row.uses * count for row, count in counted),
            "split_words": sum(row.uses for row, count in counted if row.is_word and count > 1),
        }
        connection.execute(SQL["finish"], {"book_id": book_id, "model_id": model.model_id, **totals})
