"""Runs the trained networks over tokens: tags, features, lemmas and sentence starts, and then the trees."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from functools import lru_cache
from itertools import chain, pairwise
from pathlib import Path
from typing import NamedTuple, cast

import numpy as np
import torch
from safetensors.torch import load_file, save
from torch import Tensor

from entrelinhas.analysis.encoder.hardware import pick_dtype
from entrelinhas.analysis.language.boundaries import settle_starts
from entrelinhas.analysis.language.neural.decoding import CACHED_FORMS, Decoder
from entrelinhas.analysis.language.neural.inventory import Inventory
from entrelinhas.analysis.language.neural.network import STATE_WIDTH, Network
from entrelinhas.analysis.language.neural.recurrence import padded_batches
from entrelinhas.analysis.language.nouns import stand_ins
from entrelinhas.analysis.language.spelling import modernise
from entrelinhas.analysis.language.syntax.agreement import demote_false_subjects, free_late_subjects
from entrelinhas.analysis.language.syntax.network import ParserNetwork
from entrelinhas.analysis.language.syntax.parser import Parser

_INVENTORY, _TAGGER, _PARSER = "inventory.json.xz", "weights.safetensors", "parser.safetensors"
_SCORED_AT_ONCE = 2000


class Text(NamedTuple):
    """Tokens whose ends no sentence crosses."""

    forms: list[str]
    spaces: list[bool]
    is_one_sentence: bool = False

    def starts(self, guesses: Sequence[bool]) -> list[bool]:
        if self.is_one_sentence:
            return [True] + [False] * (len(guesses) - 1)
        return settle_starts(self.forms, self.spaces, guesses)


class Labels(NamedTuple):
    """Each list runs over the tokens of some texts, laid end to end."""

    lemmas: list[str]
    tags: list[str]
    morphs: list[str]
    heads: list[int | None]  # within the sentence
    deps: list[str | None]
    starts: list[bool]


Annotate = Callable[[Sequence[Text]], Labels]


class Annotator:
    def __init__(self, inventory: Inventory, tagger: Network, parser: ParserNetwork | None = None) -> None:
        self.inventory, self.tagger, self.parser = inventory, tagger.eval(), parser and parser.eval()
        self._decoder = Decoder(inventory, tagger.capitals().tolist())
        self._encode = lru_cache(maxsize=CACHED_FORMS)(inventory.encode)

    @classmethod
    def load(cls, folder: Path, dtype: torch.dtype | None = None) -> "Annotator":
        inventory, dtype = Inventory.load(folder / _INVENTORY), dtype or pick_dtype(torch.device("cpu"))
        tagger = inventory.new_network()
        # A pipeline trained by an earlier release has none.
        parser = inventory.new_parser() if (folder / _PARSER).exists() else None
        for network, name in ((tagger, _TAGGER), (parser, _PARSER)):
            if network:
                network.to(dtype).load_state_dict(load_file(folder / name))
        return cls(inventory, tagger, parser)

    def save(self, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        self.inventory.save(folder / _INVENTORY)
        for network, name in ((self.tagger, _TAGGER), (self.parser, _PARSER)):
            (folder / name).unlink(missing_ok=True)
            if network:
                # Not save_file, which leaves the file readable by its owner alone.
                (folder / name).write_bytes(save(deepcopy(network).half().state_dict()))

    @torch.inference_mode()
    def annotate(self, texts: Sequence[Text]) -> Labels:
        """Label texts that have at least one token each."""
        forms = list(map(self._decoder.calmed, chain.from_iterable(text.forms for text in texts)))
        read_as = forms.copy()
        for place, noun in stand_ins(list(map(modernise, forms))):
            read_as[place] = noun.title() if forms[place].istitle() else noun
        numbers = {form: number for number, form in enumerate(dict.fromkeys(read_as))}
        inputs = torch.tensor(list(map(self._encode, numbers)))[np.array(list(map(numbers.get, read_as)))]
        states = self._read(inputs, [len(text.forms) for text in texts])

        labels = Labels([], [], [], [], [], [])
        guesses = []
        for first in range(0, len(forms), _SCORED_AT_ONCE):
            here = slice(first, first + _SCORED_AT_ONCE)
            scores = self.tagger.score(states[here])
            for column, found in zip(labels, self._decoder.decode(forms[here], scores), strict=False):
                cast(list[str], column).extend(found)
            guesses += (scores.start[:, 1] > scores.start[:, 0]).tolist()
        for text in texts:
            first = len(labels.starts)
            labels.starts.extend(text.starts(guesses[first : first + len(text.forms)]))

        if self.parser is None:
            return labels._replace(heads=[None] * len(forms), deps=[None] * len(forms))
        lengths = np.diff(np.flatnonzero([*labels.starts, True]))
        heads, deps = Parser(self.parser, self.inventory.relations).parse(states, inputs[:, -1], lengths)
        for first, last in pairwise([0, *lengths.cumsum().tolist()]):
            free_late_subjects(forms[first:last], heads[first:last], own := deps[first:last])
            demote_false_subjects(labels.morphs[first:last], heads[first:last], own)
            labels.deps.extend(own)
        return labels._replace(heads=heads)

    def _read(self, inputs: Tensor, lengths: list[int]) -> Tensor:
        states = self.tagger.word.weight.new_empty(len(inputs), STATE_WIDTH)
        for places, sizes, is_word in padded_batches(np.array(lengths)):
            rows = inputs[places]
            states[places[is_word]] = self.tagger.read(rows[..., :-1], rows[..., -1], sizes * 0, sizes)[
                is_word
            ]
        return states
