"""What the encoders and the corrector find in the corpus, kept in build/ because it takes an hour on a CPU.

Each result is found again by the text that was read. Delete the folders if `Reader` changes.
"""

import pickle
from collections.abc import Callable, Sequence
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from rich.progress import track

from benchmarks.essays.corpus import Row
from entrelinhas.analysis.essays.bundle import encoders_of, vocabulary_of
from entrelinhas.analysis.essays.corrector.corrector import Corrector
from entrelinhas.analysis.essays.corrector.marks import Mark
from entrelinhas.analysis.essays.grader import Assessment, Grader
from entrelinhas.analysis.essays.reader import Reader
from entrelinhas.analysis.essays.reading import Meaning, Reading
from entrelinhas.analysis.essays.release import CORRECTOR, SHIPPED
from entrelinhas.analysis.essays.text.draft import Draft, prepare
from entrelinhas.analysis.hashes import hash_folders

BUILD = Path(__file__).parents[2] / "build"
grader = cache(Grader)


@cache
def reader() -> Reader:
    return Reader(**encoders_of(SHIPPED), vocabulary=vocabulary_of(SHIPPED))


@cache
def corrector() -> Corrector:
    return Corrector()


def meaning_of(draft: Draft) -> Meaning:
    sentences = [each.text for each in draft.sentences]
    return _kept(BUILD / "essay-meanings", "\n".join(sentences), lambda: reader().meanings([sentences])[0])


def marks_of(text: str) -> list[Mark]:
    return _kept(_marks_folder(), text, lambda: corrector().correct([text])[0])


def reading_of(draft: Draft) -> Reading:
    sentences = "\n".join(each.text for each in draft.sentences)
    style = _kept(BUILD / "essay-styles", sentences, lambda: reader().styles([draft])[0])
    return Reading(draft, meaning_of(draft), reader().read_prompt(draft.essay.prompt), style)


def read(rows: Sequence[Row]) -> list[Reading]:
    return [reading_of(prepare(row.essay)) for row in track(rows, "Reading essays", transient=True)]


def assess(rows: Sequence[Row]) -> list[Assessment]:
    return [grader().assess(reading, marks_of(reading.draft.essay.text)) for reading in read(rows)]


@cache
def _marks_folder() -> Path:
    return BUILD / "essay-marks" / hash_folders(CORRECTOR)[:16]


def _kept(folder: Path, text: str, compute: Callable[[], Any]) -> Any:
    if not (path := folder / sha256(text.encode()).hexdigest()).exists():
        folder.mkdir(parents=True, exist_ok=True)
        path.write_bytes(pickle.dumps(compute()))
    return pickle.loads(path.read_bytes())
