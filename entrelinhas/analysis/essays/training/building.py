"""Fits a whole bundle on graded essays."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from entrelinhas.analysis.essays.bundle import Bundle, theme_hash
from entrelinhas.analysis.essays.checks.copies import stock_phrases
from entrelinhas.analysis.essays.checks.findings import LEVEL_ONE
from entrelinhas.analysis.essays.checks.rules import FEWEST_WORDS
from entrelinhas.analysis.essays.estimate.features import traits_of
from entrelinhas.analysis.essays.estimate.marking import Rated, Rater, fit_marker
from entrelinhas.analysis.essays.reading import Meaning, Reading
from entrelinhas.analysis.essays.theme.passages import fit_passages
from entrelinhas.analysis.essays.theme.similarity import Background
from entrelinhas.analysis.essays.theme.subjects import fit_subject_words
from entrelinhas.analysis.essays.theme.topic import fit_topic, nearness, subject_of
from entrelinhas.analysis.essays.training.splits import theme_of

# So that the prompts with many essays do not set the topic check's thresholds alone.
PER_THEME = 40


class Graded(NamedTuple):
    reading: Reading
    marks: Mapping[str, Sequence[float]]
    """Five competences from each rater."""

    @property
    def theme(self) -> str:
        return theme_of(self.reading.draft.essay.prompt_title)


def build(
    essays: Sequence[Graded],
    outsiders: Sequence[Meaning],
    panel: Mapping[str, Rater],
    spared: Collection[str] = (),
) -> Bundle:
    """The topic and passage checks never see the `spared` themes."""
    essays = [each for each in essays if len(each.reading.draft.keys) >= FEWEST_WORDS]
    honest = on_topic([each for each in essays if each.theme not in spared])
    topic = fit_topic(honest)
    return Bundle(
        topic=topic,
        passages=fit_passages(honest, outsiders, topic.background),
        marker=fit_marker(rated(essays, topic.background), panel),
        stock_phrases=stock_phrases([each.reading.draft for each in essays]),
        subject_words=fit_subject_words(
            [each.reading.draft.body for each in essays], [each.theme for each in essays]
        ),
        themes=np.unique([theme_hash(each.theme) for each in essays]),
    )


def on_topic(essays: Sequence[Graded]) -> list[Reading]:
    """Essays that every rater put above level 1 in Competence II."""
    taken: Counter[str] = Counter()
    readings = []
    for each in essays:
        if all(marks[1] > LEVEL_ONE for marks in each.marks.values()) and taken[each.theme] < PER_THEME:
            taken[each.theme] += 1
            readings.append(each.reading)
    return readings


def rated(essays: Sequence[Graded], background: Background) -> list[Rated]:
    rows = []
    for essay in essays:
        reading = essay.reading
        subject = subject_of(reading.prompt.part([0]), background)
        traits = traits_of(reading, nearness(background.essay(reading.meaning), subject))
        rows += [Rated(traits, essay.theme, rater, marks) for rater, marks in essay.marks.items()]
    return rows
