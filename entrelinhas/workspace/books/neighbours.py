"""Finding what resembles a window or a typed phrase."""

import logging
from typing import Any, Unpack

from entrelinhas.analysis.language.tokens import typed_spans, typed_tokens
from entrelinhas.analysis.patterns.choices import WINDOW_SIZES
from entrelinhas.errors import InputError, UsageError
from entrelinhas.ingest.cleaning import clean_line
from entrelinhas.queries import service
from entrelinhas.queries.books import neighbours, topics
from entrelinhas.queries.rows import Rows
from entrelinhas.schema.database import scalar
from entrelinhas.schema.statements import Statements
from entrelinhas.workspace.arguments import row_limit
from entrelinhas.workspace.books.jobs import find_pattern, ready_space
from entrelinhas.workspace.books.method import Method, MethodOptions
from entrelinhas.workspace.books.subcorpora import choose
from entrelinhas.workspace.books.topics import find_topic
from entrelinhas.workspace.session import Session

log = logging.getLogger(__name__)

SQL = Statements(__file__)
NEAREST = 50
MOST_PASSAGES = 1000
LONGEST_PHRASE = 5000


def similar(
    session: Session,
    query: int | str,
    topic: str | None = None,
    *,
    limit: int | None = None,
    **options: Unpack[MethodOptions],
) -> Rows:
    """Show the windows closest to a window, given by its id or text, or to any typed phrase."""
    method = Method(**options)
    if method.share is not None:
        raise UsageError("--share does not apply to one window. Pass --threshold or --limit.")
    if str(query).isdecimal():
        sought = _stored_query(session, int(query))
    else:
        sought = _typed_query(session, clean_line(str(query)), find_topic(session, topic), method)
    rows = neighbours.nearest(
        session.connection,
        **{"item_id": None, "embedding": None, **sought},
        measure=method.measure,
        same_pos=method.same_pos,
        **choose(session, method.where)._asdict(),
        threshold=method.threshold,
        limit=NEAREST if limit is None and method.threshold is None else row_limit(limit),
    )
    if method.measure != "cosine":
        rows.columns[rows.columns.index("similarity")] = "distance"
    return rows


def embed_passages(session: Session, off: bool = False) -> Rows:
    """Have workers embed and index every sentence, of later books too; or stop, and delete that."""
    with session.connection.transaction():
        session.connection.execute(SQL["embed_passages"], {"wanted": not off})
        if off:
            session.connection.execute(SQL["forget_passages"])
    if not off:
        log.info("Queued. `entrelinhas work` embeds them.")
    return service.status(session.connection, ["passages"])


def passages(session: Session, query: int | str, topic: str | None = None, limit: int = NEAREST) -> Rows:
    """Find sentences like a pattern's, or like a phrase, that have none of the topic's words."""
    if not 0 < limit <= MOST_PASSAGES:
        raise UsageError(f"--limit must be from 1 to {MOST_PASSAGES}.")
    if not scalar(session.connection, SQL["embeds_passages"]):
        raise InputError("Only sentences with a target word are embedded. Run `entrelinhas embed passages`.")
    session.note_backlog("passages")
    if str(query).isdecimal():
        pattern = find_pattern(session, int(query))
        topic, embedding = (
            topic or pattern.topic,
            neighbours.pattern_centroid(session.connection, pattern.pattern_id),
        )
    else:
        embedding = _embed(session, clean_line(str(query)))
    if topic or len(topics.topic_ids(session.connection)) == 1:
        topic = find_topic(session, topic)
    return neighbours.passages(session.connection, embedding, topic, limit)


def _stored_query(session: Session, item_id: int) -> dict[str, Any]:
    if found := neighbours.find_item(session.connection, item_id):
        return dict(found._asdict())
    raise InputError(f"There is no window {item_id}. `entrelinhas patterns --centres` shows some ids.")


def _typed_query(session: Session, phrase: str, topic: str, method: Method) -> dict[str, Any]:
    space_id, tokens = ready_space(session, topic, method), typed_tokens(phrase)
    found = method.unit != "sentence" and neighbours.find_window(
        session.connection, space_id, " ".join(tokens)
    )
    if found and method.size in (None, found.size):
        log.info("The phrase is window %d of the corpus, which is read in its sentence.", found.item_id)
        return dict(found._asdict())
    if method.pooling == "concat" or method.same_pos:
        raise InputError(
            "--pooling concat and --same-pos need a window of the corpus, and this phrase is not one."
        )
    size = method.item_size
    if method.unit == "window" and method.size is None:
        size = min(WINDOW_SIZES, key=lambda size: abs(size - len(tokens)))
    return {"space_id": space_id, "size": size, "embedding": _embed(session, phrase, method.layer)}


def _embed(session: Session, phrase: str, layer: int | str | None = None) -> str:
    """The mean of the vectors of the phrase's tokens, as a query takes it."""
    if not 0 < len(phrase) <= LONGEST_PHRASE:
        raise UsageError(f"The phrase must have from 1 to {LONGEST_PHRASE:,} characters.")
    import numpy as np

    from entrelinhas.analysis.encoder.words import embed_words
    from entrelinhas.analysis.patterns.choices import layers_of
    from entrelinhas.schema.bulk import as_text
    from entrelinhas.workers.models import encoders

    model = encoders.settle(session.context)
    layers = layers_of(str(model.settings["layer"] if layer is None else layer), model.settings["depth"])
    spans = np.array(typed_spans(phrase))
    words = embed_words(encoders.encoder_of(session.context, model), [phrase], [spans], layers)
    return as_text(words.mean((0, 1)).cpu().numpy())
