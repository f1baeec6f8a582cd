"""Stores the vector of every word of the sentences that someone is reading closely."""

from itertools import repeat

import numpy as np

from entrelinhas.schema.bulk import copy_rows, pack
from entrelinhas.workers.books.sentences import Sentences
from entrelinhas.workers.context import Context
from entrelinhas.workers.models import encoders

COLUMNS = "model_id int4, sentence_id int4, position int4, embedding bytea"

prepare = encoders.settle


def process(context: Context, sentence_ids: list[int]) -> None:
    model, sentences = prepare(context), Sentences(context.connection, sentence_ids)
    vectors = sentences.embed(context, model)["default"].half().cpu().numpy()
    counts = sentences.stops - sentences.starts
    owners = np.repeat(sentences.ids, counts)
    positions = np.arange(len(vectors)) - np.repeat(sentences.starts, counts)
    rows = zip(repeat(model.model_id), owners.tolist(), positions.tolist(), pack(vectors))
    copy_rows(context.connection, "word_vector", COLUMNS, rows)
