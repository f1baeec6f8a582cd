"""Trains the parser over the finished tagger, on a fresh mix of the treebanks in each epoch."""

import logging
from collections.abc import Iterator
from functools import cache
from random import Random

import numpy as np
import torch
from torch import Tensor, nn

from entrelinhas.analysis.language.neural.inventory import Inventory
from entrelinhas.analysis.language.neural.network import Network
from entrelinhas.analysis.language.syntax.network import ParserNetwork
from entrelinhas.analysis.language.training.corpora import Word
from entrelinhas.analysis.language.training.fitting import HIDING, Passage, batches, rate_share
from entrelinhas.analysis.language.training.labels import UNLABELLED
from entrelinhas.analysis.language.training.novel_syntax import as_in_a_novel

_MATRIX_RATE, _OTHER_RATE = 4e-3, 3e-3
_DECAY = 0.1
_SHARES = (1.0, 0.7, 0.35)  # of each treebank, in an epoch
_NOVEL_SHARE = 0.45
_BATCH_WORDS = 2400
_AS_IN_BOSQUE = {"ccomp:speech": "parataxis", "nsubj:outer": "nsubj", "det:poss": "det", "expl:pv": "expl"}

log = logging.getLogger(__name__)


def _sentences(treebanks: list[list[list[Word]]], random: Random) -> Iterator[tuple[int, list[Word]]]:
    for treebank, (sentences, share) in enumerate(zip(treebanks, _SHARES, strict=True)):
        for words, following in zip(sentences, [*sentences[1:], sentences[0]], strict=True):
            if random.random() < share:
                is_recast = random.random() < _NOVEL_SHARE
                yield treebank, as_in_a_novel(words, following, random) if is_recast else words


def _loss(tagger: Network, parser: ParserNetwork, batch: list[Passage], bfloat16: bool) -> Tensor:
    rows = nn.utils.rnn.pad_sequence([torch.from_numpy(row) for _, row in batch], batch_first=True)
    inputs, heads, relations = rows[..., :-2], rows[..., -2], rows[..., -1]
    # The tagger knows these sentences by heart. Hiding some of their features makes it err as on new ones.
    inputs = inputs * (torch.rand(inputs.shape) >= HIDING * 0.7)
    treebanks, lengths = torch.tensor([(treebank, len(row)) for treebank, row in batch]).T
    with torch.autocast("cpu", torch.bfloat16, enabled=bfloat16):
        with torch.no_grad():
            states = tagger.read(inputs[..., :-1], inputs[..., -1], treebanks * 0, lengths)
        read = parser(states.bfloat16() if bfloat16 else states, inputs[..., -1], treebanks, lengths)
        arcs, names = parser.arcs(read, lengths), parser.relations(read, heads)
    is_word = torch.arange(rows.shape[1]) < lengths[:, None]
    return nn.functional.cross_entropy(arcs[is_word], heads[is_word]) + nn.functional.cross_entropy(
        names[is_word], relations[is_word], ignore_index=UNLABELLED, label_smoothing=0.02
    )


def _optimisers(parser: ParserNetwork) -> list[torch.optim.Optimizer]:
    """Muon, for the inner matrices, needs a fraction of the epochs that Adam would."""
    inner = [parser.entry, parser.layers, parser.arc, parser.query, parser.pair]
    matrices = [values for part in inner for values in part.parameters() if values.dim() == 2]
    others = [values for values in parser.parameters() if all(values is not one for one in matrices)]
    return [
        torch.optim.Muon(matrices, _MATRIX_RATE, _DECAY, 0.9, ns_steps=4, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, _OTHER_RATE, betas=(0.9, 0.98), weight_decay=0.05, fused=True),
    ]


def fit_parser(
    parser: ParserNetwork,
    tagger: Network,
    inventory: Inventory,
    treebanks: list[list[list[Word]]],
    epochs: int,
    bfloat16: bool,
) -> None:
    random, encode = Random(0), cache(inventory.encode)
    columns = {name: column for column, name in enumerate(inventory.relations)}
    columns |= {other: columns[name] for other, name in _AS_IN_BOSQUE.items() if name in columns}

    def rows(words: list[Word]) -> list[list[int]]:
        return [
            [*encode(word.form), word.head or 0, columns.get(word.dep or "", UNLABELLED)] for word in words
        ]

    optimisers = _optimisers(parser)
    parser.train()
    for epoch in range(epochs):
        passages = [(treebank, np.array(rows(words))) for treebank, words in _sentences(treebanks, random)]
        steps, total = batches(passages, random, _BATCH_WORDS), 0.0
        for step, batch in enumerate(steps):
            share = rate_share((epoch + (step + 1) / len(steps)) / epochs)
            parser.zero_grad()
            loss = _loss(tagger, parser, batch, bfloat16)
            loss.backward()
            nn.utils.clip_grad_norm_(parser.parameters(), 1.0)
            for optimiser in optimisers:
                optimiser.param_groups[0]["lr"] = optimiser.defaults["lr"] * share
                optimiser.step()
            total += loss.item()
        log.info("Parser, epoch %d of %d: loss %.4f", epoch + 1, epochs, total / len(steps))
    parser.eval()
