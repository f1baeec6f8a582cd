"""Runs each encoder once over each essay."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from math import ceil

import numpy as np
import torch

from entrelinhas.analysis.encoder.checkpoint import Checkpoint
from entrelinhas.analysis.encoder.encoder import Encoder
from entrelinhas.analysis.encoder.subwords import Indices, Subwords
from entrelinhas.analysis.essays.essay import Essay, Prompt
from entrelinhas.analysis.essays.reading import Meaning, Reading, Style
from entrelinhas.analysis.essays.text.draft import Draft, prepare
from entrelinhas.analysis.essays.text.spans import WORD, find_sentences, flatten
from entrelinhas.analysis.essays.weights import Array

MASK_EVERY = 6
# Of twelve layers, the fifth, the eighth and the eleventh.
DEPTHS = (0.4, 0.65, 0.9)
SYNTAX_DEPTH = 0.55
PROMPT_SENTENCES = 40


class Reader:
    def __init__(
        self,
        style: Checkpoint,
        meaning: Checkpoint,
        device: str | None = None,
        precision: str = "float",
        vocabulary: Indices | None = None,
    ) -> None:
        self.style_encoder = Encoder(replace(style, precision=precision), device, vocabulary=vocabulary)
        # Never in integers: it is cheap, and rounding could tip a check that annuls.
        shared = self.style_encoder.tokenizer if meaning.splits_like(style) else None
        self._meaning = Encoder(meaning, device, tokenizer=shared)
        self.read_prompt = lru_cache(maxsize=256)(self._read_prompt)

    def read(self, essays: Sequence[Essay]) -> list[Reading]:
        drafts = [prepare(essay) for essay in essays]
        meanings = self.meanings([[sentence.text for sentence in draft.sentences] for draft in drafts])
        return [
            Reading(draft, meaning, self.read_prompt(draft.essay.prompt), style)
            for draft, meaning, style in zip(drafts, meanings, self.styles(drafts), strict=True)
        ]

    def meanings(self, texts: Sequence[list[str]]) -> list[Meaning]:
        encoder = self._meaning
        sentences = [sentence for text in texts for sentence in text]
        # A sentence that the tokenizer drops whole is read as a full stop.
        (stop,) = encoder.tokenizer.split(["."])
        split = [each if len(each.ids) else stop for each in encoder.tokenizer.split(sentences)]
        layers = [ceil(encoder.network.depth * SYNTAX_DEPTH), encoder.network.depth]
        found = encoder.read([each.ids for each in split], layers) if split else []
        states = [each.states.half().cpu().numpy() for each in found]
        last, words = (each[1] for each in states), map(_word_states, sentences, split, states)
        return [
            Meaning.of(text, list(islice(last, len(text))), list(islice(words, len(text)))) for text in texts
        ]

    def styles(self, drafts: Sequence[Draft]) -> list[Style]:
        if not drafts:
            return []
        encoder = self.style_encoder
        split = encoder.tokenizer.split([draft.body for draft in drafts])
        layers = [ceil(encoder.network.depth * depth) for depth in DEPTHS]
        masks = [np.arange(len(each.ids)) % MASK_EVERY == MASK_EVERY // 2 for each in split]
        found = encoder.read([each.ids for each in split], layers, masks)
        styles = []
        for draft, subwords, mask, (states, surprisal) in zip(drafts, split, masks, found, strict=True):
            ends = np.cumsum([len(sentence.text) + 1 for sentence in draft.sentences])
            sentence = np.searchsorted(ends, subwords.offsets[:, 1])
            hidden = torch.from_numpy(mask).to(states.device)
            middle, edge = states[1].float(), max(1, len(mask) // 4)
            parts = (middle[hidden], middle[:edge], middle[-edge:])
            means = [*states[:, ~hidden].float().mean(1), *(part.mean(0) for part in parts)]
            pooled = torch.cat(means).nan_to_num().cpu().numpy()
            styles.append(Style(surprisal.cpu().numpy()[mask], sentence[mask], pooled))
        return styles

    def _read_prompt(self, prompt: Prompt) -> Meaning:
        sentences = [flatten(span.of(prompt.text)) for span in find_sentences(prompt.text)]
        return self.meanings([[flatten(prompt.title), *sentences[:PROMPT_SENTENCES]]])[0]


def _word_states(sentence: str, subwords: Subwords, states: Array) -> Array:
    """Each word's mean over its subwords, with the layers side by side."""
    spans = np.array([word.span() for word in WORD.finditer(sentence)], np.int64).reshape(-1, 2)
    first, stop = subwords.covering(spans)
    sums = np.pad(np.concatenate(states, 1), ((1, 0), (0, 0))).cumsum(0, dtype=np.float32)
    return np.asarray((sums[stop] - sums[first]) / (stop - first)[:, None], np.float16)
