"""Rebuilds the shipped grader from the training prompts: python -m benchmarks.essays.build_grader"""

import numpy as np

from benchmarks.essays.corpus import Row, load, outsiders
from benchmarks.essays.readings import read, reader
from entrelinhas.analysis.encoder.subwords import SubwordTokenizer
from entrelinhas.analysis.essays.bundle import encoders_of
from entrelinhas.analysis.essays.estimate.marking import Rater
from entrelinhas.analysis.essays.release import SHIPPED, VOCABULARY
from entrelinhas.analysis.essays.training.building import Graded, build

FEWEST_USES = 2
PANEL = {
    "brasil-escola": Rater(taste=0.5, strictness=0),
    "regraders": Rater(taste=0.25, strictness=0, noise=0.4),
    "thesis": Rater(taste=0.25, strictness=0.5, noise=1.5),
    "uol": Rater(taste=0, strictness=0.5, noise=2),
}


def graded(rows: list[Row]) -> list[Graded]:
    """The two regraders count as one rater, so that their essays do not weigh three times."""
    essays = []
    for row, reading in zip(rows, read(rows), strict=True):
        marks = {row.source: row.marks[row.source]}
        if "second" in row.marks:
            marks["regraders"] = np.mean([row.marks["second"], row.marks["third"]], 0).tolist()
        essays.append(Graded(reading, marks))
    return essays


def save_vocabulary(rows: list[Row]) -> None:
    tokenizer = SubwordTokenizer(encoders_of(SHIPPED)["style"])
    counts = np.bincount(
        np.concatenate([each.ids for each in tokenizer.split([row.essay.text for row in rows])])
    )
    np.save(SHIPPED / VOCABULARY, np.flatnonzero(counts >= FEWEST_USES).astype(np.int32))


def main() -> None:
    rows = load()
    # The checks are measured on the thesis's essays, so they are fitted on none of its prompts.
    spared = {row.theme for row in rows if row.source == "thesis"}
    save_vocabulary([row for row in rows if not row.test])
    training = graded([row for row in rows if row.grades and not row.test])
    bundle = build(training, reader().meanings(outsiders()), PANEL, spared)
    bundle.save(SHIPPED, {use: each.pin for use, each in encoders_of(SHIPPED).items()})


if __name__ == "__main__":
    main()
