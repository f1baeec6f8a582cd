"""Teachers' comments on an essay, and those that they keep to use again."""

from typing import NamedTuple

from entrelinhas.queries.rows import Rows, fetch
from entrelinhas.schema.database import Connection
from entrelinhas.schema.records import records
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)


class Comment(NamedTuple):
    comment_id: int
    start_offset: int | None
    """None for a comment on the whole essay."""
    end_offset: int | None
    passage: str | None
    text: str
    author: str | None


def of_essay(connection: Connection, essay_id: int) -> list[Comment]:
    """Those on the whole come first, and the others in the order of the text."""
    return records(connection, Comment, SQL["of_essay"], essay_id=essay_id)


def saved(connection: Connection, author: str | None) -> Rows:
    """The author's own and everybody's. With no author, all of them."""
    return fetch(connection, SQL["saved"], author=author)
