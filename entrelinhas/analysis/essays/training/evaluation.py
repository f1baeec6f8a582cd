"""Compares a model's results with human grades."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np

from entrelinhas.analysis.essays.checks.findings import LEVEL_ONE, LOW_RISK, ZERO_RISK
from entrelinhas.analysis.essays.essay import COMPETENCES, STEP
from entrelinhas.analysis.essays.training.agreement import agreement, confusion
from entrelinhas.analysis.essays.training.splits import folds, theme_of

SECTIONS = ("model", "humans", "length", "flags", "band", "prompt", "metadata", "perplexity")
# INEP lets two totals differ by this much.
ADJACENT_TOTAL = 100
BAND = 200
CONFIDENCES = (75, 80, 85, 90)


class Comparison(NamedTuple):
    """One person's grade of one essay, beside the model's. Marks are c1 to c5, then the total."""

    essay_id: int
    prompt_title: str
    human: Sequence[int | None]
    human_off_topic: bool | None
    model: Sequence[int]
    total_low: int
    total_high: int
    annulled: bool
    off_topic: bool
    word_salad: bool
    c2_zero_probability: float | None
    c2_low_probability: float | None
    perplexity: float | None
    words: int
    group: str | None


class Measure(NamedTuple):
    subject: str
    measure: str
    n: int
    value: float
    low: float | None = None
    high: float | None = None


def evaluate(rows: Sequence[Comparison], section: str) -> list[Measure]:
    match section:
        case "model":
            inside = [each.total_low <= _total(each) <= each.total_high for each in rows]
            coverage = Measure("total", "inside_interval", len(rows), float(np.mean(inside)))
            return [*_agreements([(each, each.model) for each in rows]), coverage]
        case "humans":
            by_essay = _grouped(rows, lambda each: each.essay_id).values()
            return list(
                _agreements([(one, other.human) for same in by_essay for one, other in combinations(same, 2)])
            )
        case "length":
            return list(_agreements(_from_length(rows)))
        case "flags":
            return list(_flags(rows))
        case "band":
            return list(_errors(rows, _band))
        case "prompt":
            return list(_errors(rows, lambda each: each.prompt_title))
        case "metadata":
            return list(_errors(rows, lambda each: each.group))
    return list(_perplexity([each for each in rows if each.perplexity and each.human[1] is not None]))


def _agreements(pairs: Sequence[tuple[Comparison, Sequence[int | None]]]) -> Iterator[Measure]:
    for at, subject in enumerate((*COMPETENCES, "total")):
        usable = [(row.human[at], other[at], row.prompt_title) for row, other in pairs]
        if usable := [each for each in usable if None not in each]:
            human, other, prompts = map(np.array, zip(*usable, strict=True))
            found = agreement(human, other, prompts, ADJACENT_TOTAL if subject == "total" else STEP)
            yield from (Measure(subject, name, len(usable), *estimate) for name, estimate in found.items())


def _from_length(rows: Sequence[Comparison]) -> list[tuple[Comparison, Sequence[int | None]]]:
    """Totals from a line through the log of the word count, fitted without the essay's own prompt."""
    themes = [theme_of(each.prompt_title) for each in rows]
    groups = themes if len(set(themes)) > 1 else [str(each.essay_id) for each in rows]
    if len(set(groups)) < 2:
        return []
    design = np.array([[1, np.log1p(each.words)] for each in rows])
    totals, guesses = np.array([_total(each) for each in rows]), np.zeros(len(rows))
    for held in folds(groups, 5):
        guesses[held] = design[held] @ np.linalg.lstsq(design[~held], totals[~held])[0]
    levels = STEP * np.round(guesses.clip(0, 1000) / STEP)
    return [(row, [*[None] * len(COMPETENCES), int(total)]) for row, total in zip(rows, levels, strict=True)]


def _flags(rows: Sequence[Comparison]) -> Iterator[Measure]:
    with_c2 = [(each, c2) for each in rows if (c2 := each.human[1]) is not None]
    above_zero = [(each, c2 <= LEVEL_ONE) for each, c2 in with_c2 if c2]
    tests = {
        "annulled": [(_total(each) == 0, each.annulled) for each in rows],
        "off_topic": [
            (each.human_off_topic, each.off_topic) for each in rows if each.human_off_topic is not None
        ],
        "word_salad": [(low, each.word_salad) for each, low in above_zero],
        "c2_zero": [(c2 == 0, (each.c2_zero_probability or 0) > ZERO_RISK) for each, c2 in with_c2],
        "c2_low": [(low, (each.c2_low_probability or 0) > LOW_RISK) for each, low in above_zero],
    }
    for flag, pairs in tests.items():
        if pairs:
            matrix = confusion(*np.array(pairs).T)
            for name in ("precision", "recall", "f1", "accuracy", "balanced_accuracy", *matrix._fields):
                yield Measure(flag, name, len(pairs), getattr(matrix, name))


def _errors(rows: Sequence[Comparison], key: Callable[[Comparison], str | None]) -> Iterator[Measure]:
    for name, group in _grouped(rows, key).items():
        errors = np.array([each.model[-1] - _total(each) for each in group])
        yield Measure(name, "mean_error", len(group), float(np.abs(errors).mean()))
        yield Measure(name, "bias", len(group), float(errors.mean()))


def _perplexity(rows: Sequence[Comparison]) -> Iterator[Measure]:
    """Perplexity by Competence II, and cut-offs at the low end of the interval for level 1's mean."""
    by_mark = _grouped(rows, lambda each: each.human[1])
    values = {mark: np.array([each.perplexity for each in group]) for mark, group in by_mark.items()}
    for mark, each in values.items():
        yield Measure(f"c2 = {mark}", "mean", len(each), float(each.mean()))
        yield Measure(f"c2 = {mark}", "standard_deviation", len(each), float(each.std()))
    low = np.concatenate([[], *(each for mark, each in values.items() if 0 < mark <= LEVEL_ONE)])
    higher = np.concatenate([[], *(each for mark, each in values.items() if mark > LEVEL_ONE)])
    for confidence in CONFIDENCES if len(low) > 1 and len(higher) else ():
        reach = NormalDist().inv_cdf(0.5 + confidence / 200) * low.std(ddof=1) / np.sqrt(len(low))
        subject, threshold = f"{confidence}% confidence", float(low.mean() - reach)
        yield Measure(subject, "threshold", len(low), threshold)
        yield Measure(subject, "level_one_caught", len(low), float((low >= threshold).mean()))
        yield Measure(subject, "higher_passed", len(higher), float((higher < threshold).mean()))


def _grouped(rows: Sequence[Comparison], key: Callable[[Comparison], Any]) -> dict[Any, list[Comparison]]:
    groups = defaultdict(list)
    for row in rows:
        if (name := key(row)) is not None:
            groups[name].append(row)
    return dict(sorted(groups.items()))


def _band(row: Comparison) -> str:
    start = min(_total(row) // BAND * BAND, 800)
    return f"{start}-{start + BAND - (start < 800)}"


def _total(row: Comparison) -> int:
    return row.human[-1] or 0
