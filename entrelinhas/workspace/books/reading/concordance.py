"""Words in their contexts: concordances and collocates."""

import logging
from typing import Any, Literal, get_args

from entrelinhas.analysis.language.spelling import modernise
from entrelinhas.analysis.language.tokens import typed_tokens
from entrelinhas.analysis.patterns.terms import part_of_speech
from entrelinhas.errors import UsageError
from entrelinhas.ingest.cleaning import clean_line
from entrelinhas.queries.books import close_reading
from entrelinhas.queries.rows import Rows
from entrelinhas.workspace.arguments import row_limit
from entrelinhas.workspace.books.subcorpora import Conditions, choose
from entrelinhas.workspace.books.topics.names import find_group, find_topic
from entrelinhas.workspace.session import Session

log = logging.getLogger(__name__)

LIKELIER_LEMMA = (
    "In these books %(form)r is mostly a form of the lemma %(lemma)r. "
    "Ask for that lemma, or for the word %(form)r."
)
Order = Literal["position", "left", "right", "form"]
Side = Literal["both", "left", "right"]


def concordance(
    session: Session,
    word: str | None = None,
    *,
    lemma: str | None = None,
    pos: str | None = None,
    sort: Order = "position",
    width: int = 40,
    where: Conditions = None,
    limit: int | None = None,
) -> Rows:
    """Show every use of a word, a phrase or a lemma, in any letter case or spelling. * is any letters."""
    options = {**line_options(sort, width), **choose(session, where)._asdict(), "limit": row_limit(limit)}
    return close_reading.concordance(session.connection, **_node(session, word, lemma, pos), **options)


def collocates(
    session: Session,
    word: str | None = None,
    *,
    lemma: str | None = None,
    pos: str | None = None,
    topic: str | None = None,
    group: str | None = None,
    span: int = 4,
    side: Side = "both",
    function_words: bool = False,
    collocate_pos: str | None = None,
    where: Conditions = None,
    limit: int | None = None,
) -> Rows:
    """Rank by logDice the lemmas near a word or a lemma, or else near a topic's occurrences."""
    if not 1 <= span <= 50:
        raise UsageError("--span must be from 1 to 50.")
    if side not in get_args(Side):
        raise UsageError(f"--side must be one of {', '.join(get_args(Side))}.")
    if word or lemma or pos:
        if topic or group:
            raise UsageError("Give a word or a lemma, or else --topic or --group; not both.")
        node = _node(session, word, lemma, pos)
    else:
        topic = find_topic(session, topic)
        node = {"topic": topic, "group": find_group(session, topic, group)}
    options = {"span": span, "side": side, **choose(session, where)._asdict(), "limit": row_limit(limit)}
    node["collocate_pos"] = part_of_speech(collocate_pos)
    node["function_words"] = function_words or bool(collocate_pos)
    return close_reading.collocates(session.connection, **node, **options)


def line_options(sort: Order, width: int) -> dict[str, object]:
    if sort not in get_args(Order) or not 1 <= width <= 100_000:
        raise UsageError(f"--sort must be one of {', '.join(get_args(Order))}, and --width from 1 to 100000.")
    return {"sort": sort, "width": width}


def _as_stored(text: str | None) -> str:
    """Part of a word cannot be respelt, so one with a wildcard is only put in lower case."""
    tokens = typed_tokens(clean_line(text or ""))
    return " ".join(token.lower() if "*" in token else modernise(token) for token in tokens)


def _node(session: Session, word: str | None, lemma: str | None, pos: str | None) -> dict[str, Any]:
    word, lemma = _as_stored(word), _as_stored(lemma)
    if not word and not lemma:
        raise UsageError("Give a word or a phrase, or a lemma with --lemma.")
    session.note_backlog("tag")
    if lemma and (other := close_reading.likelier_lemma(session.connection, lemma)):
        log.warning(LIKELIER_LEMMA, {"form": lemma, "lemma": other})
    return {"word": word or None, "lemma": lemma or None, "pos": part_of_speech(pos)}
