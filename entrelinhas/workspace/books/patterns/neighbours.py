"""Finding what resembles a window or a typed phrase."""

import logging
from typing import Unpack

from entrelinhas.analysis.language.tokens import typed_spans, typed_tokens
from entrelinhas.analysis.patterns.choices import WINDOW_SIZES
from entrelinhas.errors import InputError, UsageError
from entrelinhas.ingest.cleaning import clean_line
from entrelinhas.queries.books import neighbours
from entrelinhas.queries.books.neighbours import Sought
from entrelinhas.queries.rows import Rows
from entrelinhas.workspace.arguments import row_limit
from entrelinhas.workspace.books.jobs import ready_space
from entrelinhas.workspace.books.method import Method, MethodOptions
from entrelinhas.workspace.books.subcorpora import choose
from entrelinhas.workspace.books.topics.names import find_topic
from entrelinhas.workspace.session import Session

log = logging.getLogger(__name__)

NEAREST = 50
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
        sought,
        measure=method.measure,
        same_pos=method.same_pos,
        **choose(session, method.where)._asdict(),
        threshold=method.threshold,
        limit=NEAREST if limit is None and method.threshold is None else row_limit(limit),
    )
    if method.measure != "cosine":
        for names in filter(None, (rows.columns, rows.brief)):
            names[names.index("similarity")] = "distance"
    return rows


def _stored_query(session: Session, item_id: int) -> Sought:
    if found := neighbours.find_item(session.connection, item_id):
        return found
    raise InputError(f"There is no window {item_id}. `entrelinhas patterns --centres` shows some ids.")


def _typed_query(session: Session, phrase: str, topic: str, method: Method) -> Sought:
    space_id, tokens = ready_space(session, topic, method), typed_tokens(phrase)
    found = method.unit != "sentence" and neighbours.find_window(
        session.connection, space_id, " ".join(tokens)
    )
    if found and method.size in (None, found.size):
        log.info("The phrase is window %d of the corpus, which is read in its sentence.", found.item_id)
        return found
    if method.pooling == "concat" or method.same_pos:
        raise InputError(
            "--pooling concat and --same-pos need a window of the corpus, and this phrase is not one."
        )
    size = method.item_size
    if method.unit == "window" and method.size is None:
        size = min(WINDOW_SIZES, key=lambda size: abs(size - len(tokens)))
    return Sought(space_id, size, embedding=embed_phrase(session, phrase, method.layer))


def embed_phrase(session: Session, phrase: str, layer: int | str | None = None) -> str:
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
