"""Rebuilds the grid's models from the training prompts: python -m benchmarks.essays.build_grid [PART...]

The parts are `proposals`, `roles`, `angles`, `levels`, `scale` and `integers`, in that order.
A new corrector needs the last three.
"""

import re
import sys
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from zlib import crc32

import numpy as np

from benchmarks.essays import angles as essay_angles
from benchmarks.essays import proposals as essay_proposals
from benchmarks.essays.corpus import Row, load, real_exam
from benchmarks.essays.readings import assess, grader, marks_of, meaning_of, reader
from entrelinhas.analysis.essays.argument.roles import roles_of, vectors_of
from entrelinhas.analysis.essays.bundle import encoders_of, load_bundle, vocabulary_of
from entrelinhas.analysis.essays.checks.rules import SHORT
from entrelinhas.analysis.essays.essay import COMPETENCES, STEP, Prompt
from entrelinhas.analysis.essays.estimate.features import traits_of
from entrelinhas.analysis.essays.estimate.levels import Scale
from entrelinhas.analysis.essays.grader import Assessment
from entrelinhas.analysis.essays.grid.blend import WEAK, Blend
from entrelinhas.analysis.essays.grid.examiner import PARTS, ROLES, TAGGER, Examiner
from entrelinhas.analysis.essays.reader import Reader
from entrelinhas.analysis.essays.reading import Reading
from entrelinhas.analysis.essays.release import GRID, SHIPPED
from entrelinhas.analysis.essays.text.draft import prepare
from entrelinhas.analysis.essays.training.blending import Observed, fit_exam_scale, fit_weights
from entrelinhas.analysis.essays.training.ordering import Outlined, fit_roles
from entrelinhas.analysis.essays.training.splits import folds
from entrelinhas.analysis.essays.weights import Array, to_bytes

# How many essays of each source are read, and how many of those the slower corrector marks.
READ, MARKED = {"brasil-escola": 1300, "thesis": 313}, {"brasil-escola": 300, "thesis": 200}
# The evidence's share in each level: more where the grid counts, less where it asks for judgement.
SHARES = [0.5, 0.35, 0.4, 0.5, 0.6]
HAS_THESIS = re.compile(r"(?<!não )(?:formulou|apresentou|formula|apresenta) (?:a|uma) tese")
LACKS_THESIS = re.compile(
    r"(?:formule|apresente|não (?:formul|apresent)(?:ou|a)) (?:a|uma) tese(?! com mais)"
)


def sample(rows: Sequence[Row], sizes: dict[str, int]) -> list[Row]:
    """A smaller sample is part of any larger one."""
    dealt = sorted(rows, key=lambda row: crc32(f"{row.source} {row.key}".encode()))
    return [row for source, size in sizes.items() for row in [r for r in dealt if r.source == source][:size]]


def proposals(rows: Sequence[Row]) -> None:
    essay_proposals.train(rows).save(GRID / TAGGER)


def roles(rows: Sequence[Row]) -> None:
    essays = []
    for row in sample(rows, READ):
        draft = prepare(row.essay)
        if len(draft.blocks) in (4, 5) and row.grades[2] >= 80:
            vectors = vectors_of(meaning_of(draft))
            essays.append(Outlined(vectors, roles_of(draft.blocks), _theses(row, draft.blocks[0])))
    (GRID / ROLES).write_bytes(to_bytes(fit_roles(essays)))


def _theses(row: Row, introduction: list[int]) -> dict[int, bool]:
    """A thesis that the grader praised is taken to be the introduction's last sentence."""
    notes = " | ".join(note["note"].lower() for note in row.extra.get("margin_notes", ()))
    if LACKS_THESIS.search(notes):
        return dict.fromkeys(introduction, False)
    return {introduction[0]: False, introduction[-1]: True} if HAS_THESIS.search(notes) else {}


def angles(rows: Sequence[Row]) -> None:
    found = list(essay_angles.pairings(sample(rows, READ), rows))
    essay_angles.report(found)
    (GRID / PARTS).write_bytes(to_bytes(essay_angles.fit(found)))


def levels(rows: Sequence[Row]) -> None:
    """The learned estimate has seen these essays, so it takes no part here, and its share is not fitted."""
    examiner, marked = Examiner(GRID, load_bundle(SHIPPED)), {id(row) for row in sample(rows, MARKED)}
    tables: list[list[tuple[Row, Observed]]] = [[] for _ in COMPETENCES]
    for row in sample(rows, READ):
        if len((draft := prepare(row.essay)).keys) > SHORT[1]:
            theme = reader().read_prompt(Prompt(row.essay.prompt_title))
            marks = marks_of(row.essay.text) if id(row) in marked else []
            verdicts = examiner.examine(draft, meaning_of(draft), theme, marks).verdicts
            given, group = np.mean(list(row.marks.values()), 0), f"{row.source} {row.extra.get('year')}"
            for at in range(0 if id(row) in marked else 1, len(COMPETENCES)):
                tables[at].append((row, Observed(verdicts[at].signals, given[at], group, len(row.marks))))
    # The grid itself says what an element is worth.
    weights = [*(fit_weights([each for _, each in table]) for table in tables[:-1]), {"elements": STEP}]
    biases = [*map(_bias, tables[:-1], weights), 0]
    for name, table in zip(COMPETENCES, tables, strict=True):
        print(f"{name}, correlation with the graders, cross-validated by prompt: {_correlations(table)}")
    Blend(weights, biases, SHARES, 1, [0] * len(COMPETENCES)).save(GRID)


