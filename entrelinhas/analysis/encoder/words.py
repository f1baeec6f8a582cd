"""Pools an encoder's subword vectors into word vectors, on the encoder's device."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from entrelinhas.analysis.encoder.encoder import Encoder
from entrelinhas.analysis.encoder.hardware import send
from entrelinhas.analysis.encoder.subwords import Indices


@torch.no_grad()
def embed_words(
    encoder: Encoder, texts: Sequence[str], spans: Sequence[Indices], layers: Sequence[int]
) -> Tensor:
    """(layer, word, width), with the texts end to end: the mean of the subwords over each (start, end)."""
    tokenizer = encoder.tokenizer
    # A text of characters that the tokenizer drops is read as a full stop.
    split = [each if len(each.ids) else tokenizer.split(["."])[0] for each in tokenizer.split(texts)]
    states, _ = encoder.read_joined([each.ids for each in split], layers)
    origins = np.cumsum([0] + [len(each.ids) for each in split])
    starts, stops = np.hstack(
        [np.array(each.covering(words)) + at for each, words, at in zip(split, spans, origins, strict=False)]
    )
    return torch.stack([range_means(layer.float(), starts, stops) for layer in states])


def range_means(vectors: Tensor, starts: Indices, stops: Indices) -> Tensor:
    """For each start and stop, the mean of vectors[start:stop]."""
    counts = stops - starts
    bags = np.cumsum(counts) - counts
    members = np.repeat(starts - bags, counts) + np.arange(counts.sum())
    return functional.embedding_bag(send(members, vectors.device), vectors, send(bags, vectors.device))
