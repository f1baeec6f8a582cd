"""Each book's characters, and how a scholar names one."""

from collections.abc import Iterable
from itertools import dropwhile

from entrelinhas.analysis.language.spelling import modernise
from entrelinhas.analysis.narrative.lexicon import TITLES
from entrelinhas.errors import InputError, UsageError
from entrelinhas.ingest.cleaning import clean_line, fold
from entrelinhas.queries.books import characters as queries
from entrelinhas.queries.books.characters import Character
from entrelinhas.queries.rows import Rows
from entrelinhas.translation import Message
from entrelinhas.workspace.arguments import listed, resolve, row_limit
from entrelinhas.workspace.books.subcorpora import Conditions, choose, find_book
from entrelinhas.workspace.session import Session

LONGEST_TEXT = 100


def characters(
    session: Session,
    where: Conditions = None,
    attributes: str | Iterable[str] | None = None,
    limit: int | None = None,
) -> Rows:
    """List the characters, each book's most mentioned first, or those with some `attributes`."""
    finish_narrating(session)
    chosen = choose(session, where)
    having = [
        set(find_characters(session, each, chosen.book_ids))
        for each in map(_as_attribute, listed(attributes))
    ]
    ids = sorted(set.intersection(*having)) if having else None
    return queries.listing(session.connection, ids, *chosen, row_limit(limit))


def characters_mentions(
    session: Session, character: int | str, where: Conditions = None, limit: int | None = None
) -> Rows:
    """Show each mention of a character in its sentence."""
    chosen = choose(session, where)
    found = find_character(session, character, chosen.book_ids)
    return queries.mentions(session.connection, found.character_id, chosen.scope, row_limit(limit))


def find_characters(session: Session, written: int | str, book_ids: list[int] | None = None) -> list[int]:
    """The one with that id, name or alias, or all that have an attribute written as "enslaved=yes"."""
    if "=" not in str(written):
        return [find_character(session, written, book_ids).character_id]
    name, value = parse_attribute(str(written))
    known = _known(session, book_ids)
    name = resolve(name, sorted({key for each in known for key in each.attributes}), "attribute")
    value = resolve(value, sorted({each.attributes[name] for each in known if name in each.attributes}), name)
    return [each.character_id for each in known if each.attributes.get(name) == value]


def find_character(session: Session, written: int | str, book_ids: list[int] | None = None) -> Character:
    known, name = _known(session, book_ids), str(written).strip()
    untitled = " ".join(dropwhile(lambda word: modernise(word) in TITLES, name.split()))
    found = (
        [each for each in known if str(each.character_id) == name]
        or _called(known, name)
        or _called(known, untitled)
    )
    if not found:
        resolve(name, sorted({each.name for each in known}), "character")
    if len(found) > 1:
        raise InputError(
            Message(
                "Several characters are called {name!r}. Give the id of one: {choices}.",
                name=name,
                choices=", ".join(f"{each.character_id} ({each.book})" for each in found[:20]),
            )
        )
    return found[0]


def finish_narrating(session: Session) -> None:
    session.note_backlog("tag")
    session.catch_up("narrate")


def in_book(session: Session, book: int | str | None) -> list[int] | None:
    return None if book is None else [find_book(session, book)]


def parse_attribute(written: str) -> tuple[str, str]:
    """In lower case, so that Yes and yes are one value."""
    name, _, value = (clean_line(part).lower() for part in _as_attribute(written).partition("="))
    if not fold(name) or "," in written or len(written) > LONGEST_TEXT:
        raise _no_attribute(written)
    return name, value


def _called(known: list[Character], name: str) -> list[Character]:
    named = [each for each in known if fold(each.name) == fold(name)]
    return named or [each for each in known if fold(name) in map(fold, each.aliases)]


def _as_attribute(written: str) -> str:
    if "=" not in written:
        raise _no_attribute(written)
    return written


def _no_attribute(written: str) -> UsageError:
    return UsageError(
        Message(
            "{written!r} is no attribute. Write a short name and value with no comma, as in enslaved=yes.",
            written=written[:40],
        )
    )


def _known(session: Session, book_ids: list[int] | None) -> list[Character]:
    session.catch_up("narrate")
    return queries.known(session.connection, book_ids)
