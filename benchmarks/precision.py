"""What integers change in the results: a novel's windows, and the grades of essays on unseen prompts.

python -m benchmarks.precision [ESSAYS]
"""

import json
import sys

import numpy as np
import torch

import entrelinhas
from benchmarks.essays.corpus import load
from benchmarks.essays.readings import assess
from benchmarks.support import FIVE, kept_neighbours, scratch_home
from entrelinhas.analysis.essays.essay import COMPETENCES
from entrelinhas.analysis.essays.grader import Grader
from entrelinhas.analysis.essays.training.agreement import qwk

INTEGERS = ("int8", "int7")
WINDOWS = "SELECT occurrence_id, embedding::text FROM windows WHERE size = 3 ORDER BY occurrence_id"


def windows():
    vectors = {}
    with scratch_home() as home, entrelinhas.open(home, precision="float") as workspace:
        workspace.mine(FIVE / "o-cortico.txt", "escravidao")
        workspace.mine(FIVE / "as-vitimas-algozes.txt")
        name = workspace.models().set_index("role").name["book-encoder"]
        for precision in ("float", *INTEGERS):
            workspace.models_use("book-encoder", name, precision)
            workspace.work()
            vectors[precision] = workspace.sql(WINDOWS).set_index("occurrence_id").embedding.map(json.loads)
    for precision in INTEGERS:
        # A doubtful use is settled by its vector, so a window may count in only one precision.
        aligned = vectors[precision].align(vectors["float"], join="inner")
        found, expected = (np.array(each.tolist()) for each in aligned)
        cosine = torch.cosine_similarity(torch.tensor(found), torch.tensor(expected)).mean()
        kept = kept_neighbours(found, expected)
        print(f"{precision}, {len(found):,} windows: cosine {cosine:.4f}, {kept:.1%} of ten nearest kept")


def levels(results):
    return np.array([[getattr(each.grade, name) for name in COMPETENCES] for each in results])


def errors(results):
    return {(at, mark.start, mark.end) for at, each in enumerate(results) for mark in each.marks}


def essays(count):
    rows = [row for row in load() if row.test and row.source == "brasil-escola"]
    rows = [rows[at] for at in np.random.default_rng(0).permutation(len(rows))[:count]]
    human, exact = np.array([sum(row.grades) for row in rows]), assess(rows)
    expected = np.array([each.grade.total for each in exact])
    print(f"float, {len(rows)} essays: QWK {qwk(human, expected):.3f}")
    for precision in INTEGERS:
        grader = Grader(precision=precision)
        results = [
            each
            for at in range(0, len(rows), 16)
            for each in grader.grade([row.essay for row in rows[at : at + 16]])
        ]
        found = np.array([each.grade.total for each in results])
        shift = np.array([sum(a.estimates) - sum(b.estimates) for a, b in zip(results, exact, strict=True)])
        annulled = sum(a.annulled != b.annulled for a, b in zip(results, exact, strict=True))
        print(
            f"{precision}: QWK {qwk(human, found):.3f}; {(found == expected).mean():.0%} of totals the same; "
            f"none more than {abs(found - expected).max()} apart; "
            f"estimates move by {shift.mean():+.1f} ± {shift.std():.1f}; {annulled} annulments differ"
        )
        apart = abs(levels(results) - levels(exact))
        shared = len(errors(results) & errors(exact)) / len(errors(results) | errors(exact))
        print(f"  {(apart == 0).mean():.0%} of competences the same, none more than {apart.max()} apart")
        print(f"  {shared:.0%} of the errors that either marks are marked by both")


if __name__ == "__main__":
    windows()
    essays(int(sys.argv[1]) if len(sys.argv) > 1 else None)
