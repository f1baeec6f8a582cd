"""Stores a vector for every sentence, under an HNSW index, so that any passage can be searched for."""

from psycopg import sql

from entrelinhas.schema.bulk import copy_rows, pack
from entrelinhas.schema.database import scalar
from entrelinhas.schema.statements import Statements
from entrelinhas.workers import encoders, models
from entrelinhas.workers.context import Context
from entrelinhas.workers.sentences import embed_sentences

SQL = Statements(__file__)


def prepare(context: Context) -> None:
    model = encoders.settle(context)
    name = f"passage_vector_hnsw_{model.model_id}"
    if not scalar(context.connection, "SELECT to_regclass(%(name)s)", name=name):
        context.connection.execute(
            sql.SQL(SQL["index"]).format(
                name=sql.Identifier(name), width=model.settings["width"], model_id=model.model_id
            )
        )


def process(context: Context, sentence_ids: list[int]) -> None:
    model = models.active(context.connection, encoders.ROLE)
    rows = [
        (sentence_id, model.model_id, pack(sentence.vectors.mean(0)))
        for sentence_id, sentence in embed_sentences(context, model, sentence_ids)["default"].items()
    ]
    copy_rows(context.connection, "passage_vector", "sentence_id int4, model_id int4, embedding bytea", rows)
