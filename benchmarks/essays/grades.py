"""Measures the shipped grader on prompts that it never saw: python -m benchmarks.essays.grades"""

import re
import textwrap
import time
from dataclasses import replace
from itertools import groupby

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import Ridge
from sklearn.preprocessing import scale as scale_columns

from benchmarks.essays.build_grader import PANEL, graded
from benchmarks.essays.corpus import DATA, Row, load, read_csv
from benchmarks.essays.readings import assess, grader
from entrelinhas.analysis.essays.bundle import load_bundle
from entrelinhas.analysis.essays.checks.findings import LEVEL_ONE, LOW_RISK, ZERO_RISK
from entrelinhas.analysis.essays.estimate.levels import Grade, fit_scale
from entrelinhas.analysis.essays.estimate.marking import fit_marker
from entrelinhas.analysis.essays.release import SHIPPED
from entrelinhas.analysis.essays.text.draft import prepare
from entrelinhas.analysis.essays.training.agreement import agreement, auc, confusion, qwk
from entrelinhas.analysis.essays.training.building import rated
from entrelinhas.analysis.essays.training.splits import folds

NOTED = {
    "agent": "agente",
    "action": "ação",
    "means": "meio",
    "effect": "finalidade",
    "detail": "detalhamento",
}
CONNECTIVES = "Portanto, ademais, outrossim, contudo, além disso, por conseguinte, dessa forma, todavia."


def report(name: str, pairs: list[tuple[Row, list[int], Grade]]) -> None:
    human, model = np.array([marks for _, marks, _ in pairs]), np.array([grade for *_, grade in pairs])
    totals = human.sum(1)
    found = agreement(totals, model[:, 5], np.array([row.theme for row, *_ in pairs]), 100)
    inside = ((model[:, 6] <= totals) & (totals <= model[:, 7])).mean()
    print(f"{name}, {len(pairs)} grades: inside the interval {inside:.1%}")
    print(
        "  ",
        "; ".join(
            f"{key} {value:.3f} ({low:.2f} to {high:.2f})" for key, (value, low, high) in found.items()
        ),
    )
    print("   QWK of c1 to c5:", *(f"{qwk(human[:, at], model[:, at]):.2f}" for at in range(5)))


def totals(test: list[Row]) -> None:
    for source in ("brasil-escola", "uol", "thesis"):
        rows = [row for row in test if row.source == source and row.grades]
        results = list(zip(rows, assess(rows), strict=True))
        report(source, [(row, marks, each.grade) for row, each in results for marks in row.marks.values()])
        if source != "thesis":
            report(f"{source}, calibrated", calibrated(results, by_year=source == "brasil-escola"))
    top = assess([row for row in test if row.source == "nota-1000"])
    print(
        "Top-mark essays:",
        [each.grade.total for each in top],
        "flagged:",
        sum(bool(each.findings) for each in top),
    )


def calibrated(results: list, by_year: bool) -> list[tuple[Row, list[int], Grade]]:
    """Thirty essays of the source, or of each year, set the scale. The others are measured."""
    pairs, random = [], np.random.default_rng(0)

    def school(result: tuple) -> int:
        return result[0].extra["year"] if by_year else 0

    for _, group in groupby(sorted(results, key=school), school):
        members = list(group)
        shuffled = [members[at] for at in random.permutation(len(members))]
        sample = [
            (each.estimates, row.grades)
            for row, each in shuffled[:30]
            if sum(row.grades) and not each.annulled
        ]
        if len(shuffled) > 30:
            scale = fit_scale(*np.array(sample).swapaxes(0, 1))
            pairs += [
                (row, row.grades, scale.grade(each.estimates, each.findings, each.ceilings))
                for row, each in shuffled[30:]
            ]
    return pairs


def baseline(rows: list[Row]) -> None:
    """Ridge regression on five counts and word 1-2-grams, on the same split."""
    rows = [row for row in rows if row.source == "brasil-escola"]
    texts, test = [row.essay.text for row in rows], np.array([row.test for row in rows])
    human = np.array([sum(row.grades) for row in rows])
    counts = np.log1p(
        [
            [len(text), len(text.split()), len(set(text.split())), text.count("."), text.count(",")]
            for text in texts
        ]
    )
    grams = TfidfVectorizer(ngram_range=(1, 2), min_df=3, sublinear_tf=True)
    grams.fit(text for text, held in zip(texts, test, strict=True) if not held)
    table = sparse.hstack([grams.transform(texts), scale_columns(counts)], "csr")
    model = 40 * np.round(Ridge().fit(table[~test], human[~test]).predict(table[test]) / 40)
    found = agreement(human[test], model, np.array([row.theme for row in rows])[test], 100)
    print("Baseline, brasil-escola:", {name: round(each.value, 3) for name, each in found.items()})


