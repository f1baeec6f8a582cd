"""A topic's occurrences and senses, and the scholar's rulings on them."""

from collections.abc import Iterable

from entrelinhas.errors import InputError, UsageError
from entrelinhas.queries import topics
from entrelinhas.queries.rows import Rows
from entrelinhas.schema.database import scalar
from entrelinhas.schema.statements import Statements
from entrelinhas.workers.books import generations
from entrelinhas.workspace.arguments import listed, row_limit
from entrelinhas.workspace.books.jobs import ready_space, refuse_while_corrected
from entrelinhas.workspace.books.method import Method
from entrelinhas.workspace.books.subcorpora import Conditions, choose
from entrelinhas.workspace.books.topics import find_group, find_topic
from entrelinhas.workspace.session import Session

SQL = Statements(__file__)
SUGGESTIONS = 30


def occurrences(
    session: Session,
    topic: str | None = None,
    *,
    group: str | None = None,
    sense: str | None = None,
    where: Conditions = None,
    limit: int | None = None,
) -> Rows:
    """Show a topic's occurrences in context; a `sense`'s, such as "senhor:2", most typical first."""
    topic = find_topic(session, topic)
    group, number = _sense(session, topic, sense) if sense else (find_group(session, topic, group), None)
    session.note_backlog("tag", "match")
    chosen = {"topic": topic, "group": group, "sense": number, **choose(session, where)._asdict()}
    return topics.occurrences(session.connection, **chosen, limit=row_limit(limit))


def topic_senses(session: Session, topic: str | None = None, group: str | None = None) -> Rows:
    """Show the senses into which each group's occurrences fall."""
    topic = find_topic(session, topic)
    session.note_backlog("senses")
    return topics.senses(session.connection, topic, find_group(session, topic, group))


def topic_exclude(
    session: Session,
    topic: str | None = None,
    senses: str | Iterable[str] | None = None,
    occurrences: int | Iterable[int] | None = None,
) -> Rows:
    """Leave senses, such as "senhor:2", or single occurrences out of every count."""
    return _rule(session, find_topic(session, topic), listed(senses), listed(occurrences), True)


def topic_include(
    session: Session,
    topic: str | None = None,
    senses: str | Iterable[str] | None = None,
    occurrences: int | Iterable[int] | None = None,
) -> Rows:
    """Count senses or occurrences again. An occurrence counts even if its sense is left out."""
    return _rule(session, find_topic(session, topic), listed(senses), listed(occurrences), False)


def topic_suggest(
    session: Session, topic: str | None = None, group: str | None = None, limit: int | None = None
) -> Rows:
    """Propose words that the corpus uses as it uses the targets."""
    from entrelinhas.workers.books.lemmas import embed_lemmas

    topic = find_topic(session, topic)
    group = find_group(session, topic, group)
    ready_space(session, topic, Method())
    embed_lemmas(session.context, topic)
    return topics.suggestions(
        session.connection, topic, group, SUGGESTIONS if limit is None else row_limit(limit)
    )


def _rule(
    session: Session, topic: str, senses: list[str], occurrence_ids: list[int], is_excluded: bool
) -> Rows:
    if not senses and not occurrence_ids:
        raise UsageError("Name a sense, as in --sense senhor:2, or an occurrence, as in --occurrence 17.")
    connection = session.connection
    ruling = {"topic_id": topics.topic_ids(connection)[topic], "is_excluded": is_excluded}
    with connection.transaction():
        # First, so that a worker is not renumbering the senses meanwhile.
        generations.advance_topics(connection, [ruling["topic_id"]])
        for group, number in (_sense(session, topic, sense) for sense in senses):
            connection.execute(SQL["rule_sense"], {**ruling, "group": group, "number": number})
        if occurrence_ids:
            refuse_while_corrected(session, topic)
        for occurrence_id in map(int, occurrence_ids):
            if not connection.execute(SQL["rule_occurrence"], {**ruling, "id": occurrence_id}).rowcount:
                raise InputError(
                    f"{topic} has no occurrence {occurrence_id}. `entrelinhas occurrences` lists them."
                )
    return topics.groups(connection, topic)


def _sense(session: Session, topic: str, written: str) -> tuple[str | None, int]:
    name, _, number = written.rpartition(":")
    if not name or not number.isdecimal():
        raise UsageError(f"{written!r} is not a sense. Write its group and number, as in senhor:2.")
    group = find_group(session, topic, name)
    if not scalar(session.connection, SQL["has_sense"], topic=topic, group=group, number=int(number)):
        raise InputError(f"There is no sense {written}. `entrelinhas topic senses` lists them.")
    return group, int(number)
