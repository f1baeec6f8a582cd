"""Erasing a book, with all that derives from it."""

from collections.abc import Callable

from entrelinhas.errors import InputError
from entrelinhas.ingest.removed import remember
from entrelinhas.queries.rows import Rows
from entrelinhas.schema.database import scalar
from entrelinhas.schema.statements import Statements
from entrelinhas.workers.books import generations
from entrelinhas.workspace.books.subcorpora import find_book
from entrelinhas.workspace.session import Session

SQL = Statements(__file__)


def analyses_citing(session: Session, book_id: int) -> list[str]:
    return [each for (each,) in session.connection.execute(SQL["citing"], {"book_id": book_id})]


def remove_book(session: Session, name: str, analyses: bool, confirm: Callable[[str], None]) -> Rows:
    connection, book = session.connection, {"book_id": find_book(session, name)}
    title = scalar(connection, SQL["title"], **book)
    citing = analyses_citing(session, book["book_id"])
    if citing and not analyses:
        raise InputError(
            f"Saved analyses quote {title!r}, and a saved analysis is never altered: "
            f"{', '.join(citing)}. "
            "Export what you need of them, then pass --analyses to erase them with the book."
        )
    confirm(f"the book {title!r}" + f" and the analyses {', '.join(citing)}" * bool(citing))
    with connection.transaction():
        connection.execute(SQL["lock_book"], book)
        topic_ids = [topic_id for (topic_id,) in connection.execute(SQL["topics"], book)]
        connection.execute(SQL["erase_analyses"], {"names": citing})
        remember(connection, [sha256 for (sha256,) in connection.execute(SQL["erase_book"], book)])
        connection.execute(SQL["erase_results"], book | {"topic_ids": topic_ids})
        generations.advance_topics(connection, topic_ids)
    return Rows.one(removed="book", name=title, analyses=len(citing))