def competence_two(rows: list[Row]) -> None:
    """The heads are fitted again without each fold of prompts. One Brasil Escola essay in four saves time."""
    rows = [
        row for at, row in enumerate(rows) if row.grades and (row.source != "brasil-escola" or at % 4 == 0)
    ]
    rows = [row for row in rows if row.source != "nota-1000" and prepare(row.essay).sentences]
    table = rated(graded(rows), load_bundle(SHIPPED).topic.background)
    risks = np.zeros((len(table), 2))
    for held in folds([each.theme for each in table], 5, seed=1):
        marker = fit_marker([each for each, out in zip(table, held, strict=True) if not out], PANEL)
        risks[held] = [marker(table[at].traits)[-2:] for at in np.flatnonzero(held)]
    zero, low = risks[[each.rater != "regraders" for each in table]].T
    c2, sources = np.array([row.grades[1] for row in rows]), np.array([row.source for row in rows])
    keys = {row["id"] for row in read_csv(DATA / "thesis" / "thesis-split.csv") if row["split"] == "test"}
    chosen = np.array([row.source == "thesis" and row.key in keys for row in rows])
    accuracy = confusion(c2[chosen] == 0, zero[chosen] > ZERO_RISK).accuracy
    print(
        f"Zero in II, the thesis's {chosen.sum()} test rows: accuracy {accuracy:.1%}, "
        f"AUC {auc(c2[chosen] == 0, zero[chosen]):.2f}"
    )
    for source in ("thesis", "uol", "brasil-escola"):
        chosen = (sources == source) & (c2 > 0)
        truth = c2[chosen] <= LEVEL_ONE
        balanced = confusion(truth, low[chosen] > LOW_RISK).balanced_accuracy
        print(
            f"II = 40 against higher, {source}, {truth.sum()} of {len(truth)}: "
            f"balanced accuracy {balanced:.1%}, AUC {auc(truth, low[chosen]):.2f}"
        )


def proposals(test: list[Row]) -> None:
    """Against the margin notes of Brasil Escola's graders, who name some of the elements that they see."""
    rows = [row for row in test if row.source == "brasil-escola"]
    found = [each.evidence["proposal"] for each in assess(rows)]
    notes = [" | ".join(note["note"].lower() for note in row.extra["margin_notes"]) for row in rows]
    c5, counts = np.array([row.grades[4] for row in rows]), np.array(list(map(len, found)))
    print(
        f"Elements against Competence V / 40: exact {(counts * 40 == c5).mean():.0%}, within one "
        f"{(abs(counts * 40 - c5) <= 40).mean():.0%}, QWK {qwk(c5, counts * 40):.2f}"
    )
    complete = np.array([bool(re.search(r"proposta completa|apresentou todos", note)) for note in notes])
    for element, word in NOTED.items():
        has = np.array([element in each for each in found])
        named = np.array(
            [bool(re.search(rf"(?<!não )apresent(?:ou|a) [^|.]*\b{word}", note)) for note in notes]
        )
        seen = named | complete
        print(
            f"  {element}: found in {has[seen].mean():.0%} of {seen.sum()} noted; "
            f"in {has[c5 == 0].mean():.0%} of {(c5 == 0).sum()} with zero"
        )


def invariance(test: list[Row]) -> None:
    rows = [row for row in test if row.essay.text][::12]
    changes = {
        "wrapped": lambda essay: "\n".join(textwrap.fill(line, 70) for line in essay.text.split("\n")),
        "titled": lambda essay: "Um olhar sobre o Brasil\n\n" + essay.text.replace("\n", "\n\n"),
        "repeated": lambda essay: f"{essay.text}\n{essay.text}",
        "connectives": lambda essay: f"{essay.text}\n{CONNECTIVES} {CONNECTIVES}",
        "prompt": lambda essay: f"{essay.text}\n{essay.prompt.text}",
    }
    before = np.array([each.grade.total for each in assess(rows)])
    for name, change in changes.items():
        changed = [replace(row, essay=replace(row.essay, text=change(row.essay))) for row in rows]
        after = np.array([each.grade.total for each in assess(changed)])
        print(f"{name}, {len(rows)} essays: {(after > before).sum()} rose, {(after < before).sum()} fell")


def speed(test: list[Row]) -> None:
    import torch

    essays = [row.essay for row in test if row.source == "brasil-escola"][::20][:48]
    grader().grade(essays)
    clock, cpu = time.perf_counter(), time.process_time()
    for at in range(0, len(essays), 16):
        grader().grade(essays[at : at + 16])
    print(
        f"{len(essays) / (time.perf_counter() - clock):.1f} essays/s on {torch.get_num_threads()} threads; "
        f"{(time.process_time() - cpu) / len(essays):.2f} CPU seconds an essay"
    )


def main() -> None:
    rows = load()
    test = [row for row in rows if row.test]
    for measure in (totals, proposals, invariance, speed):
        measure(test)
    baseline(rows)
    competence_two(rows)


if __name__ == "__main__":
    main()
