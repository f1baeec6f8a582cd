"""Gives a book's sentences the chapters that a scholar has corrected."""

from entrelinhas.schema.database import Connection
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)


def apply_corrected_chapters(connection: Connection, book_id: int) -> None:
    connection.execute(SQL["apply"], {"book_id": book_id})
