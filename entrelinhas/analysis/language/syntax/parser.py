"""Finds the head and the relation of each word, from what the tagger's network made of it."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from entrelinhas.analysis.language.neural.recurrence import Indices, padded_batches
from entrelinhas.analysis.language.syntax.network import ParserNetwork
from entrelinhas.analysis.language.syntax.trees import choose_heads


class Parser(NamedTuple):
    network: ParserNetwork
    relations: list[str]

    def parse(self, states: Tensor, words: Tensor, lengths: Indices) -> tuple[list[int | None], list[str]]:
        """Take sentences laid end to end. Give each word's head within its sentence, and its relation."""
        heads, columns = np.zeros((2, len(words)), dtype=np.int64)
        root = self.relations.index("root")
        for places, sizes, is_word in padded_batches(lengths):
            rows = self.network(states[places], words[places], sizes * 0, sizes)
            found = torch.from_numpy(choose_heads(self.network.arcs(rows, sizes).numpy(), sizes.numpy()))
            scores = self.network.relations(rows, found)
            scores[..., root] = torch.where(found == torch.arange(found.shape[1]), torch.inf, -torch.inf)
            here = places[is_word].numpy()
            heads[here], columns[here] = (
                found[is_word].numpy(),
                scores.numpy().argmax(axis=-1)[is_word.numpy()],
            )
        return np.where(columns == root, np.array(None), heads).tolist(), [
            self.relations[column] for column in columns.tolist()
        ]
