"""Defining topics."""

import logging
from collections.abc import Iterable, Mapping

from entrelinhas.analysis.patterns.choices import ALL_SIZES, SIZES_WITH_FAMILIES
from entrelinhas.analysis.patterns.terms import BUILT_IN_TOPICS, Term, parse_group
from entrelinhas.errors import InputError, UsageError
from entrelinhas.ingest.cleaning import clean_line, clean_lines, fold
from entrelinhas.queries import topics
from entrelinhas.queries.rows import Rows, fetch
from entrelinhas.schema.database import scalar
from entrelinhas.schema.statements import Statements
from entrelinhas.translation import Message
from entrelinhas.workers.models.registry import lock_workspace
from entrelinhas.workspace.arguments import File, listed, resolve
from entrelinhas.workspace.session import Session

log = logging.getLogger(__name__)

SQL = Statements(__file__)
Groups = str | Iterable[str] | Mapping[str, str | Iterable[str]] | None
"""Lines such as "escravo=escravo,escrava", or words by group."""


def topic_add(
    session: Session,
    name: str,
    groups: Groups = None,
    file: File | None = None,
    lemmas: bool = False,
    pos: str | None = None,
) -> Rows:
    """Define a topic, or add words to one."""
    lines = _as_lines(groups)
    if file:
        from entrelinhas.ingest.finding import one_file

        lines += [line for line in clean_lines(one_file(file).read_text(1 << 20)) if line and line[0] != "#"]
    topic = define_topic(session, name, lines, lemmas, pos)
    session.note_backlog("tag", "match")
    return topics.groups(session.connection, topic)


def topic_remove(session: Session, name: str, groups: Groups = None) -> Rows:
    """Remove a whole topic, some of its groups (GROUP), or some of their words (GROUP=word,word)."""
    topic = find_topic(session, name)
    with session.connection.transaction():
        if lines := _as_lines(groups):
            session.connection.execute(SQL["revise"])
        for line in lines:
            group = find_group(session, topic, line.partition("=")[0])
            for term in parse_group(line) if "=" in line else [None]:
                parameters = {"topic": topic, "group": group, "text": term and term.text}
                if not session.connection.execute(SQL["remove_terms"], parameters).rowcount:
                    raise InputError(f"The group {group!r} has no word {parameters['text']!r}.")
        if not lines:
            session.connection.execute(SQL["remove_topic"], {"topic": topic})
            log.info("The topic %r is removed.", topic)
    return topics.groups(session.connection, topic)


def topic_list(session: Session, name: str | None = None) -> Rows:
    """List each topic's groups, with their words and counts."""
    session.note_backlog("tag", "match")
    return topics.groups(session.connection, name and find_topic(session, name))


def topic_prune(session: Session, name: str | None = None) -> Rows:
    """Delete the vectors, pairs and families that were computed for settings other than the default."""
    with session.connection.transaction():
        return fetch(session.connection, SQL["prune"], topic=find_topic(session, name))


def define_topic(
    session: Session, name: str, groups: Groups, lemmas: bool = False, pos: str | None = None
) -> str:
    name, lines = clean_line(name), _as_lines(groups)
    if not fold(name) or "=" in name or len(name) > 200:
        raise UsageError(
            Message("A topic needs a short name first, as in `entrelinhas topic add mar mar=mar,oceano`.")
        )
    existing = next((each for each in topics.topic_ids(session.connection) if fold(each) == fold(name)), None)
    if not lines and existing:
        return existing
    if not lines and fold(name) not in BUILT_IN_TOPICS:
        raise UsageError(
            Message(
                "The topic {name!r} is not defined. Give its words, as in `entrelinhas topic add {name} "
                "GROUP=word,word`, or use a built-in topic: {choices}.",
                name=name,
                choices=", ".join(BUILT_IN_TOPICS),
            )
        )
    lines = lines or _as_lines(BUILT_IN_TOPICS[fold(name)])
    terms = [term for line in lines for term in parse_group(line, lemmas, pos)]
    with session.connection.transaction():
        lock_workspace(session.connection)
        topic_id = scalar(session.connection, SQL["add_topic"], name=existing or name)
        if sum(_add_term(session, topic_id, term) for term in terms):
            session.connection.execute(SQL["revise"])
        add_default_jobs(session)
    return existing or name


def _add_term(session: Session, topic_id: int, term: Term) -> bool:
    """Returns whether it is new."""
    parameters = {"topic_id": topic_id, **term._asdict()}
    group = scalar(session.connection, SQL["group_of_term"], **parameters)
    if group not in (None, term.word_group):
        raise InputError(
            Message(
                "{term!r} is already in the group {group!r}, and a word counts in one group. Remove it with "
                "`entrelinhas topic remove TOPIC {group}={term}`.",
                term=term.text,
                group=group,
            )
        )
    return not group and bool(session.connection.execute(SQL["add_term"], parameters).rowcount)


def add_default_jobs(session: Session) -> None:
    """Gives every topic its default space, graphs and minings under each encoder in use."""
    session.connection.execute(SQL["add_spaces"])
    session.connection.execute(SQL["add_graphs"], {"sizes": list(ALL_SIZES)})
    session.connection.execute(SQL["add_minings"], {"sizes": list(SIZES_WITH_FAMILIES)})


def find_topic(session: Session, name: str | None) -> str:
    """The topic that the user means. It may be left out where there is one."""
    names = list(topics.topic_ids(session.connection))
    if not names:
        raise InputError(
            Message("There is no topic yet. Define one, as in `entrelinhas topic add escravidao`.")
        )
    if name is None and len(names) > 1:
        raise UsageError(
            Message("There are several topics. Name one of: {choices}.", choices=", ".join(names))
        )
    return resolve(name or names[0], names, "topic")


def find_group(session: Session, topic: str, name: str | None) -> str | None:
    return name and resolve(name.strip(), topics.group_names(session.connection, topic), "group")


def _as_lines(groups: Groups) -> list[str]:
    if isinstance(groups, Mapping):
        return [f"{name}={','.join(listed(words))}" for name, words in groups.items()]
    return listed(groups)
