"""A topic's occurrences and senses, and the scholar's rulings on them."""

from collections.abc import Iterable
from typing import get_args

from entrelinhas.analysis.narrative.uses import Use
from entrelinhas.analysis.patterns.terms import MOST_ASKED
from entrelinhas.errors import InputError, UsageError
from entrelinhas.queries.books import topics
from entrelinhas.queries.rows import Rows
from entrelinhas.schema.database import scalar
from entrelinhas.schema.statements import Statements
from entrelinhas.translation import Message
from entrelinhas.workers.books import generations
from entrelinhas.workers.stages import READING
from entrelinhas.workspace.arguments import listed, resolve, row_limit
from entrelinhas.workspace.books.jobs import ready_space, refuse_while_corrected
from entrelinhas.workspace.books.method import Method
from entrelinhas.workspace.books.subcorpora import Conditions, choose
from entrelinhas.workspace.books.topics import find_group, find_topic, rule_uses
from entrelinhas.workspace.session import Session

SQL = Statements(__file__)
SUGGESTIONS = 30
USES = get_args(Use)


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
    group, number = _sense(session, topic, sense) if sense else (find_group(session, topic, group), None)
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


def topic_exclude(
    session: Session,
    topic: str | None = None,
    senses: str | Iterable[str] | None = None,
    occurrences: int | Iterable[int] | None = None,
    uses: str | Iterable[str] | None = None,
) -> Rows:
    """Leave out of every count senses ("senhor:2"), occurrences, or uses ("colour", "senhor:address")."""
    return _rule(session, find_topic(session, topic), listed(senses), listed(occurrences), listed(uses), True)


def topic_include(
    session: Session,
    topic: str | None = None,
    senses: str | Iterable[str] | None = None,
    occurrences: int | Iterable[int] | None = None,
    uses: str | Iterable[str] | None = None,
) -> Rows:
    """Count senses, occurrences or uses again. An occurrence counts even if its sense or use is left out."""
    return _rule(
        session, find_topic(session, topic), listed(senses), listed(occurrences), listed(uses), False
    )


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
    session: Session,
    topic: str,
    senses: list[str],
    occurrence_ids: list[int],
    uses: list[str],
    is_excluded: bool,
) -> Rows:
    if not senses and not occurrence_ids and not uses:
        raise UsageError(
            "Name a use, a sense or an occurrence: --use colour, --sense senhor:2, --occurrence 17."
        )
    connection = session.connection
    ruling = {"topic_id": topics.topic_ids(connection)[topic], "is_excluded": is_excluded}
    with connection.transaction():
        # First, so that a worker is not renumbering the senses meanwhile.
        generations.advance_topics(connection, [ruling["topic_id"]])
        for name, _, use in (written.rpartition(":") for written in uses):
            rule_uses(
                session,
                topic,
                find_group(session, topic, name or None),
                [resolve(use, USES, "use")],
                is_excluded,
            )
        for group, number in (_sense(session, topic, sense) for sense in senses):
            chosen = {**ruling, "group": group, "number": number}
            connection.execute(SQL["rule_sense"], chosen)
            if not is_excluded:
                connection.execute(SQL["include_use_of_sense"], chosen)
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
