"""Stores a vector for every sentence, so that any passage can be searched for."""

from itertools import repeat

from entrelinhas.analysis.encoder.words import range_means
from entrelinhas.schema.bulk import copy_rows, pack
from entrelinhas.workers.books.sentences import Sentences
from entrelinhas.workers.context import Context
from entrelinhas.workers.models import encoders

COLUMNS = "model_id int4, sentence_id int4, embedding bytea"

prepare = encoders.settle


def process(context: Context, sentence_ids: list[int]) -> None:
    model, sentences = prepare(context), Sentences(context.connection, sentence_ids)
    means = range_means(sentences.embed(context, model)["default"], sentences.starts, sentences.stops)
    rows = zip(repeat(model.model_id), sentences.ids.tolist(), pack(means.half().cpu().numpy()))
    copy_rows(context.connection, "passage_vector", COLUMNS, rows)
