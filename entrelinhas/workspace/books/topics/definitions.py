"""The commands that define, list, rename and remove topics."""

import logging

from entrelinhas.analysis.patterns.terms import parse_group
from entrelinhas.errors import InputError, UsageError
from entrelinhas.ingest.cleaning import clean_line, clean_lines, fold
from entrelinhas.queries.books import topics
from entrelinhas.queries.rows import Rows, fetch
from entrelinhas.schema.database import scalar
from entrelinhas.schema.statements import Statements
from entrelinhas.translation import Message
from entrelinhas.workspace.arguments import File
from entrelinhas.workspace.books.names import LONGEST_NAME
from entrelinhas.workspace.books.topics.names import find_group, find_topic, is_topic_name
from entrelinhas.workspace.books.topics.terms import (
    Groups,
    as_lines,
    define_topic,
    match_again,
    note_absent_words,
)
from entrelinhas.workspace.session import Session

log = logging.getLogger(__name__)

SQL = Statements(__file__)


def topic_add(
    session: Session,
    name: str,
    groups: Groups = None,
    file: File | None = None,
    lemmas: bool = False,
    pos: str | None = None,
    all_uses: bool = False,
) -> Rows:
    """Define a topic, or add words to one. A built-in one counts only persons, unless `all_uses`."""
    lines = as_lines(groups)
    if file:
        from entrelinhas.ingest.finding import one_file

        lines += [line for line in clean_lines(one_file(file).read_text(1 << 20)) if line and line[0] != "#"]
    topic = define_topic(session, name, lines, lemmas, pos, all_uses)
    return topic_list(session, topic)


def topic_remove(session: Session, name: str, groups: Groups = None) -> Rows:
    """Remove a whole topic, some of its groups (GROUP), or some of their words (GROUP=word,word)."""
    topic = find_topic(session, name)
    with session.connection.transaction():
        if lines := as_lines(groups):
            match_again(session)
        for line in lines:
            group = find_group(session, topic, line.partition("=")[0])
            for term in parse_group(line) if "=" in line else [None]:
                parameters = {
                    "topic": topic,
                    "group": group,
                    "text": term and term.text,
                    "kind": term and term.kind,
                }
                if not scalar(session.connection, SQL["remove_terms"], **parameters):
                    raise InputError(f"The group {group!r} has no word {parameters['text']!r}.")
            session.connection.execute(SQL["forget_uses"], {"topic": topic})
        if not lines:
            session.connection.execute(SQL["remove_topic"], {"topic": topic})
            log.info("The topic %r is removed.", topic)
    return topics.groups(session.connection, topic)


def topic_list(session: Session, name: str | None = None) -> Rows:
    """List each topic's groups, with their words and counts."""
    session.note_backlog("tag", "match")
    name = name and find_topic(session, name)
    for topic in [name] if name else topics.topic_ids(session.connection):
        note_absent_words(session, topic)
    return topics.groups(session.connection, name)


def topic_prune(session: Session, name: str | None = None) -> Rows:
    """Delete the vectors, pairs and families that were computed for settings other than the default."""
    with session.connection.transaction():
        return fetch(session.connection, SQL["prune"], topic=find_topic(session, name))


def topic_rename(session: Session, name: str, new_name: str) -> Rows:
    """Give a topic another name. Saved analyses keep the one that they were saved with."""
    topic, new_name = find_topic(session, name), clean_line(new_name)
    if not is_topic_name(new_name):
        raise UsageError(
            Message("A topic's name has up to {limit} characters, and no equals sign.", limit=LONGEST_NAME)
        )
    if fold(new_name) in {fold(each) for each in topics.topic_ids(session.connection) if each != topic}:
        raise InputError(Message("There is a topic called {name!r} already.", name=new_name))
    session.connection.execute(SQL["rename"], {"topic": topic, "name": new_name})
    return topics.groups(session.connection, new_name)
