"""Measures the shipped checks and rules on prompts that they never saw: python -m benchmarks.essays.checks"""

import random
import re
from collections import Counter
from dataclasses import replace

import numpy as np

from benchmarks.essays.corpus import Row, load
from benchmarks.essays.readings import assess, read
from entrelinhas.analysis.essays.bundle import load_bundle
from entrelinhas.analysis.essays.checks.findings import LEVEL_ONE
from entrelinhas.analysis.essays.checks.rules import TANGENT
from entrelinhas.analysis.essays.essay import Prompt
from entrelinhas.analysis.essays.reading import Reading
from entrelinhas.analysis.essays.release import SHIPPED
from entrelinhas.analysis.essays.theme.subjects import names_subject
from entrelinhas.analysis.essays.theme.topic import TopicModel, fit_topic, subject_of
from entrelinhas.analysis.essays.training.agreement import auc
from entrelinhas.analysis.essays.training.building import Graded, on_topic
from entrelinhas.analysis.essays.training.splits import folds

# Model-labelled from the graders' comments, as the corpus's own `zero_reason` is.
THESIS_OFF_TOPIC = re.compile(r"fug(?:iu|ir|ido|a) (?:completamente )?[ad]o tema")


def is_honest(row: Row) -> bool:
    return row.grades is not None and row.grades[1] >= 80


def scores(topic: TopicModel, readings: list[Reading], theme_only: bool) -> tuple[np.ndarray, np.ndarray]:
    """Each essay's score with its own prompt, and with every other prompt among these."""
    prompts = {each.draft.essay.prompt_title: each.prompt for each in readings}
    subjects = {
        title: subject_of(prompt.part([0]) if theme_only else prompt, topic.background)
        for title, prompt in prompts.items()
    }
    own, swapped = [], []
    for reading in readings:
        essay = topic.background.essay(reading.meaning)
        for title, subject in subjects.items():
            (own if title == reading.draft.essay.prompt_title else swapped).append(
                topic.judge(essay, subject).score
            )
    return np.array(own), np.array(swapped)


def swapped_prompts(name: str, rows: list[Row]) -> None:
    topic, readings = load_bundle(SHIPPED).topic, read([row for row in rows if is_honest(row)])
    for form, theme_only in (("full prompt", False), ("theme alone", True)):
        own, swapped = scores(topic, readings, theme_only)
        print(
            f"{name}, {form}, {len(own)} essays: as shipped, {(swapped < 0).mean():.1%} of swaps flagged "
            f"with {(own < 0).mean():.1%} false alarms; at 1% false alarms, "
            f"{(swapped < np.quantile(own, 0.01)).mean():.1%}"
        )


def real_off_topic(rows: list[Row]) -> None:
    """There are too few such essays for one split, so the check is fitted again without each fold."""
    rows = [row for row in rows if row.source in ("uol", "thesis") and row.grades and row.essay.text]
    pairs = [(row, reading) for row, reading in zip(rows, read(rows), strict=True) if reading.draft.sentences]
    found = np.zeros(len(pairs))
    for held in folds([row.theme for row, _ in pairs], 4):
        others = [
            Graded(reading, row.marks) for (row, reading), out in zip(pairs, held, strict=True) if not out
        ]
        topic = fit_topic(on_topic(others))
        for at in np.flatnonzero(held):
            reading = pairs[at][1]
            subject = subject_of(reading.prompt, topic.background)
            found[at] = topic.judge(topic.background.essay(reading.meaning), subject).score
    labelled = np.array([is_off_topic(row) for row, _ in pairs])
    honest, in_uol = np.array([(is_honest(row), row.source == "uol") for row, _ in pairs]).T
    for name, chosen in (("UOL", in_uol), ("UOL and thesis", np.ones_like(in_uol))):
        against_all = auc(labelled[chosen], -found[chosen])
        kept = chosen & (labelled | honest)
        print(
            f"{name}, {labelled[chosen].sum()} real off-topic essays: AUC {against_all:.3f} "
            "against all others, "
            f"{auc(labelled[kept], -found[kept]):.3f} against those graded 80 or more; "
            f"{(found[chosen & labelled] < 0).sum()} flagged"
        )
    is_low = np.array([row.grades[1] <= LEVEL_ONE for row, _ in pairs])
    for limit in (TANGENT, 1, 0, -1):
        below = found < limit
        print(f"  Score below {limit}: {is_low[below].sum()} of {below.sum()} got level 1 or less in II")


