"""The features, words and labels that a trained network knows, in the order of its rows and outputs."""

import json
import lzma
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path

from entrelinhas.analysis.language.neural.features import analyse, features
from entrelinhas.analysis.language.neural.network import Network
from entrelinhas.analysis.language.syntax.network import ParserNetwork


def edit_between(word: str, lemma: str) -> str:
    """Name the change of ending that turns a word into its lemma, such as "ava ar"."""
    shared = next((at for at, letter in enumerate(word) if letter != lemma[at : at + 1]), len(word))
    return f"{word[shared:]} {lemma[shared:]}"


@dataclass
class Inventory:
    """Row 0 of `features` and of `words` stands for all that is unknown."""

    features: list[str]
    words: list[str]
    treebanks: list[str]
    tags: list[str]
    morphs: list[str]
    edits: list[str]
    morphs_of_tag: dict[str, list[str]]
    lemmas: dict[str, list[str]]  # by "word TAG", the most frequent first
    relations: list[str] = field(default_factory=list)

    @cached_property
    def _feature_rows(self) -> dict[str, int]:
        return {feature: row for row, feature in enumerate(self.features)}

    @cached_property
    def word_rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    def encode(self, form: str) -> list[int]:
        """Return the rows of the word's features, then the row of its vector."""
        rows = [self._feature_rows.get(feature, 0) for feature in features(form)]
        return [*rows, self.word_rows.get(analyse(form).key, 0)]

    def new_network(self) -> Network:
        labels = [len(self.tags), len(self.morphs), len(self.edits), 2]
        return Network(len(self.features), len(self.words), len(self.treebanks), labels)

    def new_parser(self) -> ParserNetwork:
        return ParserNetwork(len(self.treebanks), len(self.relations))

    def save(self, path: Path) -> None:
        path.write_bytes(lzma.compress(json.dumps(asdict(self), ensure_ascii=False).encode()))

    @classmethod
    def load(cls, path: Path) -> "Inventory":
        return cls(**json.loads(lzma.decompress(path.read_bytes())))
