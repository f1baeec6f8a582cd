"""What the network is told about a word, apart from its context."""

import re
from typing import NamedTuple

from entrelinhas.analysis.language.clitics import split_clitics
from entrelinhas.analysis.language.conjugation import readings
from entrelinhas.analysis.language.spelling import modernise

FEATURES_PER_WORD = 11

# Each mark as Bosque types it.
_MARKS = {"—": "--", "–": "--", "―": "--", "“": "«", "”": "»", "‘": "'", "…": "...", "..": "..."}


class Analysis(NamedTuple):
    key: str  # modern, lower case and without clitics
    pronouns: str


def analyse(form: str) -> Analysis:
    word = modernise(form)
    return Analysis(*split_clitics("..." if word.startswith("...") else _MARKS.get(word, word)))


def _shape(form: str) -> str:
    classes = "".join("X" if c.isupper() else "x" if c.isalpha() else "d" if c.isdigit() else c for c in form)
    return re.sub(r"(.)\1\1+", r"\1\1", classes)[:8]


def features(form: str) -> list[str]:
    """Return a fixed number of features. The first names the word itself."""
    key, pronouns = analyse(form)
    word = re.sub(r"\d", "0", key)
    forms = sorted({re.sub(r"(Gender|Number|Person)=\w+\|", "", morph) for _, morph in readings(key)})
    return [
        f"word {word}",
        *(f"last{size} {word[-size:]}" for size in range(1, 6)),
        f"first {word[:3]}",
        f"head {word.partition('-')[0][-3:] if '-' in word else ''}",
        f"shape {_shape(form.partition('-')[0] if pronouns else form if form[0].isalnum() else key)}",
        f"clitic {pronouns}",
        f"verb {' '.join(forms)}",
    ]
