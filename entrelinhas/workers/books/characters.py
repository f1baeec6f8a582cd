"""Stores a book's characters and their mentions, keeping what a scholar has settled."""

from bisect import bisect_left
from collections import Counter, defaultdict

from entrelinhas.analysis.narrative import cast
from entrelinhas.analysis.narrative.cast import Alias
from entrelinhas.analysis.narrative.names import Name, find_names
from entrelinhas.analysis.narrative.text import Text
from entrelinhas.schema.bulk import copy_rows
from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.statements import Statements
from entrelinhas.workers.books.texts import StoredText

SQL = Statements(__file__)
ALIAS_COLUMNS = "book_id int4, key text, text text, character_id int4"
MENTION_COLUMNS = """
    book_id int4, start_offset int4, character_id int4, sentence_id int4, position int4, length int4,
    head_position int4, form text
"""


def store_characters(connection: Connection, book_id: int, stored: StoredText) -> dict[int, int]:
    """Returns the character that each token of a name, or of its title, stands for."""
    text, book = stored.text, {"book_id": book_id}
    known = connection.execute(SQL["aliases"], book).fetchall()
    owners = {row.key: row.character_id for row in known if row.is_settled}
    names = find_names(text, owners)
    aliases = cast.weigh(text, names)
    former = {row.key: row.character_id for row in known if not row.is_settled}
    connection.execute(SQL["forget"], book)
    found = []
    for group in cast.group_aliases(aliases, owners):
        # A character that is found again keeps its id.
        free = (former[alias.key] for alias in group if alias.key in former)
        kept = next((id_ for id_ in free if id_ not in owners.values()), None)
        character_id = kept or scalar(connection, SQL["add"], **book, name=group[0].text)
        owners |= {alias.key: character_id for alias in group}
        found += [(book_id, alias.key, alias.text, character_id) for alias in group]
    copy_rows(connection, "alias", ALIAS_COLUMNS, found)
    connection.execute(SQL["drop_unfound"], book)
    mentions = _with_rulings(connection, book_id, text, {name: owners.get(name.key) for name in names})
    rows = (_mention_row(stored, book_id, name, character_id) for name, character_id in mentions.items())
    copy_rows(connection, "mention", MENTION_COLUMNS, rows)
    groups = defaultdict(list)
    for alias in sorted(aliases.values(), key=lambda alias: (-alias.count, alias.key)):
        groups[owners.get(alias.key)].append(alias)
    _describe(connection, book_id, groups, Counter(mentions.values()))
    return {at: character_id for name, character_id in mentions.items() for at in name.with_title}


def _with_rulings(
    connection: Connection, book_id: int, text: Text, owned: dict[Name, int | None]
) -> dict[Name, int]:
    """A ruling gives a name to another character, or makes a mention of any other word."""
    names = {at: name for name in owned for at in name.span}
    for offset, character_id in connection.execute(SQL["rulings"], {"book_id": book_id}):
        at = bisect_left(text.starts, offset)
        if text.starts[at : at + 1] == [offset]:
            owned[names.get(at) or Name(range(at, at + 1), "", None)] = character_id
    removed = {id_ for (id_,) in connection.execute(SQL["removed"], {"book_id": book_id})}
    return {name: id_ for name, id_ in owned.items() if id_ and id_ not in removed}


def _mention_row(stored: StoredText, book_id: int, name: Name, character_id: int) -> tuple[object, ...]:
    text, start, whole = stored.text, name.span.start, name.with_title
    head = next((at for at in whole if text.deps[at] and text.head(at) not in whole), start)
    place = (*stored.locate(start), len(name.span), stored.locate(head)[1])
    return book_id, text.starts[start], character_id, *place, text.spelt(name.span)


def _describe(
    connection: Connection, book_id: int, groups: dict[int | None, list[Alias]], mentions: Counter[int]
) -> None:
    described = [
        {
            "character_id": id_,
            "name": groups[id_][0].text if groups[id_] else None,
            "mentions": mentions[id_],
            "gender": cast.gender_of(groups[id_]),
            "nouns": cast.descriptions(groups[id_]),
        }
        for (id_,) in connection.execute(SQL["characters"], {"book_id": book_id})
    ]
    connection.cursor().executemany(SQL["describe"], described)
