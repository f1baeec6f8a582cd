"""Searching the books with token queries."""

import logging
import re

from entrelinhas.errors import UsageError
from entrelinhas.ingest.cleaning import clean_line
from entrelinhas.queries.books import close_reading
from entrelinhas.queries.books import search as queries
from entrelinhas.queries.rows import Rows
from entrelinhas.workspace.arguments import row_limit
from entrelinhas.workspace.books.reading.concordance import LIKELIER_LEMMA, Order, line_options
from entrelinhas.workspace.books.subcorpora import Conditions, choose, find_facet
from entrelinhas.workspace.session import Session

log = logging.getLogger(__name__)

ATTRIBUTES = {"word": "word", "form": "form", "lemma": "lemma", "tag": "tag", "pos": "tag", "dep": "dep"}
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
    query = straightened(query)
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


def straightened(query: str) -> str:
    return CURLY_VALUE.sub(r'"\1"', clean_line(query))


def likelier_lemmas(session: Session, query: str) -> dict[str, str]:
    """The lemma of each form that the query gives as one."""
    asked = (lemma.lower() for lemma in ASKED_LEMMA.findall(query))
    return {
        form: lemma for form in asked if (lemma := close_reading.likelier_lemma(session.connection, form))
    }


def _hint(session: Session, query: str) -> None:
    for form, lemma in likelier_lemmas(session, query).items():
        log.warning(LIKELIER_LEMMA, {"form": form, "lemma": lemma})
    for stem in BARE_WILDCARD.findall(query):
        log.warning('In quotes, * repeats the letter before it. For any ending, write "%s.*".', stem)