def _level(weights: dict[str, float], seen: Observed) -> float:
    return sum(weight * seen.signals[name] for name, weight in weights.items())


def _bias(table: list[tuple[Row, Observed]], weights: dict[str, float]) -> float:
    """To the severity of the learned estimate."""
    gaps = [each.mark - _level(weights, each) for row, each in table if row.source == "brasil-escola"]
    return round(float(np.mean(gaps)), 1)


def _correlations(table: list[tuple[Row, Observed]]) -> dict[str, float]:
    found, sources = np.zeros(len(table)), np.array([row.source for row, _ in table])
    for held in folds([row.theme for row, _ in table], 5):
        weights = fit_weights([each for _, each in compress(table, ~held)])
        found[held] = [_level(weights, each) for _, each in compress(table, held)]
    marks = np.array([each.mark for _, each in table])
    return {
        name: np.corrcoef(found[sources == name], marks[sources == name])[0, 1].round(2).item()
        for name in READ
    }


def _assessed(rows: Sequence[Row], blend: Blend) -> list[Assessment]:
    blend.save(GRID)
    grader.cache_clear()
    return assess(rows)


def _discount(rows: Sequence[Row], blend: Blend) -> float:
    """What undoes the mean gain of the essays that the graders and the learned estimate both find weak."""
    weak = [row for row in sample(rows, MARKED) if np.sum(list(row.marks.values()), 1).mean() <= WEAK]
    results = [each for each in _assessed(weak, blend) if not each.annulled and sum(each.prior) <= WEAK]
    gain = np.mean([np.subtract(each.estimates, each.prior) for each in results])
    return round(max(0.0, float(gain)), 1)


def _scaled(plain: Blend, results: list[Assessment], human: Array) -> Blend:
    mixed, ceilings = np.array([(each.estimates, each.ceilings) for each in results]).swapaxes(0, 1)
    slope, offsets = fit_exam_scale(mixed, ceilings, human)
    return replace(plain, slope=slope, offsets=offsets)


def scale(training: Sequence[Row]) -> None:
    rows = real_exam("graded")
    human = np.array([row.grades for row in rows])
    plain = replace(Blend.load(GRID), slope=1, offsets=[0] * len(COMPETENCES), discount=0)
    plain = replace(plain, discount=_discount(training, _scaled(plain, _assessed(rows, plain), human)))
    results = _assessed(rows, plain)
    _scaled(plain, results, human).save(GRID)
    errors = []
    for out, each in zip(np.eye(len(rows), dtype=bool), results, strict=True):
        others = _scaled(plain, list(compress(results, ~out)), human[~out])
        unseen = Scale(each.margin, others.slope, others.offsets)
        errors.append(unseen.grade(each.estimates, each.findings, each.ceilings).total - human[out].sum())
    print(f"Real exam, leaving each out: mean error {np.abs(errors).mean():.0f}, bias {np.mean(errors):+.0f}")


def integers(rows: Sequence[Row]) -> None:
    """Needs a CPU with VNNI, which runs both kinds."""
    blend, drafts = Blend.load(GRID), [prepare(row.essay) for row in sample(rows, {"brasil-escola": 48})]
    bundle, learned = load_bundle(SHIPPED), {}
    for precision in ("float", "int8", "int7"):
        own = Reader(**encoders_of(SHIPPED), precision=precision, vocabulary=vocabulary_of(SHIPPED))
        readings = (
            Reading(draft, meaning_of(draft), reader().read_prompt(draft.essay.prompt), style)
            for draft, style in zip(drafts, own.styles(drafts), strict=True)
        )
        # Nearness to the theme comes from the other encoder, so any value does for a difference.
        learned[precision] = np.mean(
            [bundle.marker(traits_of(each, np.zeros(4))).estimates for each in readings], 0
        )
    exact = learned.pop("float")
    replace(blend, shifts={name: (each - exact).round(1).tolist() for name, each in learned.items()}).save(
        GRID
    )


def main() -> None:
    parts = {part.__name__: part for part in (proposals, roles, angles, levels, scale, integers)}
    rows = [row for row in load() if row.grades and not row.test]
    for name in sys.argv[1:] or parts:
        parts[name](rows)


if __name__ == "__main__":
    main()
