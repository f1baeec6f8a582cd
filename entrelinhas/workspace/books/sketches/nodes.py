"""Tells which word, group, topic or character a scholar means."""

import json
from typing import NamedTuple

from entrelinhas.analysis.language import word_lists
from entrelinhas.analysis.language.inflection import plural
from entrelinhas.analysis.language.spelling import modernise
from entrelinhas.errors import InputError, UsageError
from entrelinhas.ingest.cleaning import clean_line, fold
from entrelinhas.queries.books import sketches as queries
from entrelinhas.queries.books import topics
from entrelinhas.translation import Message
from entrelinhas.workspace.books.people.characters import find_characters
from entrelinhas.workspace.books.topics.names import find_group, find_topic
from entrelinhas.workspace.session import Session

KINDS = ("group", "topic", "character", "lemma", "word")


class Node(NamedTuple):
    kind: str
    name: str
    fields: dict[str, object]
    """What the SQL function sketch() takes."""

    @property
    def json(self) -> str:
        return json.dumps({name: value for name, value in self.fields.items() if value})


def is_condition(written: str) -> bool:
    """Tells "author=Machado de Assis" from "character:enslaved=yes"."""
    return "=" in written and written.partition(":")[0].strip() not in KINDS


def find_node(
    session: Session, written: str, topic: str | None, pos: str | None, book_ids: list[int] | None
) -> Node:
    """Without a prefix, a name is a group, else a topic, else with a capital a character, else a word."""
    kind, colon, name = (part.strip() for part in clean_line(written).partition(":"))
    kind, name = (kind, name) if colon and kind in KINDS else ("", clean_line(written))
    if not name:
        raise UsageError(Message("Give a word, a group or a character, as in `entrelinhas sketch escravo`."))
    if kind in ("", "group", "topic") and not pos and (found := _of_topic(session, kind, name, topic)):
        return found
    if kind == "character" or "=" in name:
        return _character(session, name, book_ids)
    if not kind and not pos and (name[0].isupper() or " " in name):
        try:
            return _character(session, name, book_ids)
        except InputError:
            if " " in name and name[0].isupper():
                raise
    if " " in name:
        raise InputError(
            Message(
                "{name!r} is a phrase. Sketch one of its words, or first make it a group of a topic.",
                name=name,
            )
        )
    return _word(session, kind, name, pos)


def _of_topic(session: Session, kind: str, name: str, topic: str | None) -> Node | None:
    topic = topic and find_topic(session, topic)
    groups = [pair for pair in topics.all_groups(session.connection) if topic in (None, pair[0])]
    found = [pair for pair in groups if fold(pair[1]) == fold(name) and kind != "topic"]
    if len(found) > 1 and not topic:
        raise UsageError(
            Message(
                "Several topics have the group {name!r}. Choose one as the topic: {choices}.",
                name=name,
                choices=", ".join(topic for topic, _ in found),
            )
        )
    if found or kind == "group":
        topic = found[0][0] if found else find_topic(session, topic)
        group = find_group(session, topic, name) or name
        return Node("group", group, {"topic": topic, "group": group})
    if kind == "topic" or any(fold(topic) == fold(name) for topic, _ in groups):
        topic = find_topic(session, name)
        return Node("topic", topic, {"topic": topic})
    return None


def _character(session: Session, name: str, book_ids: list[int] | None) -> Node:
    return Node("character", name, {"character_ids": find_characters(session, name, book_ids)})


def _word(session: Session, kind: str, name: str, pos: str | None) -> Node:
    word = modernise(name)
    for lemma in dict.fromkeys([name if name[0].isupper() else word, word, word.title()]):
        as_lemma, as_word = queries.word_uses(session.connection, lemma, word, pos)
        # A stray tag must not make "escrava" a lemma with one use.
        if as_lemma and kind != "word" and (kind == "lemma" or 2 * as_lemma >= as_word):
            return Node("lemma", lemma, {"lemma": lemma, "pos": pos})
    if not as_word:
        raise InputError(Message("The books have no word, group or character {name!r}.", name=name))
    with_plural = kind != "word" and word in word_lists.masculines()
    return Node("word", word, {"words": [word, plural(word)] if with_plural else [word], "pos": pos})
