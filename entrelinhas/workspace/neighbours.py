"""Finding what resembles a window or a typed phrase."""

import logging
from typing import Any, Unpack

from entrelinhas.analysis.patterns.choices import WINDOW_SIZES
from entrelinhas.analysis.patterns.terms import TOKEN
from entrelinhas.errors import InputError, UsageError
from entrelinhas.ingest.cleaning import clean_line
from entrelinhas.queries import neighbours, service, topics
from entrelinhas.schema.database import scalar
from entrelinhas.schema.statements import Statements
from entrelinhas.workspace.base import T, row_limit
from entrelinhas.workspace.jobs import Jobs
from entrelinhas.workspace.method import Method, MethodOptions

log = logging.getLogger(__name__)

SQL = Statements(__file__)
NEAREST = 50
MOST_PASSAGES = 1000
LONGEST_PHRASE = 5000


class Neighbours(Jobs[T]):
    def similar(
        self,
        query: int | str,
        topic: str | None = None,
        *,
        limit: int | None = None,
        **options: Unpack[MethodOptions],
    ) -> T:
        """Show the windows closest to a window, given by its id or text, or to any typed phrase."""
        method = Method(**options)
        if method.share is not None:
            raise UsageError("--share does not apply to one window. Pass --threshold or --limit.")
        if str(query).isdecimal():
            sought = self._stored_query(int(query))
        else:
            sought = self._typed_query(clean_line(str(query)), self._topic(topic), method)
        rows = neighbours.nearest(
            self._connection,
            **{"item_id": None, "embedding": None, **sought},
            measure=method.measure,
            same_pos=method.same_pos,
            book_ids=self._subcorpus(method.where),
            threshold=method.threshold,
            limit=NEAREST if limit is None and method.threshold is None else row_limit(limit),
        )
        if method.measure != "cosine":
            rows.columns[rows.columns.index("similarity")] = "distance"
        return self._present(rows)

    def embed_passages(self, off: bool = False) -> T:
        """Have workers embed and index every sentence, of later books too; or stop, and delete that."""
        with self._connection.transaction():
            self._connection.execute(SQL["embed_passages"], {"wanted": not off})
            if off:
                self._connection.execute(SQL["forget_passages"])
        if not off:
            log.info("Queued. `entrelinhas work` embeds them.")
        return self._present(service.status(self._connection, ["passages"]))

    def passages(self, query: int | str, topic: str | None = None, limit: int = NEAREST) -> T:
        """Find sentences like a pattern's, or like a phrase, that have none of the topic's words."""
        if not 0 < limit <= MOST_PASSAGES:
            raise UsageError(f"--limit must be from 1 to {MOST_PASSAGES}.")
        if not scalar(self._connection, SQL["embeds_passages"]):
            raise InputError(
                "Only sentences with a target word are embedded. Run `entrelinhas embed passages`."
            )
        self._note_backlog("passages")
        if str(query).isdecimal():
            pattern = self._pattern(int(query))
            topic, embedding = (
                topic or pattern.topic,
                neighbours.pattern_centroid(self._connection, pattern.pattern_id),
            )
        else:
            embedding = self._embed(clean_line(str(query)))
        if topic or len(topics.topic_ids(self._connection)) == 1:
            topic = self._topic(topic)
        return self._present(neighbours.passages(self._connection, embedding, topic, limit))

    def _stored_query(self, item_id: int) -> dict[str, Any]:
        if found := neighbours.find_item(self._connection, item_id):
            return dict(found._asdict())
        raise InputError(f"There is no window {item_id}. `entrelinhas patterns --centres` shows some ids.")

    def _typed_query(self, phrase: str, topic: str, method: Method) -> dict[str, Any]:
        space_id, tokens = self._space(topic, method), TOKEN.findall(phrase)
        found = method.unit != "sentence" and neighbours.find_window(
            self._connection, space_id, " ".join(tokens)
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
        return {"space_id": space_id, "size": size, "embedding": self._embed(phrase, method.layer)}

    def _embed(self, phrase: str, layer: int | str | None = None) -> str:
        """The mean of the vectors of the phrase's tokens, as a query takes it."""
        if not 0 < len(phrase) <= LONGEST_PHRASE:
            raise UsageError(f"The phrase must have from 1 to {LONGEST_PHRASE:,} characters.")
        import numpy as np

        from entrelinhas.analysis.encoder.words import embed_words
        from entrelinhas.analysis.patterns.choices import layers_of
        from entrelinhas.schema.bulk import as_text
        from entrelinhas.workers import encoders

        model = encoders.settle(self._context)
        layers = layers_of(str(model.settings["layer"] if layer is None else layer), model.settings["depth"])
        spans = np.array([token.span() for token in TOKEN.finditer(phrase)])
        words = embed_words(encoders.encoder_of(self._context, model), [phrase], [spans], layers)
        return as_text(words.mean((0, 1)).cpu().numpy())
