"""Says which element of a proposal each word belongs to, from the sentence encoder's states."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from entrelinhas.analysis.essays.proposal.elements import TOKEN
from entrelinhas.analysis.essays.proposal.wording import ACTION, CALL, DETAIL, EFFECT, INSTITUTION, MEANS
from entrelinhas.analysis.essays.reading import Meaning
from entrelinhas.analysis.essays.text.spans import WORD, fold
from entrelinhas.analysis.essays.weights import Array

TAGS = ("none", "agent", "action", "means", "effect", "detail", "null_action")
SIGNS = (",;", "-–—", "(", ")", ":", '"“”')
# A few hundred labelled essays cannot teach every usual wording, so the network is shown where they occur.
WORDINGS = (CALL, INSTITUTION, ACTION, MEANS, EFFECT, DETAIL)
CUES = len(SIGNS) + 2 + len(WORDINGS)
BUCKETS, AFFIX_WIDTH, WIDTH = 4096, 24, 96
STEM, ENDING = 5, 3


class Words(NamedTuple):
    """A run of words, as the network takes them."""

    states: Tensor
    cues: Tensor
    """The signs before each, whether it opens a sentence or has a capital, and the wordings it starts."""
    affixes: Tensor


def words_of(meaning: Meaning) -> Words:
    cues, affixes = [], []
    for sentence in meaning.sentences:
        end = 0
        for word, wordings in zip(WORD.finditer(sentence), _wordings(sentence), strict=True):
            gap, key = set(sentence[end : word.start()]), fold(word[0])
            before = (not gap.isdisjoint(signs) for signs in SIGNS)
            cues.append([*before, end == 0, word[0].istitle(), *wordings])
            affixes.append([crc32(each.encode()) % BUCKETS for each in (key[:STEM], f"-{key[-ENDING:]}")])
            end = word.end()
    states = torch.from_numpy(np.concatenate(meaning.words))
    return Words(states, torch.tensor(cues, dtype=torch.float32), torch.tensor(affixes))


def _wordings(sentence: str) -> list[list[bool]]:
    """For each word, which of the usual wordings start at it, or at the sign before it."""
    tokens = TOKEN.findall(sentence)
    line, at, signs, found = "".join(f"{fold(token)} " for token in tokens), 0, [], []
    for token in tokens:
        signs.append(at)
        at += len(fold(token)) + 1
        if WORD.match(token):
            found.append([any(wording.match(line, start) for start in signs) for wording in WORDINGS])
            signs.clear()
    return found


class Network(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.centre = nn.Parameter(torch.zeros(width), requires_grad=False)
        self.spread = nn.Parameter(torch.ones(width), requires_grad=False)
        self.states = nn.Linear(width, WIDTH)
        self.affixes = nn.Embedding(BUCKETS, AFFIX_WIDTH)
        nn.init.normal_(self.affixes.weight, std=0.2)
        self.context = nn.LSTM(WIDTH + CUES + 2 * AFFIX_WIDTH, WIDTH, batch_first=True, bidirectional=True)
        self.dropout = nn.Dropout(0.3)
        self.output = nn.Linear(2 * WIDTH, len(TAGS))

    def forward(self, words: Words) -> Tensor:
        """(run, word, tag), in logits."""
        states = self.states((words.states.float() - self.centre) / self.spread)
        learned = self.dropout(torch.cat([states, self.affixes(words.affixes).flatten(2)], 2))
        found, _ = self.context(torch.cat([learned, 2 * words.cues], 2))
        logits: Tensor = self.output(self.dropout(found))
        return logits


class Tagger:
    """Averages a few networks, which were trained on different shares of the labelled essays."""

    def __init__(self, networks: Sequence[Network]) -> None:
        self._networks = nn.ModuleList(networks).eval()

    @classmethod
    def load(cls, path: Path) -> "Tagger":
        weights = load_file(path)
        tagger = cls([Network(len(each)) for name, each in weights.items() if name.endswith(".centre")])
        tagger._networks.load_state_dict(weights)
        return tagger

    def save(self, path: Path) -> None:
        save_file({name: each.half() for name, each in self._networks.state_dict().items()}, path)

    @torch.no_grad()
    def __call__(self, meaning: Meaning) -> Array:
        """(word, tag), in probabilities."""
        run = Words(*(each[None] for each in words_of(meaning)))
        return torch.stack([network(run)[0].softmax(1) for network in self._networks]).mean(0).numpy()
