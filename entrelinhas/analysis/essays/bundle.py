"""Everything that the shipped grader learned, and the folder that holds it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

import numpy as np

from entrelinhas.analysis.encoder.checkpoint import Checkpoint, Pin, find_pinned
from entrelinhas.analysis.encoder.subwords import Indices
from entrelinhas.analysis.essays.estimate.features import FEATURES
from entrelinhas.analysis.essays.estimate.marking import Marker
from entrelinhas.analysis.essays.release import CARD, VOCABULARY, WEIGHTS
from entrelinhas.analysis.essays.theme.passages import PassageModel
from entrelinhas.analysis.essays.theme.topic import TopicModel
from entrelinhas.analysis.essays.training.splits import theme_of
from entrelinhas.analysis.essays.weights import Array, from_bytes, to_bytes
from entrelinhas.errors import ModelError


@dataclass(frozen=True)
class Bundle:
    topic: TopicModel
    passages: PassageModel
    marker: Marker
    stock_phrases: Array
    subject_words: Array
    themes: Array
    """Hashes of the themes that it was trained on."""

    def save(self, folder: Path, encoders: Mapping[str, Pin]) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / WEIGHTS).write_bytes(to_bytes(self))
        card = {"encoders": {use: pin._asdict() for use, pin in encoders.items()}, "features": FEATURES}
        (folder / CARD).write_text(json.dumps(card, indent=2, ensure_ascii=False) + "\n", encoding="utf-8")


def load_bundle(folder: Path) -> Bundle:
    if (fitted := json.loads((folder / CARD).read_bytes())["features"]) != FEATURES:
        differing = ", ".join(sorted({*fitted} ^ {*FEATURES})) or "their order"
        raise ModelError(f"The grader's weights were fitted on other features ({differing}). Rebuild them.")
    return from_bytes(Bundle, (folder / WEIGHTS).read_bytes())


def encoders_of(folder: Path) -> dict[str, Checkpoint]:
    """`style` is the masked language model, and `meaning` the sentence encoder."""
    pins = json.loads((folder / CARD).read_bytes())["encoders"]
    return {use: find_pinned(Pin(**pin)) for use, pin in pins.items()}


def vocabulary_of(folder: Path) -> Indices:
    return np.asarray(np.load(folder / VOCABULARY), np.int64)


def theme_hash(prompt_title: str) -> int:
    return crc32(theme_of(prompt_title).encode())
