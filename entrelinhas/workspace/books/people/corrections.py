"""A scholar's corrections to the characters. Each settles its characters and has their book read again."""

from collections.abc import Iterable, Mapping

from psycopg.types.json import Jsonb

from entrelinhas.analysis.language.spelling import modernise
from entrelinhas.analysis.narrative.names import name_key
from entrelinhas.errors import InputError, UsageError
from entrelinhas.ingest.cleaning import clean_line, fold
from entrelinhas.queries.books import characters as queries
from entrelinhas.queries.books.characters import Character
from entrelinhas.queries.rows import Rows
from entrelinhas.schema.database import scalar
from entrelinhas.schema.statements import Statements
from entrelinhas.translation import Message
from entrelinhas.workspace.arguments import listed, resolve
from entrelinhas.workspace.books.people.characters import (
    LONGEST_TEXT,
    find_character,
    in_book,
    parse_attribute,
)
from entrelinhas.workspace.books.people.correcting import correcting, ids_of
from entrelinhas.workspace.books.subcorpora import Conditions, choose, find_book
from entrelinhas.workspace.session import Session

SQL = Statements(__file__)
Names = int | str | Iterable[int | str]
"""Characters, each by its id, name or alias."""
Book = int | str | None


def characters_edit(
    session: Session,
    characters: Names,
    name: str | None = None,
    attributes: Mapping[str, object] | None = None,
    aliases: str | Iterable[str] | None = None,
    book: Book = None,
) -> Rows:
    """Set attributes of characters (an empty value removes one), or give one a new name or more aliases."""
    found = _find(session, characters, book)
    changes = dict(parse_attribute(f"{key}={_as_text(value)}") for key, value in (attributes or {}).items())
    if not found or not (changes or name or listed(aliases)):
        raise UsageError(
            "Name a character and say what to change, as in `characters edit Isaura --set enslaved=yes`."
        )
    if len(found) > 1 and (name or listed(aliases)):
        raise UsageError(
            "A name or an alias belongs to one character. To join several, use `characters merge`."
        )
    edit = {
        "name": name and _checked(name),
        "changes": Jsonb({key: value or None for key, value in changes.items()}),
    }
    with correcting(session, found):
        session.connection.execute(SQL["edit"], {"ids": ids_of(found), **edit})
        for alias in listed(aliases):
            _give_alias(session, found[0].book_id, found[0].character_id, alias)
    return queries.listing(session.connection, ids_of(found))


def characters_add(session: Session, name: str, book: int | str) -> Rows:
    """Add a character that was missed or removed. It is found wherever the name has a capital."""
    session.catch_up("narrate")
    book_id, name = find_book(session, book), _checked(name)
    named = {"book_id": book_id, "name": name, "key": name_key(name)}
    with correcting(session, [], named_in=book_id):
        character_id = scalar(session.connection, SQL["restore"], **named)
        if character_id is None:
            character_id = scalar(session.connection, SQL["add"], **named)
            _give_alias(session, book_id, character_id, name)
    return queries.listing(session.connection, [character_id])


def characters_remove(session: Session, characters: Names, book: Book = None) -> Rows:
    """Remove what is no character, such as a place. `characters add` brings it back."""
    found = _find(session, characters, book)
    removed = queries.listing(session.connection, ids_of(found))
    with correcting(session, found):
        session.connection.execute(SQL["remove"], {"ids": ids_of(found)})
    return removed


def characters_merge(session: Session, characters: Names, book: Book = None) -> Rows:
    """Make one character of several in one book. The first keeps its name, and its attributes prevail."""
    found = _find(session, characters, book)
    if len(found) < 2 or len({each.book_id for each in found}) > 1:
        raise UsageError(
            "Name two or more different characters of one book, as in `characters merge Isaura Elvira`."
        )
    with correcting(session, found):
        for other in found[1:]:
            pair = {"kept": found[0].character_id, "gone": other.character_id}
            session.connection.execute(SQL["absorb"], pair)
            session.connection.execute(SQL["delete"], pair)
    return queries.listing(session.connection, ids_of(found[:1]))


def characters_split(
    session: Session,
    character: int | str,
    aliases: str | Iterable[str] | None = None,
    name: str | None = None,
    where: Conditions = None,
) -> Rows:
    """Make a new character of some of one's aliases, or of its mentions in, say, "chapter=3..5"."""
    book_ids, scope = choose(session, where)
    old = find_character(session, character, book_ids)
    moved = [resolve(each, old.aliases, "alias") for each in listed(aliases)]
    if bool(moved) == bool(scope) or (moved and set(moved) == set(old.aliases)):
        raise UsageError(
            f"Name some, but not all, of the aliases of {old.name} ({', '.join(old.aliases)}), or else "
            "choose some of its mentions, as in --where chapter=3..5."
        )
    with correcting(session, [old]):
        named = {"book_id": old.book_id, "name": _checked(name or next(iter(moved), old.name))}
        new_id = scalar(session.connection, SQL["add"], **named)
        for alias in moved:
            _give_alias(session, old.book_id, new_id, alias)
        taking = {"old": old.character_id, "new": new_id, "scope": scope}
        if scope and not session.connection.execute(SQL["take_mentions"], taking).rowcount:
            raise InputError(
                f"{old.name} has no mention there. `entrelinhas characters mentions` lists them."
            )
        session.connection.execute(SQL["rename_after_split"], {"id": old.character_id})
    return queries.listing(session.connection, [old.character_id, new_id])


def characters_assign(session: Session, character: int | str, word: str, where: Conditions = None) -> Rows:
    """Count a word as a mention of a character, such as "crioula" where it always means her."""
    book_ids, scope = choose(session, where)
    found = find_character(session, character, book_ids)
    taking = {
        "new": found.character_id,
        "book_id": found.book_id,
        "word": modernise(clean_line(word)),
        "scope": scope,
    }
    with correcting(session, [found]):
        if not session.connection.execute(SQL["take_words"], taking).rowcount:
            raise InputError(
                f"{found.book} does not have the word {word!r} there. Give one word, as it is inflected."
            )
    return queries.listing(session.connection, [found.character_id])


def _find(session: Session, names: Names, book: Book) -> list[Character]:
    found = (find_character(session, name, in_book(session, book)) for name in listed(names))
    return list({each.character_id: each for each in found}.values())


def _give_alias(session: Session, book_id: int, character_id: int, alias: str) -> None:
    given = {
        "book_id": book_id,
        "id": character_id,
        "text": _checked(alias),
        "key": name_key(_checked(alias)),
    }
    session.connection.execute(SQL["give_alias"], given)


def _checked(written: str) -> str:
    name = clean_line(written)
    if not fold(name) or name.isdecimal() or "=" in name or len(name) > LONGEST_TEXT:
        raise UsageError(
            Message("{written!r} is no name. Write a few words, as the book does.", written=written[:40])
        )
    return name


def _as_text(value: object) -> object:
    return ("yes" if value else "no") if isinstance(value, bool) else "" if value is None else value
