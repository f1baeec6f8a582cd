"""The words and phrases that set one subcorpus apart from another."""

from entrelinhas.errors import UsageError
from entrelinhas.queries.books import search as queries
from entrelinhas.queries.rows import Rows
from entrelinhas.workspace.arguments import row_limit
from entrelinhas.workspace.books.sides import Sides, two_sides
from entrelinhas.workspace.books.subcorpora import Conditions
from entrelinhas.workspace.session import Session

LONGEST_PHRASE = 10


def keywords(
    session: Session,
    *,
    focus: Conditions,
    reference: Conditions = None,
    size: int = 1,
    lemmas: bool = False,
    min_count: int | None = None,
    names: bool = True,
    where: Conditions = None,
    limit: int | None = None,
) -> Rows:
    """Rank the words, or the phrases of `size` words, that set `focus` apart from `reference` or the rest."""
    if not 1 <= size <= LONGEST_PHRASE:
        raise UsageError(f"--size must be from 1 to {LONGEST_PHRASE} words.")
    if min_count is not None and not 1 <= min_count <= 10**9:
        raise UsageError("--min-count must be 1 or more.")
    session.note_backlog("tag")
    session.catch_up("narrate", "phrases")
    return queries.keywords(
        session.connection,
        **Sides.of(*two_sides(session, focus, reference, where))._asdict(),
        size=size,
        attribute="lemma" if lemmas else "word",
        min_count=min_count,
        names=names,
        limit=row_limit(limit),
    )
