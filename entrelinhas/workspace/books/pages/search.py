"""What the one search box finds: a query's hits, or the windows that resemble a phrase."""

import re
from functools import lru_cache
from threading import Lock

from psycopg import errors

from entrelinhas.analysis.language.spelling import modernise
from entrelinhas.errors import UsageError
from entrelinhas.ingest.cleaning import fold
from entrelinhas.queries.books.pages import hits
from entrelinhas.queries.books.pages.hits import Hit
from entrelinhas.translation import Message
from entrelinhas.workers.context import Models
from entrelinhas.workers.stages import READING
from entrelinhas.workspace.books.patterns.neighbours import LONGEST_PHRASE, similar
from entrelinhas.workspace.books.readiness import finish_topic
from entrelinhas.workspace.books.reading.concordance import Order
from entrelinhas.workspace.books.reading.search import straightened
from entrelinhas.workspace.books.subcorpora import Subcorpus, find_facet
from entrelinhas.workspace.books.topics.names import find_topic
from entrelinhas.workspace.session import Session

ATTRIBUTES = ("word", "lemma", "tag")
# As a search engine takes one. In CQL it would be a single token, and find nothing.
QUOTED_PHRASE = re.compile(r'“([^“”"]+)”|"([\w,-]+(?: [\w,-]+)+)"')
OF_A_TOPIC = re.compile(r"(topic|group)\s*[!=]|…\}")
MOST_ACCENTED = 5

_encoding = Lock()


def find(
    session: Session, query: str, corpus: Subcorpus, sort: Order, by: str | None, token: str | None
) -> list[Hit]:
    """`by` is an attribute of the hit's tokens, or of one `token` in or beside it, or else a facet."""
    if OF_A_TOPIC.search(query):
        session.catch_up(*READING, "senses")
    attribute = by if by in ATTRIBUTES else None
    facet = find_facet(session, by) if by and not attribute else None
    asked = {"query": _as_meant(query), "sort": sort, "attribute": attribute, "token": token, "facet": facet}
    try:
        return hits.of_query(session.connection, **asked, **corpus._asdict())
    except (errors.InvalidParameterValue, errors.InvalidRegularExpression) as error:
        cause = error.diag.message_primary
        raise UsageError(Message("This query cannot be used. {cause}", cause=cause)) from None


def with_accents(session: Session, query: str) -> str | None:
    """A few plain words as the books accent them, if that is not how they were typed."""
    typed = [modernise(word) for word in _as_meant(query).split()]
    if len(typed) > MOST_ACCENTED or not all(map(str.isalpha, typed)):
        return None
    printed = [hits.accented(session.connection, word, fold(word)) or word for word in typed]
    return " ".join(printed) if printed != typed else None


def resembling(
    session: Session, phrase: str, topic: str, where: list[str], size: int | None, most: int
) -> tuple[list[Hit], list[float]]:
    """The closest of a topic's windows, and their cosines."""
    if len(phrase) > LONGEST_PHRASE:
        raise UsageError(Message("A phrase can have up to {limit} characters.", limit=LONGEST_PHRASE))
    finish_topic(session, find_topic(session, topic))
    models = _kept_models(session.settings.home, session.settings.database_url)
    with _encoding:
        keeping = Session(session.context.keeping(models), session.runner)
        # The space keeps a year from being taken for a window's id.
        rows = similar(keeping, f"{_as_meant(phrase)} ", topic, where=where, size=size, limit=most).records()
    found = hits.of_windows(session.connection, [row["window_id"] for row in rows])
    return found, [row["similarity"] for row in rows]


@lru_cache(maxsize=1)
def _kept_models(*workspace: object) -> Models:
    """The encoder stays loaded from one request to the next."""
    return {}


def _as_meant(query: str) -> str:
    query = straightened(query)
    return quoted[1] or quoted[2] if (quoted := QUOTED_PHRASE.fullmatch(query)) else query
