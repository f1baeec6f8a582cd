"""The sizes of the books, and how the measures are spread over the pairs."""

from dataclasses import replace

from entrelinhas.queries.rows import Rows, fetch
from entrelinhas.schema.database import Connection
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)


def books(connection: Connection, book_ids: list[int] | None) -> Rows:
    rows = fetch(connection, SQL["books"], book_ids=book_ids)
    return replace(rows, brief=["title", "sentences", "words", "subwords", "split_share"])


def sentences(connection: Connection, book_ids: list[int] | None) -> Rows:
    return fetch(connection, SQL["sentences"], book_ids=book_ids)


def pairs(connection: Connection, graph_id: int) -> Rows:
    rows = fetch(connection, SQL["pairs"], graph_id=graph_id)
    return replace(rows, brief=["measure", "mean", "deviation", "minimum", "q1", "median", "q3", "maximum"])


def groups(connection: Connection, graph_id: int, threshold: float | None, same_pos: bool) -> Rows:
    return fetch(connection, SQL["groups"], graph_id=graph_id, threshold=threshold, same_pos=same_pos)
