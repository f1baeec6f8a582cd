"""Runs the books' encoder over stored sentences."""

from collections.abc import Collection
from typing import Any

import numpy as np

from entrelinhas.analysis.encoder.words import embed_words
from entrelinhas.analysis.patterns.choices import layers_of
from entrelinhas.analysis.patterns.windows import EmbeddedSentence
from entrelinhas.schema.statements import Statements
from entrelinhas.workers import encoders
from entrelinhas.workers.context import Context

SQL = Statements(__file__)


def embed_sentences(
    context: Context, model: Any, sentence_ids: Collection[int], options: Collection[str] = ("default",)
) -> dict[str, dict[int, EmbeddedSentence]]:
    """Word vectors by layer option and sentence, from one pass however many options there are."""
    rows = context.connection.execute(SQL["sentences"], {"ids": list(sentence_ids)}).fetchall()
    wanted = {
        option: layers_of(
            str(model.settings["layer"]) if option == "default" else option, model.settings["depth"]
        )
        for option in options
    }
    layers = sorted({layer for each in wanted.values() for layer in each})
    spans = [
        np.column_stack([row.starts, np.add(row.starts, [len(form) for form in row.forms])]) for row in rows
    ]
    states = (
        embed_words(encoders.encoder_of(context, model), [row.text for row in rows], spans, layers)
        if rows
        else []
    )
    return {
        option: {
            row.sentence_id: EmbeddedSentence(
                row.text, row.forms, row.tags, words[[layers.index(layer) for layer in each]].mean(0)
            )
            for row, words in zip(rows, states, strict=True)
        }
        for option, each in wanted.items()
    }
