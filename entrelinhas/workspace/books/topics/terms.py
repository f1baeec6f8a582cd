"""Adds words, phrases and characters to a topic, which it makes if need be."""

import logging
from collections.abc import Iterable, Mapping
from typing import NamedTuple, get_args

from entrelinhas.analysis.narrative.uses import Use
from entrelinhas.analysis.patterns.terms import BUILT_IN_TOPICS, CHARACTER, Term, parse_group
from entrelinhas.errors import InputError, UsageError
from entrelinhas.ingest.cleaning import clean_line, fold
from entrelinhas.queries.books import scopes, topics
from entrelinhas.schema.database import scalar
from entrelinhas.schema.statements import Statements
from entrelinhas.translation import Message
from entrelinhas.workers.models.registry import lock_workspace
from entrelinhas.workspace.arguments import listed
from entrelinhas.workspace.books.jobs import add_default_jobs
from entrelinhas.workspace.books.people.characters import find_character, parse_attribute
from entrelinhas.workspace.books.topics.names import is_topic_name
from entrelinhas.workspace.books.topics.rulings import rule_uses
from entrelinhas.workspace.session import Session

log = logging.getLogger(__name__)

SQL = Statements(__file__)

Groups = str | Iterable[str] | Mapping[str, str | Iterable[str]] | None
"""Lines such as "escravo=escravo,escrava", or words by group."""


class Target(NamedTuple):
    """One character, or all those with an attribute's value."""

    character_id: int | None = None
    attribute: str | None = None
    value: str | None = None


def define_topic(
    session: Session,
    name: str,
    groups: Groups,
    lemmas: bool = False,
    pos: str | None = None,
    all_uses: bool = False,
) -> str:
    name, lines = clean_line(name), as_lines(groups)
    if not is_topic_name(name):
        raise UsageError(
            Message("A topic needs a short name first, as in `entrelinhas topic add mar mar=mar,oceano`.")
        )
    existing = next((each for each in topics.topic_ids(session.connection) if fold(each) == fold(name)), None)
    if existing and all_uses:
        rule_uses(session, existing, None, get_args(Use), is_excluded=False)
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
    is_built_in, lines = not lines, lines or as_lines(BUILT_IN_TOPICS[fold(name)])
    terms = [term for line in lines for term in parse_group(line, lemmas, pos)]
    targets = {term.text: _as_target(session, term.text) for term in terms if term.kind == "character"}
    with session.connection.transaction():
        lock_workspace(session.connection)
        topic_id = scalar(session.connection, SQL["add_topic"], name=existing or name)
        if sum(_add_term(session, topic_id, term, targets.get(term.text)) for term in terms):
            match_again(session)
        if is_built_in and not all_uses:
            rule_uses(
                session, name, None, [use for use in get_args(Use) if use != "person"], is_excluded=True
            )
        add_default_jobs(session)
    return existing or name


def match_again(session: Session) -> None:
    """Has the workers look for every topic's words anew."""
    session.connection.execute(SQL["revise"])


def absent_words(session: Session, topic: str) -> list[str]:
    """Those that the scholar gave and no book has. A built-in topic lists rare forms on purpose."""
    built_in = {word for words in BUILT_IN_TOPICS.get(fold(topic), {}).values() for word in words}
    return [
        each.written for each in topics.absent_terms(session.connection, topic) if each.text not in built_in
    ]


def note_absent_words(session: Session, topic: str) -> None:
    if not session.runner.is_quiet and (absent := absent_words(session, topic)):
        log.warning(
            "No book has these words of the topic %r: %s. Check their spelling.", topic, ", ".join(absent)
        )


def _as_target(session: Session, written: str) -> Target:
    if "=" not in written:
        return Target(find_character(session, written).character_id)
    attribute, value = parse_attribute(written)
    if (attribute, value) not in scopes.attributes(session.connection):
        log.warning(
            "No character has %s yet. Set it with `entrelinhas characters edit NAME --set %s`.",
            written,
            written,
        )
    return Target(None, attribute, value)


def _add_term(session: Session, topic_id: int, term: Term, target: Target | None) -> bool:
    """Returns whether it is new."""
    kind = "character" if term.kind == "character" else "term"
    parameters = {"topic_id": topic_id, **term._asdict(), **(target or Target())._asdict()}
    group = scalar(session.connection, SQL[f"group_of_{kind}"], **parameters)
    if group not in (None, term.word_group):
        raise InputError(
            Message(
                "{term!r} is already in the group {group!r}, and a word counts in one group. Remove it with "
                "`entrelinhas topic remove TOPIC {group}={term}`.",
                term=CHARACTER * (kind == "character") + term.text,
                group=group,
            )
        )
    return not group and bool(session.connection.execute(SQL[f"add_{kind}"], parameters).rowcount)


def as_lines(groups: Groups) -> list[str]:
    if isinstance(groups, Mapping):
        return [f"{name}={','.join(listed(words))}" for name, words in groups.items()]
    return listed(groups)
