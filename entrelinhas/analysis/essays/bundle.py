"""Everything that the shipped grader learned, and the folder that holds it."""

import json
from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

from entrelinhas.analysis.essays.estimate.marking import Marker
from entrelinhas.analysis.essays.theme.passages import PassageModel
from entrelinhas.analysis.essays.theme.topic import TopicModel
from entrelinhas.analysis.essays.training.splits import theme_of
from entrelinhas.analysis.essays.weights import Array, from_bytes, to_bytes

SHIPPED = Path(__file__).parent / "shipped"
WEIGHTS, ENCODERS = "model.safetensors", "encoders.json"


@dataclass(frozen=True)
class Bundle:
    topic: TopicModel
    passages: PassageModel
    marker: Marker
    stock_phrases: Array
    subject_words: Array
    themes: Array
    """Hashes of the themes that it was trained on."""

    def save(self, folder: Path, encoders: dict[str, str]) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / WEIGHTS).write_bytes(to_bytes(self))
        (folder / ENCODERS).write_text(json.dumps(encoders, indent=2) + "\n", encoding="utf-8")


def load_bundle(folder: Path) -> tuple[Bundle, dict[str, str]]:
    return from_bytes(Bundle, (folder / WEIGHTS).read_bytes()), encoders_of(folder)


def encoders_of(folder: Path) -> dict[str, str]:
    return dict(json.loads((folder / ENCODERS).read_bytes()))


def theme_hash(prompt_title: str) -> int:
    return crc32(theme_of(prompt_title).encode())
