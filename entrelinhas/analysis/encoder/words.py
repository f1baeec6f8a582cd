"""Pools an encoder's subword vectors into word vectors."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn import functional

from entrelinhas.analysis.encoder.encoder import Encoder
from entrelinhas.analysis.encoder.hardware import send
from entrelinhas.analysis.encoder.subwords import Indices


@torch.no_grad()
def embed_words(
    encoder: Encoder, texts: Sequence[str], spans: Sequence[Indices], layers: Sequence[int]
) -> list[NDArray[np.float32]]:
    """For each text, (layer, word, width): the mean of the subwords over each (start, end) span."""
    tokenizer = encoder.tokenizer
    # A text of characters that the tokenizer drops is read as a full stop.
    split = [each if len(each.ids) else tokenizer.split(["."])[0] for each in tokenizer.split(texts)]
    states, _ = encoder.read_joined([each.ids for each in split], layers)
    origins = np.cumsum([0] + [len(each.ids) for each in split])
    first, stop = np.hstack(
        [np.array(each.covering(words)) + at for each, words, at in zip(split, spans, origins, strict=False)]
    )
    counts = stop - first
    bags = np.cumsum(counts) - counts
    members = np.repeat(first - bags, counts) + np.arange(counts.sum())
    indices, offsets = send(members, encoder.device), send(bags, encoder.device)
    words = torch.stack([functional.embedding_bag(indices, layer.float(), offsets) for layer in states])
    return [each.numpy() for each in words.cpu().split([len(each) for each in spans], 1)]
