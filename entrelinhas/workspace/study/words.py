"""A topic's words as a scholar types them in a form, and its name."""

import re
from collections.abc import Iterator

from entrelinhas.analysis.patterns.terms import BUILT_IN_TOPICS, CHARACTER
from entrelinhas.errors import InputError, UsageError
from entrelinhas.ingest.cleaning import clean_line, fold
from entrelinhas.queries.books import topics
from entrelinhas.queries.rows import Rows
from entrelinhas.schema.statements import Statements
from entrelinhas.translation import Message
from entrelinhas.workspace.books.senses import SUGGESTIONS
from entrelinhas.workspace.books.topics import define_topic, find_topic
from entrelinhas.workspace.session import Session
from entrelinhas.workspace.study.readiness import finish_topic

SQL = Statements(__file__)
LONGEST_NAME = 200
QUOTES = '"“”«»'
WORD_OR_QUOTED = re.compile(f"[{QUOTES}]([^{QUOTES}]+)[{QUOTES}]|([^\\s{QUOTES}]+)")
LINKS = frozenset(("de", "da", "do", "das", "dos", "em", "na", "no", "com", "sem", "à", "ao"))
"""Nobody lists one of these as a target, so the words around it are a phrase."""


def add_typed_words(session: Session, name: str, typed: str, group: str = "") -> str:
    """Returns the topic. A built-in one starts with its own words, and these are added to them."""
    lines = [_as_group(line, clean_line(group)) for line in typed.splitlines() if line.strip()]
    with session.connection.transaction():
        if fold(name) in BUILT_IN_TOPICS:
            define_topic(session, name, None)
        return define_topic(session, name, lines)


def topic_rename(session: Session, name: str, new_name: str) -> Rows:
    """Give a topic another name. Saved analyses keep the one that they were saved with."""
    topic, new_name = find_topic(session, name), clean_line(new_name)
    if not fold(new_name) or "=" in new_name or len(new_name) > LONGEST_NAME:
        raise UsageError(
            Message("A topic's name has up to {limit} characters, and no equals sign.", limit=LONGEST_NAME)
        )
    if fold(new_name) in {fold(each) for each in topics.topic_ids(session.connection) if each != topic}:
        raise InputError(Message("There is a topic called {name!r} already.", name=new_name))
    session.connection.execute(SQL["rename"], {"topic": topic, "name": new_name})
    return topics.groups(session.connection, new_name)


def queued_suggestions(session: Session, topic: str) -> Rows:
    """As `topic suggest`, with the encoding left to the stage `lemmas`."""
    finish_topic(session, topic)
    session.connection.execute(SQL["request_lemmas"], {"topic": topic})
    session.catch_up("lemmas")
    return topics.suggestions(session.connection, topic, None, SUGGESTIONS)


def _as_group(line: str, group: str) -> str:
    name, equals, words = line.partition("=")
    if not equals or CHARACTER in name:
        name, words = group, line
    return f"{name}=" * bool(name) + ",".join(_terms(words))


def _terms(words: str) -> Iterator[str]:
    """Commas separate terms. On a line with none, spaces do, except in quotes and in "senhor de engenho"."""
    is_quoted = any(mark in words for mark in QUOTES)
    if re.search("[,;]", words) or CHARACTER in words or (not is_quoted and LINKS & {*words.split()[1:-1]}):
        return (each.strip().strip(QUOTES) for each in re.split("[,;]", words))
    return (quoted or word for quoted, word in WORD_OR_QUOTED.findall(words.replace("lemma: ", "lemma:")))
