"""Searching the books with token queries, and finding their keywords."""

import logging
import re

from entrelinhas.errors import UsageError
from entrelinhas.ingest.cleaning import clean_line
from entrelinhas.queries.books import search as queries
from entrelinhas.queries.rows import Rows
from entrelinhas.workspace.arguments import row_limit
from entrelinhas.workspace.books.close_reading import Order, hint_at_lemma, line_options
from entrelinhas.workspace.books.subcorpora import Conditions, choose, find_facet, two_sides
from entrelinhas.workspace.session import Session

log = logging.getLogger(__name__)

ATTRIBUTES = {"word": "word", "form": "form", "lemma": "lemma", "tag": "tag", "pos": "tag", "dep": "dep"}
LONGEST_PHRASE = 10
ASKED_LEMMA = re.compile(r"""lemma(?:\s*==?\s*["']|:)([\w-]+)(?=["'\s]|$)""")
# A shell or a word processor leaves these where a query needs straight ones.
CURLY_VALUE = re.compile("(?<==)\\s*“([^“”]*)”")
BARE_WILDCARD = re.compile(r'"([^\W\d_]{2,})\*"')


def search(
    session: Session,
    query: str,
    *,
    by: str | None = None,
    token: int | None = None,
    count: bool = False,
    sort: Order = "position",
    width: int = 40,
    where: Conditions = None,
    limit: int | None = None,
) -> Rows:
    """Find a CQL query, a phrase or a template. Show its lines, its `count`, or its frequencies `by`
    an attribute of its tokens or a facet of the books."""
    attribute = ATTRIBUTES.get((by or "").lower())
    if count and by:
        raise UsageError("Give --count or --by, not both.")
    if token is not None and not (attribute and 0 < abs(token) < 1000):
        raise UsageError(
            "--token goes with --by word, form, lemma, tag or dep. 1 is the first and -1 the last."
        )
    query = CURLY_VALUE.sub(r'"\1"', clean_line(query))
    asked = {"cql": query, **choose(session, where)._asdict(), "limit": row_limit(limit)}
    session.note_backlog("tag", "narrate", "match")
    _hint(session, query)
    if attribute:
        return queries.search(session.connection, "frequencies", **asked, by=attribute, token=token)
    if by:
        return queries.search(session.connection, "distribution", **asked, by=find_facet(session, by))
    return queries.search(
        session.connection, "count" if count else "lines", **asked, **line_options(sort, width)
    )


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
    one, other = two_sides(session, focus, reference, where)
    return queries.keywords(
        session.connection,
        focus=one.book_ids,
        reference=other.book_ids,
        focus_scope=one.scope,
        reference_scope=other.scope,
        size=size,
        attribute="lemma" if lemmas else "word",
        min_count=min_count,
        names=names,
        limit=row_limit(limit),
    )


def _hint(session: Session, query: str) -> None:
    for lemma in dict.fromkeys(ASKED_LEMMA.findall(query)):
        hint_at_lemma(session, lemma.lower())
    for stem in BARE_WILDCARD.findall(query):
        log.warning('In quotes, * repeats the letter before it. For any ending, write "%s.*".', stem)
