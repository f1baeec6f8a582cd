"""Runs the books' encoder over stored sentences."""

from collections.abc import Collection
from itertools import chain

import numpy as np
from torch import Tensor

from entrelinhas.analysis.encoder.words import embed_words
from entrelinhas.analysis.patterns.choices import layers_of
from entrelinhas.schema.database import Connection
from entrelinhas.schema.statements import Statements
from entrelinhas.workers.context import Context
from entrelinhas.workers.models import encoders
from entrelinhas.workers.models.registry import Model

SQL = Statements(__file__)


class Sentences:
    """Stored sentences, in the order of their ids, with their tokens laid end to end."""

    def __init__(self, connection: Connection, sentence_ids: Collection[int]) -> None:
        rows = connection.execute(SQL["sentences"], {"ids": list(sentence_ids)}, binary=True).fetchall()
        self.ids = np.array([row.sentence_id for row in rows])
        self.texts: list[str] = [row.text for row in rows]
        self.forms: list[str] = list(chain.from_iterable(row.forms for row in rows))
        self.tags: list[str] = list(chain.from_iterable(row.tags for row in rows))
        counts = np.array([len(row.forms) for row in rows], dtype=np.int64)
        self.stops = counts.cumsum()
        self.starts = self.stops - counts
        offsets = np.fromiter(chain.from_iterable(row.offsets for row in rows), np.int64)
        self._spans = np.column_stack([offsets, offsets + np.fromiter(map(len, self.forms), np.int64)])

    def embed(
        self, context: Context, model: Model, options: Collection[str] = ("default",)
    ) -> dict[str, Tensor]:
        """Word vectors by layer option, on the encoder's device, from one pass for all the options."""
        shape = model.settings
        wanted = {
            option: layers_of(str(shape["layer"]) if option == "default" else option, shape["depth"])
            for option in options
        }
        layers = sorted({layer for each in wanted.values() for layer in each})
        spans = np.split(self._spans, self.starts[1:])
        words = embed_words(encoders.encoder_of(context, model), self.texts, spans, layers)
        return {option: _mean(words, layers.index(each[0]), len(each)) for option, each in wanted.items()}


def _mean(layers: Tensor, first: int, count: int) -> Tensor:
    return layers[first] if count == 1 else layers[first : first + count].mean(0)
