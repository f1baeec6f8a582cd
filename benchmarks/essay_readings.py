"""The encoders' readings of the corpus, kept in build/ because they take most of an hour on a CPU."""

import pickle
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from pathlib import Path

from rich.progress import track

from benchmarks.essay_corpus import Row
from entrelinhas.analysis.essays.bundle import encoders_of
from entrelinhas.analysis.essays.grader import Assessment, Grader
from entrelinhas.analysis.essays.reader import Reader
from entrelinhas.analysis.essays.reading import Reading
from entrelinhas.analysis.essays.release import SHIPPED
from entrelinhas.analysis.essays.text.draft import Draft, prepare

FOLDER = Path(__file__).parents[1] / "build" / "essay-readings"
grader = cache(Grader)


@cache
def reader() -> Reader:
    return Reader(**encoders_of(SHIPPED))


def read(rows: Sequence[Row]) -> list[Reading]:
    """A reading is found again by the text that the encoders see. Delete the folder if `Reader` changes."""
    FOLDER.mkdir(parents=True, exist_ok=True)
    readings = []
    for row in track(rows, "Reading essays", transient=True):
        draft = prepare(row.essay)
        if not (path := place(draft)).exists():
            (reading,) = reader().read([row.essay])
            path.write_bytes(pickle.dumps((reading.meaning, reading.style)))
        meaning, style = pickle.loads(path.read_bytes())
        readings.append(Reading(draft, meaning, reader().read_prompt(row.essay.prompt), style))
    return readings


def assess(rows: Sequence[Row]) -> list[Assessment]:
    return [grader().assess(reading) for reading in read(rows)]


def place(draft: Draft) -> Path:
    return FOLDER / sha256("\n".join(each.text for each in draft.sentences).encode()).hexdigest()
