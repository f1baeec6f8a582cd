"""Measures how the grader obeys the exam's grid: python -m benchmarks.essays.grid

Each figure stands beside that of the learned estimate alone, under the rules that need no evidence of a
competence.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from benchmarks.essays import variants
from benchmarks.essays.build_grid import sample
from benchmarks.essays.corpus import Row, load, real_exam
from benchmarks.essays.grades import calibrated, report
from benchmarks.essays.readings import assess
from entrelinhas.analysis.essays.checks.findings import TANGENT
from entrelinhas.analysis.essays.essay import COMPETENCES, TOP_LEVEL
from entrelinhas.analysis.essays.grader import Assessment
from entrelinhas.analysis.essays.grid.faults import PLAN

SIZES = {"brasil-escola": 600, "thesis": 72, "uol": 80}
GRID_RULES = {
    *("single_block", "human_rights", "missing_part", "template"),
    *("signed", "message_to_grader", "insult", "letter"),
}
THEME_RULES = ("missing_part", "tangent", "off_topic")
CHANGES = (
    variants.with_errors,
    variants.without_connectives,
    variants.shuffled,
    variants.without_proposal,
    variants.as_one_block,
    variants.with_filler,
)


def both(rows: Sequence[Row]) -> dict[str, list[Assessment]]:
    results = assess(rows)
    alone = [
        replace(
            each,
            estimates=each.prior,
            findings=[finding for finding in each.findings if finding.rule not in GRID_RULES],
            evidence=each.evidence | {"ceilings": [TOP_LEVEL] * len(COMPETENCES)},
        )
        for each in results
    ]
    return {"grid": results, "estimate alone": alone}


def obedience(top: list[Row]) -> None:
    print(f"{len(top)} top-mark essays: the mean of each competence, then of the total")
    for change in (None, *CHANGES):
        rows = [replace(row, essay=variants.changed(row.essay, change)) for row in top] if change else top
        for name, results in both(rows).items():
            means = np.mean([each.grade[:6] for each in results], 0).round().astype(int)
            flagged = sum(bool(each.findings) for each in results)
            print(f"  {change.__name__ if change else 'as written'}, {name}: {means}; {flagged} flagged")


def tangents(top: list[Row]) -> None:
    for change in (variants.for_a_neighbour, variants.without_angle):
        rows = [replace(row, essay=essay) for row in top if (essay := change(row.essay))]
        for name, results in both(rows).items():
            print(
                f"  {change.__name__}, {name}: {sum(bool(each.findings) for each in results)} of {len(rows)} "
                f"flagged, {sum(any(map(each.has, THEME_RULES)) for each in results)} for the theme, "
                f"{sum(map(is_tangent, results))} capped"
            )


def is_tangent(result: Assessment) -> bool:
    return result.ceilings[PLAN] == TANGENT


def filler(rows: list[Row]) -> None:
    """On ordinary essays, which have room to rise."""
    plain, filled = (
        assess([replace(row, essay=variants.changed(row.essay, change)) for row in rows])
        for change in (lambda paragraphs, _: paragraphs, variants.with_filler)
    )
    gains = np.array(
        [after.grade.total - before.grade.total for before, after in zip(plain, filled, strict=True)]
    )
    print(
        f"{len(rows)} essays with filler: the total moves by {gains.mean():+.0f}, "
        f"rises in {(gains > 0).sum()}, and by {gains.max():+} at most"
    )


def agreement(test: list[Row]) -> None:
    for source in SIZES:
        rows = [row for row in test if row.source == source]
        for name, results in both(rows).items():
            pairs = list(zip(rows, results, strict=True))
            report(
                f"{source}, {name}",
                [(r, marks, each.grade) for r, each in pairs for marks in r.marks.values()],
            )
            if source == "brasil-escola":
                report(f"{source}, calibrated, {name}", calibrated(pairs, by_year=True))


def alarms(test: list[Row]) -> None:
    for name, results in both([row for row in test if sum(row.grades) >= 400]).items():
        rules = Counter(finding.rule for each in results for finding in each.findings)
        print(
            f"{len(results)} essays of 400 or more, {name}: "
            f"{np.mean([bool(each.annulled) for each in results]):.2%} annulled, "
            f"{np.mean([is_tangent(each) for each in results]):.2%} capped as tangents, "
            f"{np.mean([bool(each.findings) for each in results]):.1%} flagged, {dict(rules)}"
        )
    found = [each.evidence for each in assess([row for row in test if row.grades[4] >= 120])]
    none = np.mean([not each["proposal"] and not each.get("null_elements") for each in found])
    print(f"{len(found)} essays with 120 or more in V: no proposal found in {none:.1%}")


def main() -> None:
    rows = load()
    top = [*real_exam("top-mark"), *(row for row in rows if row.source == "nota-1000")]
    obedience(top)
    tangents(top)
    test = sample([row for row in rows if row.test and row.grades], SIZES)
    filler(sample(test, {"brasil-escola": 30}))
    agreement(test)
    alarms(test)


if __name__ == "__main__":
    main()
