"""Defining topics."""

import logging
from collections.abc import Iterable, Mapping
from typing import NamedTuple, get_args

from entrelinhas.analysis.narrative.uses import Use
from entrelinhas.analysis.patterns.choices import ALL_SIZES, SIZES_WITH_FAMILIES
from entrelinhas.analysis.patterns.terms import BUILT_IN_TOPICS, CHARACTER, Term, parse_group
from entrelinhas.errors import InputError, UsageError
from entrelinhas.ingest.cleaning import clean_line, clean_lines, fold
from entrelinhas.queries.books import scopes, topics
from entrelinhas.queries.rows import Rows, fetch
from entrelinhas.schema.database import scalar
from entrelinhas.schema.statements import Statements
from entrelinhas.translation import Message
from entrelinhas.workers.books import generations
from entrelinhas.workers.models.registry import lock_workspace
from entrelinhas.workspace.arguments import File, listed, resolve
from entrelinhas.workspace.books.narrative.characters import find_character, parse_attribute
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
    lines = _as_lines(groups)
    if file:
        from entrelinhas.ingest.finding import one_file

        lines += [line for line in clean_lines(one_file(file).read_text(1 << 20)) if line and line[0] != "#"]
    topic = define_topic(session, name, lines, lemmas, pos, all_uses)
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
    return topics.groups(session.connection, name and find_topic(session, name))


def topic_prune(session: Session, name: str | None = None) -> Rows:
    """Delete the vectors, pairs and families that were computed for settings other than the default."""
    with session.connection.transaction():
        return fetch(session.connection, SQL["prune"], topic=find_topic(session, name))


def define_topic(
    session: Session,
    name: str,
    groups: Groups,
    lemmas: bool = False,
    pos: str | None = None,
    all_uses: bool = False,
) -> str:
    name, lines = clean_line(name), _as_lines(groups)
    if not fold(name) or "=" in name or len(name) > 200:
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
    is_built_in, lines = not lines, lines or _as_lines(BUILT_IN_TOPICS[fold(name)])
    terms = [term for line in lines for term in parse_group(line, lemmas, pos)]
    targets = {term.text: _as_target(session, term.text) for term in terms if term.kind == "character"}
    with session.connection.transaction():
        lock_workspace(session.connection)
        topic_id = scalar(session.connection, SQL["add_topic"], name=existing or name)
        if sum(_add_term(session, topic_id, term, targets.get(term.text)) for term in terms):
            session.connection.execute(SQL["revise"])
        if is_built_in and not all_uses:
            rule_uses(
                session, name, None, [use for use in get_args(Use) if use != "person"], is_excluded=True
            )
        add_default_jobs(session)
    return existing or name


def rule_uses(
    session: Session, topic: str, group: str | None, uses: Iterable[str], is_excluded: bool
) -> None:
    """For one group, or for all those that the topic has now."""
    ruling = {"topic": topic, "group": group, "uses": list(uses)}
    with session.connection.transaction():
        changed = session.connection.execute(SQL["exclude_uses" if is_excluded else "include_uses"], ruling)
        generations.advance_topics(session.connection, list({topic_id for (topic_id,) in changed}))


def _as_target(session: Session, written: str) -> Target:
    if "=" not in written:
        return Target(find_character(session, written).character_id)
    attribute, value = parse_attribute(written)
    if value not in scopes.attribute_values(session.connection, attribute):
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
