"""Grades thirty model-written cases, whose expected levels were set from the exam's grid before grading.

    python -m benchmarks.essays.cases

A null `review` or `annulled` accepts either outcome. A case with `review` true and `annulled` null is one
that the exam would annul or cap on a judgement: sending it to review is right, whatever its levels.
"""

import json
from pathlib import Path
from typing import Any

from benchmarks.essays.readings import grader, marks_of, reading_of
from entrelinhas.analysis.essays.essay import Essay
from entrelinhas.analysis.essays.grader import Assessment
from entrelinhas.analysis.essays.text.draft import prepare

CASES = Path(__file__).with_suffix(".jsonl")


def assess(text: str, theme: str) -> Assessment:
    return grader().assess(reading_of(prepare(Essay(text, None, theme, "", ""))), marks_of(text))


def misses(case: dict[str, Any], assessment: Assessment) -> list[str]:
    outcomes = {"review": bool(assessment.findings), "annulled": assessment.annulled is not None}
    found = [f"{name} is {got}" for name, got in outcomes.items() if case[name] not in (None, got)]
    if case["review"] and case["annulled"] is None and outcomes["review"]:
        return found
    for name, (lowest, highest) in case["levels"].items():
        if not lowest <= (got := getattr(assessment.grade, name)) <= highest:
            found.append(f"{name} is {got}, not {lowest} to {highest}")
    return found


def main() -> None:
    cases = [json.loads(line) for line in CASES.read_text(encoding="utf-8").splitlines()]
    right = 0
    for case in cases:
        assessment = assess(case["essay"], case["theme"])
        if found := misses(case, assessment):
            rules = [finding.rule for finding in assessment.findings]
            print(f"{case['id']}: {'; '.join(found)}. Levels {assessment.grade[:5]}, findings {rules}")
        else:
            right += 1
    print(f"{right} of {len(cases)} right")


if __name__ == "__main__":
    main()
