"""Embeds each relevant sentence once, and stores the items around its occurrences."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import numpy as np
from torch import Tensor

from entrelinhas.analysis.patterns.choices import SENTENCE_SIZE, Pooling
from entrelinhas.analysis.patterns.pooling import pool_items
from entrelinhas.analysis.patterns.windows import Targets
from entrelinhas.schema.bulk import copy_rows, pack
from entrelinhas.schema.records import records
from entrelinhas.schema.statements import Statements
from entrelinhas.workers.books import generations
from entrelinhas.workers.books.sentences import Sentences
from entrelinhas.workers.context import Context
from entrelinhas.workers.models import encoders, registry

SQL = Statements(__file__)
ITEM_COLUMNS = "space_id int4, occurrence_id int4, size int4, text text, frame text, embedding bytea"
FILLER_COLUMNS = "space_id int4, occurrence_id int4, position int4, embedding bytea"


class Unembedded(NamedTuple):
    space_id: int
    occurrence_id: int
    sentence_id: int
    position: int
    length: int
    model_id: int
    layer: str
    pooling: Pooling


class Filler(NamedTuple):
    occurrence_id: int
    sentence_id: int
    position: int


prepare = encoders.settle


def process(context: Context, sentence_ids: list[int]) -> None:
    connection = context.connection
    missing = records(connection, Unembedded, SQL["missing"], ids=sentence_ids)
    for model_id in {row.model_id for row in missing}:
        rows = [row for row in missing if row.model_id == model_id]
        sentences = Sentences(connection, {row.sentence_id for row in rows})
        words = sentences.embed(context, registry.by_id(connection, model_id), {row.layer for row in rows})
        for (space_id, layer), grouped in groupby(rows, lambda row: (row.space_id, row.layer)):
            occurrences = list(grouped)
            copy_rows(connection, "item", ITEM_COLUMNS, _items(sentences, words[layer], occurrences))
            fillers = records(
                connection, Filler, SQL["fillers"], ids=[row.occurrence_id for row in occurrences]
            )
            vectors = _fillers(sentences, words[layer], space_id, fillers)
            copy_rows(connection, "filler_vector", FILLER_COLUMNS, vectors)
    generations.advance_spaces(connection, list({row.space_id for row in missing}))


def _fillers(
    sentences: Sentences, words: Tensor, space_id: int, fillers: list[Filler]
) -> list[tuple[object, ...]]:
    """The rows for the words that stand in a relation to the occurrences, from which classes are made."""
    numbers = np.searchsorted(sentences.ids, [row.sentence_id for row in fillers])
    places = sentences.starts[numbers] + np.array([row.position for row in fillers], dtype=np.int64)
    vectors = pack(words[places].half().cpu().numpy())
    return [
        (space_id, row.occurrence_id, row.position, vector)
        for row, vector in zip(fillers, vectors, strict=True)
    ]


def _items(
    sentences: Sentences, words: Tensor, occurrences: list[Unembedded]
) -> Iterator[tuple[object, ...]]:
    """The rows for some occurrences in one space."""
    places = np.array([(row.sentence_id, row.position, row.length) for row in occurrences])
    numbers, positions, lengths = np.searchsorted(sentences.ids, places[:, 0]), places[:, 1], places[:, 2]
    starts = sentences.starts[numbers] + positions
    targets = Targets(starts, starts + lengths, sentences.starts[numbers], sentences.stops[numbers])
    # All the sizes are queued on the device before the first is waited for.
    for size, vectors in list(pool_items(words, targets, occurrences[0].pooling)):
        descriptions = (
            [(sentences.texts[number], "") for number in numbers.tolist()]
            if size == SENTENCE_SIZE
            else targets.describe(size, sentences.forms, sentences.tags)
        )
        having = (occurrences[number] for number in targets.having(size))
        for row, description, vector in zip(having, descriptions, pack(vectors.cpu().numpy()), strict=True):
            yield row.space_id, row.occurrence_id, size, *description, vector
