"""A scholar's rulings on which uses, senses and occurrences count."""

from collections.abc import Iterable
from typing import get_args

from entrelinhas.analysis.narrative.uses import Use
from entrelinhas.errors import InputError, UsageError
from entrelinhas.queries.books import topics
from entrelinhas.queries.rows import Rows
from entrelinhas.schema.statements import Statements
from entrelinhas.workers.books import generations
from entrelinhas.workspace.arguments import listed, resolve
from entrelinhas.workspace.books.jobs import refuse_while_corrected
from entrelinhas.workspace.books.topics.names import find_group, find_sense, find_topic
from entrelinhas.workspace.session import Session

SQL = Statements(__file__)
USES = get_args(Use)


def rule_uses(
    session: Session, topic: str, group: str | None, uses: Iterable[str], is_excluded: bool
) -> None:
    """For one group, or for all those that the topic has now."""
    ruling = {"topic": topic, "group": group, "uses": list(uses)}
    with session.connection.transaction():
        changed = session.connection.execute(SQL["exclude_uses" if is_excluded else "include_uses"], ruling)
        generations.advance_topics(session.connection, list({topic_id for (topic_id,) in changed}))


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
        for group, number in (find_sense(session, topic, sense) for sense in senses):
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
