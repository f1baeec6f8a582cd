"""A topic's occurrences, and their uses and senses."""

from entrelinhas.analysis.narrative.uses import Use
from entrelinhas.analysis.patterns.terms import MOST_ASKED
from entrelinhas.errors import InputError, UsageError
from entrelinhas.queries.books import topics
from entrelinhas.queries.rows import Rows
from entrelinhas.schema.database import scalar
from entrelinhas.schema.statements import Statements
from entrelinhas.translation import Message
from entrelinhas.workers.stages import READING
from entrelinhas.workspace.arguments import resolve, row_limit
from entrelinhas.workspace.books.subcorpora import Conditions, choose
from entrelinhas.workspace.books.topics.names import find_group, find_sense, find_topic
from entrelinhas.workspace.books.topics.rulings import USES
from entrelinhas.workspace.session import Session

SQL = Statements(__file__)


def occurrences(
    session: Session,
    topic: str | None = None,
    *,
    group: str | None = None,
    sense: str | None = None,
    use: Use | None = None,
    where: Conditions = None,
    limit: int | None = None,
) -> Rows:
    """Show a topic's occurrences in context; a `sense`'s, such as "senhor:2", most typical first."""
    topic = find_topic(session, topic)
    group, number = find_sense(session, topic, sense) if sense else (find_group(session, topic, group), None)
    session.note_backlog("tag", "match")
    chosen = {
        "topic": topic,
        "group": group,
        "sense": number,
        "use": use and resolve(use, USES, "use"),
        **choose(session, where)._asdict(),
    }
    return topics.occurrences(session.connection, **chosen, limit=row_limit(limit))


def topic_senses(session: Session, topic: str | None = None, group: str | None = None) -> Rows:
    """Show the senses into which each group's occurrences fall."""
    topic = find_topic(session, topic)
    session.note_backlog("senses")
    return topics.senses(session.connection, topic, find_group(session, topic, group))


def topic_split(session: Session, group: str, into: int, topic: str | None = None) -> Rows:
    """Cut a group's commonest use into so many senses, however alike; with 0, only into distinct ones."""
    topic = find_topic(session, topic)
    asked = {"topic": topic, "group": find_group(session, topic, group), "into": into}
    if not 0 <= into <= MOST_ASKED:
        raise UsageError(f"--into must be from 1 to {MOST_ASKED}, or 0 to keep only distinct senses.")
    if scalar(session.connection, SQL["has_excluded_sense"], **asked):
        raise InputError(
            Message(
                "A sense of {group!r} is left out, so its senses are fixed. Include it first.", group=group
            )
        )
    with session.connection.transaction():
        session.connection.execute(SQL["forget_count"], asked)
        session.connection.execute(SQL["ask_count"], asked)
    session.catch_up(*READING, "senses")
    return topic_senses(session, topic, group)


def topic_uses(session: Session, topic: str | None = None, group: str | None = None) -> Rows:
    """Show how each group's words are used, and which uses are left out."""
    topic = find_topic(session, topic)
    session.note_backlog(*READING, "senses")
    return topics.uses(session.connection, topic, find_group(session, topic, group))
