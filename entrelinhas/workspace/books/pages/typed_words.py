"""A topic's words as a scholar types them in a form."""

import re
from collections.abc import Iterator

from entrelinhas.analysis.patterns.terms import BUILT_IN_TOPICS, CHARACTER
from entrelinhas.ingest.cleaning import clean_line, fold
from entrelinhas.workspace.books.topics.terms import define_topic
from entrelinhas.workspace.session import Session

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
