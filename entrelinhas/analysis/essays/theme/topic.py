"""Says whether an essay is about its prompt."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from entrelinhas.analysis.essays.estimate.linear import Linear, fit_logistic
from entrelinhas.analysis.essays.reading import Meaning, Reading
from entrelinhas.analysis.essays.theme.similarity import (
    Background,
    Profile,
    coverage,
    fit_background,
    resemblance,
)
from entrelinhas.analysis.essays.training.splits import folds, theme_of
from entrelinhas.analysis.essays.weights import Array

THEME_SIGNALS = 5
SWAPS = 8
# Shares of on-topic essays, on prompts that the background never saw, that fall below each threshold.
FLAGGED, CERTAIN = 0.007, 0.001
# Supporting texts may be mere instructions, so a clear match with the theme overrules them.
THEME_HANDICAP = 3.0


class Subject(NamedTuple):
    theme: Profile
    prompt: Profile | None
    """None for a one-line theme."""


class Relevance(NamedTuple):
    score: float
    """Log odds of being on topic, counted from where an essay starts to be flagged."""
    surely_off: bool


@dataclass(frozen=True)
class Head:
    """Its score is 0 where an essay starts to be flagged."""

    score: Linear
    certain: float
    """Below this the evidence is strong enough to annul."""


@dataclass(frozen=True)
class TopicModel:
    background: Background
    theme_only: Head
    full: Head

    def judge(self, essay: Profile, subject: Subject) -> Relevance:
        found = _topic_signals(essay, subject)
        by_theme = float(self.theme_only.score(found[:THEME_SIGNALS]))
        if subject.prompt is None:
            return Relevance(by_theme, by_theme < self.theme_only.certain)
        score = max(float(self.full.score(found)), by_theme - THEME_HANDICAP)
        return Relevance(score, score < self.full.certain and by_theme < 0)


def subject_of(prompt: Meaning, background: Background) -> Subject:
    return Subject(background.theme(prompt), background.prompt(prompt) if len(prompt.sentences) > 1 else None)


def signals(text: Profile, subject: Subject) -> Array:
    return np.concatenate([nearness(text, subject), resemblance(text, subject.prompt or subject.theme)])


def nearness(text: Profile, subject: Subject) -> Array:
    """The signals that need only the theme."""
    return np.array([*resemblance(text, subject.theme), coverage(text, subject.theme)])


def fit_topic(readings: Sequence[Reading]) -> TopicModel:
    """Learns from on-topic essays, each also paired with other essays' prompts."""
    themes = [theme_of(each.draft.essay.prompt_title) for each in readings]
    random = np.random.default_rng(0)
    pairs: list[list[Array]] = []
    for held in folds(themes, 4):
        background = _background([each for each, out in zip(readings, held, strict=True) if not out])
        prompts = {themes[at]: readings[at].prompt for at in np.flatnonzero(held).tolist()}
        subjects = {theme: subject_of(prompt, background) for theme, prompt in prompts.items()}
        for at in np.flatnonzero(held).tolist():
            essay = background.essay(readings[at].meaning)
            others = random.choice([theme for theme in subjects if theme != themes[at]], SWAPS)
            pairs.append([_topic_signals(essay, subjects[theme]) for theme in (themes[at], *others)])
    table: Array = np.array(pairs)
    return TopicModel(_background(readings), _fit_head(table[..., :THEME_SIGNALS]), _fit_head(table))


def _topic_signals(text: Profile, subject: Subject) -> Array:
    """Associations run high on the themes that taught them, so only a fit on other themes may use them."""
    others = (subject.theme, subject.prompt or subject.theme)
    by_theme, by_prompt = (text.associations @ other.associations for other in others)
    return np.array([by_theme, *signals(text, subject), by_prompt])


def _background(readings: Sequence[Reading]) -> Background:
    return fit_background([each.meaning for each in readings], [each.prompt for each in readings])


def _fit_head(table: Array) -> Head:
    """The table is (essay, prompt, signal), with the essay's own prompt first."""
    own = np.tile(np.arange(table.shape[1]) == 0, len(table))
    score = fit_logistic(np.concatenate(table), own, penalty=10)
    flagged, certain = np.quantile(score(table[:, 0]), [FLAGGED, CERTAIN])
    return Head(Linear(score.weights, score.bias - flagged), certain - flagged)
