"""Training essays under their own theme, under it reworded, and under other angles on its subject."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import compress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.essays.corpus import Row
from benchmarks.essays.readings import meaning_of, reader
from entrelinhas.analysis.essays.bundle import load_bundle
from entrelinhas.analysis.essays.checks.rules import SHORT
from entrelinhas.analysis.essays.essay import Prompt
from entrelinhas.analysis.essays.estimate.linear import Linear, fit_logistic
from entrelinhas.analysis.essays.release import SHIPPED
from entrelinhas.analysis.essays.text.draft import prepare
from entrelinhas.analysis.essays.text.spans import stems
from entrelinhas.analysis.essays.theme.associations import fit_associations
from entrelinhas.analysis.essays.theme.parts import Part, find_parts
from entrelinhas.analysis.essays.theme.topic import Subject
from entrelinhas.analysis.essays.theme.treatment import missed, signals_of
from entrelinhas.analysis.essays.training.splits import folds
from entrelinhas.analysis.essays.weights import Array

THEMES = Path(__file__).with_suffix(".txt")
OWN, REWORDED, OTHER_ANGLE = "own theme", "reworded theme", "other angle"


class Pairing(NamedTuple):
    kind: str
    theme: str
    """The essay's own."""
    parts: list[Part]
    table: Array
    relevance: float


def pairings(rows: Sequence[Row], training: Sequence[Row]) -> Iterator[Pairing]:
    """Associations run high on the themes that taught them, so each essay gets those of other themes."""
    topic = load_bundle(SHIPPED).topic
    for held in folds([row.theme for row in training], 4):
        associations = fit_associations([stems(row.essay.text) for row in compress(training, ~held)])
        unseen = replace(topic.background, associations=associations)
        themes = {row.theme for row in compress(training, held)}
        for row in rows:
            if row.theme not in themes or len((draft := prepare(row.essay)).keys) <= SHORT[1]:
                continue
            meaning = meaning_of(draft)
            essay, profile = topic.background.essay(meaning), unseen.essay(meaning)
            for kind, title in _titles(row):
                prompt = reader().read_prompt(Prompt(title))
                parts = find_parts(replace(draft, essay=replace(row.essay, prompt_title=title)))
                relevance = topic.judge(essay, Subject(topic.background.theme(prompt), None)).score
                table = signals_of(parts, meaning, profile, prompt, unseen)
                yield Pairing(kind, row.theme, parts, table, relevance)


def fit(found: Sequence[Pairing]) -> Linear:
    unnamed = [
        (signals, each.kind != OTHER_ANGLE)
        for each in found
        for part, signals in zip(each.parts, each.table, strict=True)
        if part.span is None
    ]
    table, is_treated = map(np.array, zip(*unnamed, strict=True))
    return fit_logistic(table, is_treated, penalty=10)


def report(found: Sequence[Pairing]) -> None:
    reviewed, capped = Counter[str](), Counter[str]()
    for held in folds([each.theme for each in found], 5):
        treats = fit(list(compress(found, ~held)))
        for each in compress(found, held):
            gaps = missed(each.parts, each.table, each.relevance, treats)
            reviewed[each.kind] += bool(gaps)
            capped[each.kind] += any(gap.is_certain for gap in gaps)
    for kind, count in Counter(each.kind for each in found).items():
        print(
            f"{kind}, {count} essays, cross-validated by prompt: "
            f"{reviewed[kind] / count:.1%} miss a part, {capped[kind] / count:.2%} capped"
        )


def _titles(row: Row) -> Iterator[tuple[str, str]]:
    marks = np.mean(list(row.marks.values()), 0)
    if marks.sum() >= 400:
        yield OWN, row.essay.prompt_title
    for line in THEMES.read_text(encoding="utf-8").splitlines()[1:]:
        words, reworded, *angles = line.split(" | ")
        if words in row.essay.prompt_title and marks[1] >= 120:
            yield REWORDED, reworded
            yield from ((OTHER_ANGLE, angle) for angle in angles)
