"""Scores the corrector against the graders' corrections, on prompts that training never saw.

python -m benchmarks.essays.marks [--split dev] [--false 100]
"""

import argparse
import json
import random
import re
import runpy
import shutil
import subprocess
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from pathlib import Path
from statistics import median
from typing import Any

import torch

from benchmarks.essays.corpus import DATA
from entrelinhas.analysis.encoder.encoder import Encoder
from entrelinhas.analysis.essays.corrector.corrector import SHIPPED, Corrector, base_of
from entrelinhas.analysis.essays.corrector.edits import KIND_OF, gap_kind
from entrelinhas.analysis.essays.corrector.marks import Kind, Mark
from entrelinhas.analysis.essays.corrector.options import Proposer
from entrelinhas.analysis.essays.corrector.tokens import find_passages
from entrelinhas.analysis.essays.corrector.training import uol
from entrelinhas.analysis.essays.corrector.training.examples import labelled
from entrelinhas.analysis.essays.corrector.training.thresholds import outcomes
from entrelinhas.analysis.essays.corrector.words.lexicon import Lexicon

SHARED = DATA.parents[1]
TOP_MARK = ("real-exam/top-mark.jsonl", "nota-1000/essays.jsonl")


def json_lines(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def hunspell(texts: Sequence[str]) -> list[list[dict[str, Any]]]:
    """Marks the lower-case words that it rejects, with its first suggestion."""
    words = [
        [each for each in re.finditer(r"[^\W\d_]+(?:-[^\W\d_]+)*", text) if each[0].islower()]
        for text in texts
    ]
    asked = "\n".join(sorted({each[0] for found in words for each in found}))
    command = ["hunspell", "-a", "-i", "utf-8", "-d", "pt_BR"]
    answer = subprocess.run(command, input=asked, capture_output=True, encoding="utf-8", check=True).stdout
    rejected = dict(re.findall(r"^[&#] (\S+) [\d ]+(?:: ([^,\n]+))?", answer, re.MULTILINE))
    return [
        [
            {"start": each.start(), "end": each.end(), "suggestion": rejected[each[0]]}
            for each in found
            if each[0] in rejected
        ]
        for found in words
    ]


def against_graders(essays: list[uol.Record], marks: list[list[Mark]]) -> None:
    score = runpy.run_path(str(SHARED / "tools" / "score_marks.py"))["score"]
    columns = {"corrector": score(essays, [[vars(mark) for mark in own] for own in marks])}
    if shutil.which("hunspell"):
        columns["Hunspell"] = score(essays, hunspell([essay["essay"] for essay in essays]))
    print(f"{'':24}", *(f"{name:>10}" for name in columns))
    for measure in columns["corrector"]:
        print(f"{measure:24}", *(f"{column[measure]:10.3f}" for column in columns.values()))


def by_kind(essays: list[uol.Record], marks: list[list[Mark]], proposer: Proposer) -> None:
    """Unlike the scorer, this counts the graders' rewording, where most of government and register is."""
    found = [each for pair in zip(essays, marks, strict=True) for each in outcomes(*pair)]
    judged = Counter(each.mark.kind for each in found)
    right = Counter(each.mark.kind for each in found if each.is_right)
    asked, met = Counter[Kind](), Counter[Kind]()
    for essay, own in zip(essays, marks, strict=True):
        for kind, span in corrections(essay, proposer):
            asked[kind] += 1
            met[kind] += any(meet((mark.start, mark.end), span) for mark in own)
    print(f"\n{'':20}{'precision':>20}{'recall':>20}")
    for kind in Kind:
        shares = [(right[kind], judged[kind]), (met[kind], asked[kind])]
        print(f"{kind:20}", *(f"{part / max(1, whole):8.2f} ({part:3}/{whole:3})" for part, whole in shares))


def corrections(essay: uol.Record, proposer: Proposer) -> Iterator[tuple[Kind, tuple[int, int]]]:
    """The grader's corrections that one of the corrector's edits could make, by the kind of that edit."""
    edits = [(edit["start"], edit["end"]) for edit in essay["edits"]]
    for tokens in find_passages(essay["essay"], proposer.lexicon.is_word):
        for token, slot in zip(tokens, labelled(uol.corrected(tokens, essay), proposer), strict=True):
            if slot.edit and any(meet(token[1:], edit) for edit in edits):
                yield KIND_OF[slot.edit], token[1:]
            if slot.gap and any(meet((token.end, token.end + 1), edit) for edit in edits):
                yield gap_kind(slot.gap, token is tokens[-1]), (token.end, token.end)


def planted(corrector: Corrector) -> None:
    """An error is found by a mark of its own, where its passage differs from the flawless original."""
    cases = {case["id"]: case for case in json_lines(SHARED / "cases" / "essays.jsonl")}
    case = cases["exc23-err30"]
    text, original = case["essay"], cases[case["base_id"]]["essay"]
    marks, on_original = corrector.correct([text, original])
    steps = SequenceMatcher(None, text, original, autojunk=False).get_opcodes()
    changes = [(start, end) for step, start, end, _, _ in steps if step != "equal"]
    left, missed = list(marks), []
    for passage in case["injected"]:
        spans = [each.span() for each in re.finditer(re.escape(passage), text)]
        places = [change for change in changes if any(meet(change, span) for span in spans)]
        if hits := [mark for mark in left if any(meet((mark.start, mark.end), place) for place in places)]:
            left.remove(hits[0])
        else:
            missed.append(passage)
    print(
        f"\n{case['id']}: {len(marks) - len(left)} of {len(case['injected'])} errors found; missed {missed}"
    )
    print(f"{len(left)} other marks, and {len(on_original)} on the original\n")


def meet(one: tuple[int, int], other: tuple[int, int]) -> bool:
    return one[0] <= other[1] and other[0] <= one[1]


def in_context(text: str, mark: Mark) -> str:
    before, after = text[max(0, mark.start - 70) : mark.start], text[mark.end : mark.end + 50]
    return " ".join(f"{before}[{text[mark.start : mark.end]} > {mark.suggestion}]{after}".split())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    parser.add_argument("--false", type=int, default=0, help="print this many marks that no grader made")
    parser.add_argument("--folder", type=Path, default=SHIPPED)
    parser.add_argument("--precision", choices=["float", "int8", "int7"], default="float")
    arguments = parser.parse_args()
    encoder = Encoder(replace(base_of(arguments.folder), precision=arguments.precision))
    corrector, essays = Corrector(encoder, arguments.folder), uol.essays(DATA.parent, arguments.split)
    started, used = time.perf_counter(), time.process_time()
    marks = corrector.correct([essay["essay"] for essay in essays])
    print(
        f"{len(essays)} essays on {len({essay['id_prompt'] for essay in essays})} prompts: "
        f"{len(essays) / (time.perf_counter() - started):.1f} a second on {torch.get_num_threads()} threads, "
        f"{len(essays) / (time.process_time() - used):.1f} a second of processor time\n"
    )
    against_graders(essays, marks)
    by_kind(essays, marks, Proposer(Lexicon.load(arguments.folder)))
    for name in TOP_MARK:
        counts = sorted(map(len, corrector.correct([each["essay"] for each in json_lines(DATA / name)])))
        print(f"\n{name}: a median of {median(counts)} marks, of {counts}")
    planted(corrector)
    false = [
        f"{each.mark.kind}: {in_context(essay['essay'], each.mark)}"
        for essay, own in zip(essays, marks, strict=True)
        for each in outcomes(essay, own)
        if not each.is_right
    ]
    print(*sorted(random.Random(0).sample(false, min(arguments.false, len(false)))), sep="\n")


if __name__ == "__main__":
    main()
