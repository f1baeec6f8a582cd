"""Writes the files that TensorBoard's Embedding Projector loads."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from entrelinhas.queries.rows import Rows
from entrelinhas.reports import Language
from entrelinhas.reports.spreadsheet import as_cell
from entrelinhas.translation import catalogue

CONFIG = """embeddings {
  tensor_name: "entrelinhas"
  tensor_path: "vectors.tsv"
  metadata_path: "metadata.tsv"
}
"""


def write_projector(folder: Path, vectors: NDArray[np.float32], labels: Rows, language: Language) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    _write_vectors(folder / "vectors.tsv", vectors)
    header = _header(labels.columns, language)
    # The Projector knows no quoting: a label must hold no tab or line break.
    lines = [
        [" ".join(str("—" if label is None else as_cell(label)).split()) for label in row]
        for row in labels.values
    ]
    text = "".join("\t".join(line) + "\n" for line in [header, *lines])
    (folder / "metadata.tsv").write_text(text, encoding="utf-8", newline="\n")
    (folder / "projector_config.pbtxt").write_text(CONFIG, encoding="utf-8")


def _header(columns: list[str], language: Language) -> list[str]:
    """In Portuguese, those that the thesis has are spelt as there."""
    pgettext = catalogue(language).pgettext
    names = {
        "text": pgettext("projector", "text"),
        "sentence": pgettext("projector", "sentence"),
        "size": pgettext("projector", "size"),
        "target": pgettext("projector", "target"),
        "word_group": pgettext("projector", "word_group"),
        "target_position": pgettext("projector", "target_position"),
        "position": pgettext("projector", "position"),
        "lemma": pgettext("projector", "lemma"),
        "pos": pgettext("projector", "pos"),
        "sense": pgettext("projector", "sense"),
        "pattern": pgettext("projector", "pattern"),
        "book": pgettext("projector", "book"),
        "author": pgettext("projector", "author"),
        "year": pgettext("projector", "year"),
        "movement": pgettext("projector", "movement"),
        "sentence_length": pgettext("projector", "sentence_length"),
    }
    return [names.get(column, column) for column in columns]


def _write_vectors(path: Path, vectors: NDArray[np.float32]) -> None:
    """They were stored in half precision, which has so few values that each is spelt once."""
    halves = np.arange(1 << 16, dtype=np.uint16).view(np.float16).tolist()
    spelt = np.array([f"{value:.5g}" for value in halves], object)
    with path.open("w", encoding="ascii", newline="\n") as file:
        file.writelines("\t".join(spelt[row]) + "\n" for row in vectors.astype(np.float16).view(np.uint16))
