"""Judges parts of an essay: how relevant each is, and whether one has nothing to do with the rest."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from entrelinhas.analysis.essays.estimate.linear import Linear, fit_logistic, sigmoid
from entrelinhas.analysis.essays.reading import Meaning, Reading
from entrelinhas.analysis.essays.text.spans import keys
from entrelinhas.analysis.essays.theme.similarity import Background, resemblance
from entrelinhas.analysis.essays.theme.topic import Subject, signals, subject_of
from entrelinhas.analysis.essays.weights import Array

PASSAGE_WORDS = 22
# The rest of the essay is the text within this many sentences, which bounds the work on a very long one.
REACH = 20
# Shares of honest essays whose oddest passage falls below each threshold.
SUSPECT, CERTAIN = 0.01, 0.0005
SAFETY = 0.5


class Passage(NamedTuple):
    sentences: range
    belonging: float
    """Log odds that it belongs in the essay, counted from where suspicion starts."""


@dataclass(frozen=True)
class PassageModel:
    on_theme: Linear
    belongs: Linear
    certain: float
    """A belonging below this is strong enough to annul."""

    def relevance(self, part: Meaning, subject: Subject, background: Background) -> float:
        return sigmoid(float(self.on_theme(signals(background.essay(part), subject))))

    def passages(self, essay: Meaning, subject: Subject, background: Background) -> list[Passage]:
        return [
            Passage(at, float(self.belongs(_signals(essay.part(at), _rest(essay, at), subject, background))))
            for at in _windows(essay)
        ]


def fit_passages(
    readings: Sequence[Reading], outsiders: Sequence[Meaning], background: Background
) -> PassageModel:
    """Learns from on-topic essays. Outsiders are passages that are no essay's, such as fiction and news."""
    random = np.random.default_rng(0)
    prompts = {each.draft.essay.prompt: each.prompt for each in readings}
    subjects = {prompt: subject_of(meaning, background) for prompt, meaning in prompts.items()}
    hosts = [(each.meaning, subjects[each.draft.essay.prompt]) for each in readings if _windows(each.meaning)]
    own = [
        [_signals(essay.part(at), _rest(essay, at), subject, background) for at in _windows(essay)]
        for essay, subject in hosts
    ]
    intruding = [_signals(each, *hosts[random.integers(len(hosts))], background) for each in outsiders]
    table = np.concatenate([*own, intruding])
    belongs = fit_logistic(table, np.arange(len(table)) < len(table) - len(intruding), penalty=1000)
    suspect, certain = np.quantile([belongs(np.array(each)).min() for each in own], [SUSPECT, CERTAIN])

    pairs = []
    for essay, subject in hosts:
        first = random.integers(len(essay.sentences))
        part = background.essay(essay.part(range(len(essay.sentences))[first : first + 3]))
        pairs += [signals(part, subject), signals(part, hosts[random.integers(len(hosts))][1])]
    on_theme = fit_logistic(np.array(pairs), np.arange(len(pairs)) % 2 == 0, penalty=10)
    return PassageModel(on_theme, Linear(belongs.weights, belongs.bias - suspect), certain - suspect - SAFETY)


def _windows(essay: Meaning) -> list[range]:
    """From each sentence, the shortest run that makes a passage and is the lesser part of the essay."""
    ends = np.cumsum([0, *(len(keys(sentence)) for sentence in essay.sentences)])
    stops = enumerate(np.searchsorted(ends, ends[:-1] + PASSAGE_WORDS).tolist())
    return [
        range(at, stop) for at, stop in stops if stop < len(ends) and ends[stop] - ends[at] < ends[-1] / 2
    ]


def _rest(essay: Meaning, passage: range) -> Meaning:
    """Leaves out the neighbours too where it can: they may be more of the same intrusion."""
    near = range(max(0, passage.start - REACH), min(len(essay.sentences), passage.stop + REACH))
    apart = [at for at in near if not passage.start - 1 <= at <= passage.stop]
    return essay.part(apart if len(apart) > 2 else [at for at in near if at not in passage])


def _signals(part: Meaning, rest: Meaning, subject: Subject, background: Background) -> Array:
    profile = background.essay(part)
    others = (background.essay(rest), subject.prompt or subject.theme)
    # Learned allusions are as far from the theme as a recipe is, so the kind of text counts too.
    rarity = background.rarity[profile.grams].mean() if len(profile.grams) else 0
    kind = [rarity, *np.mean(part.means, 0)]
    return np.concatenate([*(resemblance(profile, other) for other in others), kind])
