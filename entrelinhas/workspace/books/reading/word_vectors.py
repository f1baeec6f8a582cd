"""Words against one another, by their vectors."""

from collections.abc import Iterable

from entrelinhas.errors import InputError
from entrelinhas.queries.books import close_reading
from entrelinhas.queries.rows import Rows
from entrelinhas.schema.statements import Statements
from entrelinhas.workspace.session import Session

SQL = Statements(__file__)


def compare(session: Session, sentence_id: int, other_sentence_id: int | None = None) -> Rows:
    """Show the cosine of each word of one sentence with each word of another, or of itself."""
    first, second = with_word_vectors(session, [sentence_id, other_sentence_id or sentence_id])
    return close_reading.word_matrix(session.connection, first, second)


def around(session: Session, occurrence_id: int) -> Rows:
    """Show the cosine of each word of an occurrence's sentence with the target."""
    if (sentence_id := close_reading.sentence_of(session.connection, int(occurrence_id))) is None:
        raise InputError(f"There is no occurrence {occurrence_id}. `entrelinhas occurrences` lists them.")
    with_word_vectors(session, [sentence_id])
    return close_reading.around_target(session.connection, int(occurrence_id))


def with_word_vectors(session: Session, sentence_ids: Iterable[int]) -> list[int]:
    ids = [int(id_) for id_ in sentence_ids]
    known = {id_ for (id_,) in session.connection.execute(SQL["want_word_vectors"], {"ids": ids})}
    if missing := [id_ for id_ in ids if id_ not in known]:
        raise InputError(f"There is no sentence {missing[0]}. `entrelinhas concordance WORD` shows some ids.")
    session.catch_up("words")
    return ids
