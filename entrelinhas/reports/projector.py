"""Writes the files that TensorBoard's Embedding Projector loads."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from entrelinhas.queries.rows import Rows
from entrelinhas.reports import Language
from entrelinhas.reports.spreadsheet import as_cell

CONFIG = """embeddings {
  tensor_name: "entrelinhas"
  tensor_path: "vectors.tsv"
  metadata_path: "metadata.tsv"
}
"""

# In Portuguese, those that the thesis has are spelt as there.
PORTUGUESE = {
    "text": "Janela",
    "sentence": "Sentença",
    "size": "tamanho da janela",
    "target": "Palavra alvo",
    "word_group": "grupo",
    "target_position": "Posição da palavra alvo",
    "position": "Posição",
    "lemma": "Lema",
    "pos": "Classe gramatical",
    "sense": "Sentido",
    "pattern": "Padrão",
    "book": "Obra",
    "author": "Autor",
    "year": "Ano",
    "movement": "Movimento",
    "sentence_length": "tamanho sentença",
}


def write_projector(folder: Path, vectors: NDArray[np.float32], labels: Rows, language: Language) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    _write_vectors(folder / "vectors.tsv", vectors)
    header = [PORTUGUESE.get(name, name) if language == "pt" else name for name in labels.columns]
    # The Projector knows no quoting: a label must hold no tab or line break.
    lines = [
        [" ".join(str("—" if label is None else as_cell(label)).split()) for label in row]
        for row in labels.values
    ]
    text = "".join("\t".join(line) + "\n" for line in [header, *lines])
    (folder / "metadata.tsv").write_text(text, encoding="utf-8", newline="\n")
    (folder / "projector_config.pbtxt").write_text(CONFIG, encoding="utf-8")


def _write_vectors(path: Path, vectors: NDArray[np.float32]) -> None:
    """They were stored in half precision, which has so few values that each is spelt once."""
    halves = np.arange(1 << 16, dtype=np.uint16).view(np.float16).tolist()
    spelt = np.array([f"{value:.5g}" for value in halves], object)
    with path.open("w", encoding="ascii", newline="\n") as file:
        file.writelines("\t".join(spelt[row]) + "\n" for row in vectors.astype(np.float16).view(np.uint16))
