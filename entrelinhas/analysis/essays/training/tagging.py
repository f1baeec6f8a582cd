"""Trains the tagger of proposals on labelled passages."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from entrelinhas.analysis.essays.proposal.tagger import Network, Words

EPOCHS, BATCH, LEARNING_RATE = 20, 12, 8e-3
UNLABELLED = -100


class Passage(NamedTuple):
    words: Words
    tags: Tensor
    """For each word, its place in TAGS, or UNLABELLED."""


def fit_network(passages: Sequence[Passage], seed: int) -> Network:
    torch.manual_seed(seed)
    random = np.random.default_rng(seed)
    states = torch.cat([each.words.states for each in passages[::4]]).float()
    network = Network(states.shape[1])
    network.centre.copy_(states.mean(0))
    network.spread.copy_(3 * states.std(0) + 1e-3)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1)
    count = -(-len(passages) // BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, LEARNING_RATE, total_steps=EPOCHS * count, pct_start=0.15
    )
    lengths = np.array([len(each.tags) for each in passages])
    for _ in range(EPOCHS):
        # Passages of like length go together, to spare padding.
        batches = np.array_split(np.argsort(lengths * random.uniform(0.85, 1.15, len(lengths))), count)
        for number in random.permutation(count):
            words, tags = zip(*(passages[at] for at in batches[number]), strict=True)
            padded = Words(*(pad_sequence(list(each), batch_first=True) for each in zip(*words, strict=True)))
            wanted = pad_sequence(list(tags), batch_first=True, padding_value=UNLABELLED)
            loss = functional.cross_entropy(network(padded).flatten(0, 1), wanted.flatten())
            optimiser.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
            schedule.step()
    return network.eval()
