"""Builds the HNSW index of an encoder's passages once they are stored, which is quicker than row by row."""

from psycopg import sql

from entrelinhas.schema.statements import Statements
from entrelinhas.workers.context import Context
from entrelinhas.workers.models import registry

SQL = Statements(__file__)


def process(context: Context, model_ids: list[int]) -> None:
    for model_id in model_ids:
        name = sql.Identifier(f"passage_vector_hnsw_{model_id}")
        width = registry.by_id(context.connection, model_id).settings["width"]
        context.connection.execute(sql.SQL(SQL["build"]).format(name=name, width=width, model_id=model_id))
