import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from entrelinhas.analysis.essays.checks.findings import CAP, Finding
from entrelinhas.analysis.essays.estimate.features import Traits
from entrelinhas.analysis.essays.estimate.heads import Heads, Regression
from entrelinhas.analysis.essays.estimate.levels import Scale, fit_margin, fit_scale
from entrelinhas.analysis.essays.theme.associations import fit_associations
from entrelinhas.analysis.essays.training.agreement import agreement, auc, chance_of_gain, confusion, qwk
from entrelinhas.analysis.essays.training.plan import divide
from entrelinhas.analysis.essays.training.splits import folds, theme_of
from entrelinhas.analysis.essays.weights import from_bytes, to_bytes

estimates = st.lists(st.floats(-50, 260), min_size=5, max_size=5)


@given(estimates, st.floats(0, 300))
def test_a_grade_is_on_the_levels_near_its_estimates_and_inside_its_interval(values, margin):
    grade = Scale(margin).grade(values)
    assert set(grade[:5]) <= set(range(0, 201, 40))
    assert 0 <= grade.total_low <= sum(grade[:5]) == grade.total <= grade.total_high <= 1000
    assert np.abs(np.clip(values, 0, 200) - grade[:5]).max() < 40


@given(estimates, st.floats(0, 100), st.sampled_from([("word_salad", 40), ("copied", 80)]))
def test_lower_estimates_or_a_cap_never_raise_the_total(values, drop, cap):
    scale = Scale(100)
    capped = scale.grade(values, [Finding(cap[0], CAP, 0)])
    assert capped.c2 <= cap[1]
    assert max(capped.total, scale.grade(np.array(values) - drop).total) <= scale.grade(values).total


def test_intervals_from_thirty_essays_hold_about_80_percent_of_later_ones():
    random, held = np.random.default_rng(0), []
    for _ in range(40):
        model = random.normal(130, 25, (130, 1)).repeat(5, 1)
        human = 40 * np.round((0.9 * model - 15 + random.normal(0, 38, model.shape)) / 40)
        scale = fit_scale(model[:30], human[:30])
        grades = [scale.grade(each) for each in model[30:]]
        held += [
            grade.total_low <= total <= grade.total_high
            for grade, total in zip(grades, human[30:].sum(1), strict=True)
        ]
    assert 0.77 < np.mean(held) < 0.85


def test_the_margin_allows_for_rounding():
    random = np.random.default_rng(0)
    model = random.normal(600, 100, 4000)
    human = 40 * np.round((model + random.normal(0, 100, 4000)) / 40)
    assert fit_margin(model, human) == pytest.approx(128 - 20, abs=8)


@given(st.integers(0, 1000), st.sampled_from([1, 3, 12]))
def test_measures_equal_scikit_learns(seed, prompts):
    random = np.random.default_rng(seed)
    human, model = random.integers(6, size=(2, 60))
    found = agreement(40 * human, 40 * model, random.integers(prompts, size=60), 40)
    expected = metrics.cohen_kappa_score(human, model, weights="quadratic", labels=range(6))
    assert (found["qwk"].value, qwk(human, model)) == pytest.approx((expected, expected))
    assert found["mean_error"].low < found["mean_error"].value < found["mean_error"].high
    assert found["adjacent"].value == pytest.approx(np.mean(abs(human - model) <= 1))
    assert auc(human > 2, model) == pytest.approx(metrics.roc_auc_score(human > 2, model))
    assert confusion(human > 2, model > 2).f1 == pytest.approx(metrics.f1_score(human > 2, model > 2))


@pytest.mark.parametrize("prompts", [2, 10])
def test_noise_is_seldom_taken_for_a_gain_and_a_real_gain_is_seen(prompts):
    random, themes = np.random.default_rng(0), np.arange(40) % prompts
    noise = random.normal(size=(200, 40))
    assert 0.01 < np.mean([chance_of_gain(gains, themes) <= 0.05 for gains in noise]) < 0.09
    assert chance_of_gain(noise[0] + 1, themes) < 0.01
    assert chance_of_gain(np.zeros(40), themes) == 1


def test_a_gain_on_one_prompt_of_many_is_not_enough():
    themes = np.arange(200) % 10
    assert chance_of_gain(50.0 * (themes == 0), themes) > 0.4


def test_knowing_only_each_prompts_mean_earns_nothing_within_prompts():
    means = np.repeat([300, 500, 700], 20)
    found = agreement(means + np.tile([-40, 40], 30), means, means, 100)
    assert found["qwk"].value > 0.9
    assert found["qwk_within_prompts"].value == pytest.approx(0)


@given(st.lists(st.integers(1, 60), min_size=3, max_size=12), st.integers(0, 9))
def test_no_prompt_is_on_both_sides_of_a_split(sizes, seed):
    themes = [f"theme {number}" for number, size in enumerate(sizes) for _ in range(size + 9)]
    parts = divide(themes, (), seed)
    assert len(set(parts)) == 3
    assert len(set(zip(themes, parts, strict=True))) == len(sizes)
    held = np.array(list(folds(themes, 5, seed)))
    assert (held.sum(0) == 1).all()
    assert len(set(zip(themes, held.argmax(0), strict=True))) == len(sizes)


def test_texts_with_no_word_in_common_are_near_if_their_words_go_together(monkeypatch):
    monkeypatch.setattr("entrelinhas.analysis.essays.theme.associations.DIMENSIONS", 3)
    random = np.random.default_rng(0)
    essays = [[*random.integers(10, size=6) + 10 * (at % 3), *random.integers(30, 33, 2)] for at in range(90)]
    place = fit_associations(essays)
    assert place([0, 1]) @ place([2, 3]) > 0.9 > 0 > place([0, 1]) @ place([12, 13])
    assert not place([99]).any()
    assert not place([]).any()


def test_a_theme_is_known_however_it_was_typed():
    assert theme_of("Desafios para para a valorização  ") == theme_of("DESAFIOS PARA A VALORIZACAO?")


def test_a_harsh_raters_essays_are_marked_on_the_scale_asked_for():
    random = np.random.default_rng(0)
    quality = random.normal(size=200)
    traits = [
        Traits(each + random.normal(0, 0.1, 3), random.normal(size=4), np.array([1]), np.array([1]), None)
        for each in quality
    ]
    raters = np.array(["lenient", "harsh"] * 100)
    targets = (quality - 2 * (raters == "harsh"))[:, None].repeat(2, 1)
    heads = Regression(traits, ["theme"] * 200, raters, np.ones(200)).fit(
        targets, [{"lenient": 1}, {"harsh": 1}]
    )
    predicted = np.array([from_bytes(Heads, to_bytes(heads))(each) for each in traits[1::2]])
    assert np.abs(predicted - quality[1::2, None] - [0, -2]).mean() < 0.25
