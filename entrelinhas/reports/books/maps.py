"""The data of the interactive map: a point for each item, its labels, and where each method puts it."""

import hashlib
import logging
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from threading import Lock
from typing import Any

import numpy as np
import pyarrow

from entrelinhas.analysis.language.tokens import typed_tokens
from entrelinhas.analysis.patterns.projection import closeness_to, project
from entrelinhas.files import replacing
from entrelinhas.queries.books.projector import labelled_items
from entrelinhas.queries.figures import Figures

log = logging.getLogger(__name__)

MOST_POINTS = 4000
AXIS_WORDS = 16
LABELS = ("word_group", "family", "target", "sense", "pos", "book", "author", "movement", "decade")
QUOTATION = ("occurrence_id", "text", "before", "form", "after", "chapter")

# Numba, under UMAP, aborts the process if two threads enter it.
_projecting = Lock()


class Map:
    def __init__(self, figures: Figures, cache: Path) -> None:
        mining_id = figures.parameters["mining_id"]
        self._vectors, labels = labelled_items(figures.snapshot.connection, mining_id, MOST_POINTS)
        self._figures, self._cache = figures, cache
        self._records = labels.records()

    def __len__(self) -> int:
        return len(self._records)

    def data(self, axis: Iterable[str], projections: Iterable[tuple[str, int]]) -> dict[str, Any]:
        """`axis` adds words to the commonest targets, as ends for an axis."""
        self._figures.parameters["item_ids"] = [record["id"] for record in self._records]
        table = pyarrow.Table.from_pylist([each | {"number": at} for at, each in enumerate(self._records)])
        self._figures.snapshot.add("vector_labels", table, "REPLACE (year::integer AS year)")
        points = self._figures["points"]
        targets = Counter(point["target"] for point in points).most_common(AXIS_WORDS)
        words = dict.fromkeys([*(word.strip().lower() for word in axis), *(word for word, _ in targets)])
        ends = {word: self._closeness(word) for word in words}
        return {
            "points": {name: [point[name] for point in points] for name in (*LABELS, *QUOTATION)},
            "words": [(word, closeness) for word, closeness in ends.items() if closeness],
            "unknown": [word for word, closeness in ends.items() if not closeness],
            "projections": {
                f"{method}{size}": self.coordinates(method, size) for method, size in projections
            },
        }

    def coordinates(self, method: str, dimensions: int) -> list[list[float]]:
        """One list for each dimension. They are kept on disk, under a hash of the vectors."""
        path = self._cache / f"{hashlib.sha256(self._vectors.data).hexdigest()[:24]}-{method}{dimensions}.npy"
        if not path.exists():
            if method != "pca":
                log.info("Computing the %s map in %dD. It is kept for next time.", method, dimensions)
            with _projecting, replacing(path) as draft:
                np.save(draft, np.load(path) if path.exists() else project(self._vectors, method, dimensions))
        return list(np.load(path).T.astype(float).round(3).tolist())

    def _closeness(self, word: str) -> list[float]:
        """Empty for a word that no point has."""
        chosen = [at for at, each in enumerate(self._records) if each["target"] == word] or [
            at for at, each in enumerate(self._records) if word in typed_tokens(each["text"].lower())
        ]
        if not chosen:
            return []
        return list(closeness_to(self._vectors, chosen).astype(float).round(4).tolist())
