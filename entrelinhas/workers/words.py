"""Stores the vector of every word of the sentences that someone is reading closely."""

from entrelinhas.schema.bulk import copy_rows, pack
from entrelinhas.workers import encoders
from entrelinhas.workers.context import Context
from entrelinhas.workers.sentences import embed_sentences

prepare = encoders.settle


def process(context: Context, sentence_ids: list[int]) -> None:
    model = prepare(context)
    rows = [
        (sentence_id, model.model_id, position, pack(vector))
        for sentence_id, sentence in embed_sentences(context, model, sentence_ids)["default"].items()
        for position, vector in enumerate(sentence.vectors)
    ]
    copy_rows(
        context.connection,
        "word_vector",
        "sentence_id int4, model_id int4, position int4, embedding bytea",
        rows,
    )
