"""Direct speech: how much there is, who speaks, and a scholar's corrections."""

from collections.abc import Iterable

from entrelinhas.errors import InputError, UsageError
from entrelinhas.queries.books import characters as queries
from entrelinhas.queries.rows import Rows
from entrelinhas.schema.statements import Statements
from entrelinhas.workspace.arguments import listed, row_limit
from entrelinhas.workspace.books.people.characters import find_character, finish_narrating
from entrelinhas.workspace.books.people.correcting import correcting
from entrelinhas.workspace.books.subcorpora import Conditions, choose
from entrelinhas.workspace.session import Session

SQL = Statements(__file__)


def speech(session: Session, where: Conditions = None) -> Rows:
    """Show how much of each book is direct speech, and how often the text says who speaks."""
    finish_narrating(session)
    return queries.speech_by_book(session.connection, *choose(session, where))


def speech_list(session: Session, where: Conditions = None, limit: int | None = None) -> Rows:
    """Show each speech with its speaker, and how that is known."""
    finish_narrating(session)
    return queries.speeches(session.connection, *choose(session, where), row_limit(limit))


def speech_edit(
    session: Session,
    sentences: int | Iterable[int],
    speaker: int | str | None = None,
    narration: bool = False,
    reset: bool = False,
) -> Rows:
    """Say who speaks in some sentences of a book ("unknown" will do), that nobody does, or take that back."""
    ids, connection = [int(each) for each in listed(sentences)], session.connection
    if not ids or (speaker is not None) + narration + reset != 1:
        raise UsageError(
            "Give the ids of some sentences, and one of --speaker NAME, --narration and --reset."
        )
    books = dict(connection.execute(SQL["books"], {"ids": ids}).fetchall())
    if missing := [each for each in ids if each not in books]:
        raise InputError(f"There is no sentence {missing[0]}. `entrelinhas speech list` shows some ids.")
    if len(book_ids := list(set(books.values()))) > 1:
        raise UsageError("These sentences are in several books. Correct one book at a time.")
    found = [] if speaker is None or speaker == "unknown" else [find_character(session, speaker, book_ids)]
    ruling = {
        "ids": ids,
        "is_speech": not narration,
        "character_id": found[0].character_id if found else None,
    }
    with correcting(session, found, book_ids[0]):
        connection.execute(SQL["forget"], ruling)
        if not reset:
            connection.execute(SQL["rule"], ruling)
    return queries.speeches(connection, book_ids, None, None, ids)
