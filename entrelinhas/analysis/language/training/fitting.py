"""Trains the network on a fresh mix of treebanks and novels in each epoch."""

import logging
from collections.abc import Callable, Iterator
from itertools import islice
from random import Random

import numpy as np
import numpy.typing as npt
import torch
from torch import Tensor, nn

from entrelinhas.analysis.language.neural.features import FEATURES_PER_WORD
from entrelinhas.analysis.language.neural.network import Network
from entrelinhas.analysis.language.training.corpora import Word
from entrelinhas.analysis.language.training.labels import UNLABELLED
from entrelinhas.analysis.language.training.novel_style import recast

Passage = tuple[int, npt.NDArray[np.int64]]  # its treebank, and a row for each word

_BATCH_WORDS = 1200
_LEARNING_RATE = 3e-3
_SHARES = (1.0, 0.5, 0.25)  # of each treebank, in an epoch
_NOVEL_PARAGRAPHS = 700
_RECAST_SHARE = 0.15
# Hiding a word's name or vector teaches the network to manage with the words that it has never seen.
HIDING = torch.tensor([0.3, 0.05, 0.05, 0.1, 0.2, 0.3, 0.2, 0.0, 0.0, 0.0, 0.05, 0.05])
_LOSS_WEIGHTS = (1.0, 0.5, 0.5, 2.0)

log = logging.getLogger(__name__)


def _passages(sentences: list[list[Word]], share: float, random: Random) -> Iterator[list[Word]]:
    """Join runs of sentences, so that there are sentence starts to find."""
    remaining = (recast(words, random) if random.random() < _RECAST_SHARE else words for words in sentences)
    while run := list(islice(remaining, random.randint(1, 5))):
        if random.random() < share:
            yield [word for sentence in run for word in sentence]


def batches(passages: list[Passage], random: Random, words: int = _BATCH_WORDS) -> list[list[Passage]]:
    random.shuffle(passages)
    groups: list[list[Passage]] = [[]]
    for passage in sorted(passages, key=lambda passage: len(passage[1])):
        if (len(groups[-1]) + 1) * len(passage[1]) > words and len(groups[-1]) >= 12:
            groups.append([])
        groups[-1].append(passage)
    random.shuffle(groups)
    return groups


def rate_share(progress: float) -> float:
    """The learning rate rises, holds, and falls to nothing."""
    return min(progress / 0.02, 1, (1 - progress) / 0.7)


def _loss(network: Network, batch: list[Passage], bfloat16: bool) -> Tensor:
    rows = [torch.from_numpy(passage) for _, passage in batch]
    inputs = nn.utils.rnn.pad_sequence(rows, batch_first=True)[..., : FEATURES_PER_WORD + 1]
    inputs = inputs * (torch.rand(inputs.shape) >= HIDING)
    treebanks, lengths = torch.tensor([(treebank, len(passage)) for treebank, passage in batch]).T
    with torch.autocast("cpu", torch.bfloat16, enabled=bfloat16):
        scores = network(inputs[..., :-1], inputs[..., -1], treebanks, lengths)
    labels = torch.cat(rows)[:, FEATURES_PER_WORD + 1 :].T
    losses = [
        weight
        * nn.functional.cross_entropy(
            found, wanted, ignore_index=UNLABELLED, reduction="sum", label_smoothing=0.01
        )
        for weight, found, wanted in zip(_LOSS_WEIGHTS, scores, labels, strict=True)
    ]
    return torch.stack(losses).sum() / _BATCH_WORDS


def fit(
    network: Network,
    treebanks: list[list[list[Word]]],
    paragraphs: list[list[Word]],
    row: Callable[[Word], list[int]],
    epochs: int,
    bfloat16: bool,
) -> None:
    random = Random(0)
    optimiser = torch.optim.AdamW(network.parameters(), betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    network.train()
    for epoch in range(epochs):
        texts = [(0, words) for words in random.sample(paragraphs, min(_NOVEL_PARAGRAPHS, len(paragraphs)))]
        for treebank, (sentences, share) in enumerate(zip(treebanks, _SHARES, strict=True)):
            texts += [(treebank, words) for words in _passages(sentences, share, random)]
        steps = batches([(treebank, np.array(list(map(row, words)))) for treebank, words in texts], random)
        total = 0.0
        for step, batch in enumerate(steps):
            optimiser.param_groups[0]["lr"] = _LEARNING_RATE * rate_share(
                (epoch + (step + 1) / len(steps)) / epochs
            )
            optimiser.zero_grad()
            loss = _loss(network, batch, bfloat16)
            loss.backward()
            nn.utils.clip_grad_norm_(network.layers.parameters(), 1.0)
            optimiser.step()
            total += loss.item()
        log.info("Epoch %d of %d: loss %.4f", epoch + 1, epochs, total / len(steps))
    network.eval()
