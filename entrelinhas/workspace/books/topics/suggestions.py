"""More words for a topic."""

from entrelinhas.queries.books import topics
from entrelinhas.queries.rows import Rows
from entrelinhas.schema.statements import Statements
from entrelinhas.workspace.arguments import row_limit
from entrelinhas.workspace.books.jobs import ready_space
from entrelinhas.workspace.books.method import Method
from entrelinhas.workspace.books.readiness import finish_topic
from entrelinhas.workspace.books.topics.names import find_group, find_topic
from entrelinhas.workspace.session import Session

SQL = Statements(__file__)

SUGGESTIONS = 30


def topic_suggest(
    session: Session, topic: str | None = None, group: str | None = None, limit: int | None = None
) -> Rows:
    """Propose words that the corpus uses as it uses the targets."""
    topic = find_topic(session, topic)
    group = find_group(session, topic, group)
    ready_space(session, topic, Method())
    finish_topic(session, topic)
    session.connection.execute(SQL["request_lemmas"], {"topic": topic})
    session.catch_up("lemmas")
    return topics.suggestions(
        session.connection, topic, group, SUGGESTIONS if limit is None else row_limit(limit)
    )
