"""Embeds the lemmas that a topic's suggestions are chosen from, once a scholar has asked for them."""

from entrelinhas.schema.statements import Statements
from entrelinhas.workers.books.lemmas import embed_lemmas
from entrelinhas.workers.context import Context
from entrelinhas.workers.models import encoders

SQL = Statements(__file__)

prepare = encoders.settle


def process(context: Context, request_ids: list[int]) -> None:
    for request in context.connection.execute(SQL["requests"], {"ids": request_ids}).fetchall():
        embed_lemmas(context, request.topic)
        context.connection.execute(SQL["finish"], request._asdict())
