"""Vectors for lemmas, from the shipped counts of each word's neighbours in novels. It imports no torch."""

import json
import lzma
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import numpy.typing as npt
from safetensors import safe_open

from entrelinhas.analysis.language.conjugation import conjugate, verbs_of
from entrelinhas.analysis.language.inflection import inflections
from entrelinhas.analysis.language.release import COMPONENT, SHIPPED

_FOLDER = SHIPPED / COMPONENT
# Fewer words than this do not show what their inflection adds to a vector.
_LEAST_WORDS = 10


def _forms(lemma: str, pos: str) -> list[tuple[str, str]]:
    """Return each form with a name for its inflection."""
    if pos == "VERB" and lemma in verbs_of(lemma):
        return list(conjugate(lemma).items())
    return [(pos + form[-2 if form.endswith("s") else -1 :], form) for form in sorted(inflections(lemma))]


def lemma_vectors(lemmas: Sequence[tuple[str, str]]) -> npt.NDArray[np.float32]:
    """Take lemmas with their parts of speech. One whose forms were never counted gets zeros."""
    words = json.loads(lzma.decompress((_FOLDER / "inventory.json.xz").read_bytes()))["words"]
    rows = {word: row for row, word in enumerate(words)}
    with safe_open(_FOLDER / "weights.safetensors", "numpy") as weights:
        table = weights.get_tensor("vectors")[:, :-2]
    by_inflection = defaultdict(list)
    for number, (lemma, pos) in enumerate(lemmas):
        for inflection, form in _forms(lemma, pos):
            if form in rows:
                by_inflection[inflection].append((number, rows[form]))
    sums = np.zeros((len(lemmas), table.shape[1]), dtype=np.float32)
    for pairs in by_inflection.values():
        if len(pairs) >= _LEAST_WORDS:
            numbers, found = np.array(pairs).T
            # Rows go by frequency, and a common form's vector is surer.
            np.add.at(sums, numbers, (table[found] - table[found].mean(0)) / np.log(found + 20)[:, None])
    return sums