def clear_themes(rows: list[Row]) -> None:
    from tests.analysis.essays.themes import VAGUE

    words = load_bundle(SHIPPED).subject_words
    for name, themes in (("Real", {row.essay.prompt_title for row in rows}), ("Model-written vague", VAGUE)):
        clear = sum(names_subject(Prompt(theme), words) for theme in themes)
        print(f"{name} themes that can annul when given alone: {clear} of {len(themes)}")


def is_off_topic(row: Row) -> bool:
    if row.source == "thesis":
        return row.grades[1] == 0 and bool(
            THESIS_OFF_TOPIC.search(row.extra["general"] + row.extra["specific"])
        )
    return row.extra["zero_reason"] in ("off_topic", "theme_and_other")


def scrambled(rows: list[Row]) -> None:
    honest = [row for row in rows if is_honest(row)]
    flagged = np.mean([each.has("word_salad") for each in assess(honest)])
    print(f"Word salad, {len(honest)} honest essays: {flagged:.1%} false alarms")
    for name, run in (("all words", None), ("within runs of three", 3)):
        # Every second essay each way, since these readings are not shared with any other measurement.
        shuffled = [rewritten(row, shuffle(row.essay.text.split(), run)) for row in honest[bool(run) :: 2]]
        results = assess(shuffled)
        capped = [any((f.rule, f.effect) == ("word_salad", "cap") for f in each.findings) for each in results]
        flagged = np.mean([each.has("word_salad") for each in results])
        print(
            f"Scrambled, {name}, {len(results)} essays: {flagged:.1%} flagged, {np.mean(capped):.1%} capped, "
            f"mean total {np.mean([each.grade.total for each in results]):.0f}"
        )


def shuffle(words: list[str], run: int | None) -> str:
    chance, size = random.Random(0), run or len(words)
    runs = [words[at : at + size] for at in range(0, len(words), size)]
    return " ".join(word for each in runs for word in chance.sample(each, len(each)))


def rewritten(row: Row, text: str) -> Row:
    return replace(row, essay=replace(row.essay, text=text))


def intrusions(rows: list[Row]) -> None:
    from tests.analysis.essays.intrusions import UNSEEN

    hosts = [row for row in rows if is_honest(row) and row.essay.text.count("\n") >= 3][::30]
    texts = [
        row.essay.text.replace("\n", f"\n{UNSEEN[at % len(UNSEEN)]}\n", 1) for at, row in enumerate(hosts)
    ]
    results = assess([rewritten(*pair) for pair in zip(hosts, texts, strict=True)])
    effects = Counter(f.effect for each in results for f in each.findings if f.rule == "disconnected")
    print(f"Model-written intrusions in {len(results)} essays: {dict(effects)}")


def false_alarms(rows: list[Row]) -> None:
    passing = [row for row in rows if row.grades and sum(row.grades) >= 400]
    bare = [replace(row, essay=replace(row.essay, prompt_text="", supporting_text="")) for row in passing]
    for form, chosen in (("full prompt", passing), ("theme alone", bare)):
        results = assess(chosen)
        print(
            f"{len(results)} essays with a human total of 400 or more, {form}: "
            f"{np.mean([bool(each.annulled) for each in results]):.2%} annulled, "
            f"{np.mean([bool(each.findings) for each in results]):.1%} sent for review"
        )
        print("  ", sorted(Counter((f.rule, f.effect) for each in results for f in each.findings).items()))


def main() -> None:
    rows = load()
    thesis, test = [row for row in rows if row.source == "thesis"], [row for row in rows if row.test]
    swapped_prompts("Thesis", thesis)
    for source in ("uol", "brasil-escola"):
        swapped_prompts(source, [row for row in test if row.source == source])
    clear_themes(test)
    false_alarms(test)
    scrambled(thesis)
    intrusions(test)
    real_off_topic(rows)


if __name__ == "__main__":
    main()
