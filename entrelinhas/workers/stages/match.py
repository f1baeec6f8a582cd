"""Finds every topic's targets in tagged books, and their uses. Those still right keep their vectors."""

from entrelinhas.schema.database import scalar
from entrelinhas.schema.statements import Statements
from entrelinhas.workers.books import generations
from entrelinhas.workers.books.uses import tell_uses
from entrelinhas.workers.context import Context

SQL = Statements(__file__)


def process(context: Context, book_ids: list[int]) -> None:
    connection = context.connection
    # Read first: if a topic is edited meanwhile, these books are matched again.
    revision = scalar(connection, SQL["revision"])
    changed = [topic_id for (topic_id,) in connection.execute(SQL["reconcile"], {"book_ids": book_ids})]
    changed += tell_uses(connection, book_ids)
    connection.execute(SQL["finish"], {"book_ids": book_ids, "revision": revision})
    generations.advance_topics(connection, changed)
