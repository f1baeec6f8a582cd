"""The levels, ceilings and reasons of the grid, from evidence that needs no encoder."""

from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from entrelinhas.analysis.essays.argument.order import find_misplaced
from entrelinhas.analysis.essays.argument.plan import find_plan, judge_plan
from entrelinhas.analysis.essays.argument.roles import Outline
from entrelinhas.analysis.essays.checks.findings import ANNUL, CAP, REVIEW, Finding
from entrelinhas.analysis.essays.cohesion.level import find_links, judge_cohesion
from entrelinhas.analysis.essays.corrector.marks import Kind, Mark
from entrelinhas.analysis.essays.estimate.levels import Scale
from entrelinhas.analysis.essays.estimate.linear import Linear
from entrelinhas.analysis.essays.grid.blend import Blend
from entrelinhas.analysis.essays.grid.faults import with_drift, with_gaps, with_misplaced
from entrelinhas.analysis.essays.grid.reasons import reasons_of
from entrelinhas.analysis.essays.proposal.proposals import ELEMENTS, Proposal
from entrelinhas.analysis.essays.release import GRID
from entrelinhas.analysis.essays.text.draft import prepare
from entrelinhas.analysis.essays.theme.drift import find_drift
from entrelinhas.analysis.essays.theme.level import judge_theme
from entrelinhas.analysis.essays.theme.parts import Part, find_parts
from entrelinhas.analysis.essays.theme.repertoire import find_references
from entrelinhas.analysis.essays.theme.treatment import Gap, missed
from entrelinhas.analysis.essays.training.blending import PIVOT, Observed, fit_exam_scale, fit_weights
from entrelinhas.analysis.essays.writing import judge_writing
from tests.analysis.essays.samples import ESSAY, PARAGRAPHS, wrapped, written

DRAFT, BLEND = prepare(ESSAY), Blend.load(GRID)
LABELLING = "Desafios para a rotulagem de alimentos no Brasil"
quick = settings(derandomize=True, max_examples=60)


def five(values):
    return st.lists(values, min_size=5, max_size=5)


def plan_of(draft, order=0.5, conclusion=1.0):
    count = len(draft.sentences)
    outline = Outline(order, [0] * count, [False] * count, conclusion, np.zeros(count))
    return find_plan(draft, outline, np.ones((count, 1)), find_links(draft).devices)


def cohesion(text):
    draft = prepare(written(text))
    return judge_cohesion(draft, find_links(draft))


def marked(slips, faults, confidence=1.0):
    kinds = [Kind.ACCENT] * slips + [Kind.RUN_ON] * faults
    return [
        Mark(*word[1:], kind, None, None, confidence) for word, kind in zip(DRAFT.words, kinds, strict=False)
    ]


@quick
@given(
    five(st.floats(-50, 260)),
    five(st.sampled_from(range(0, 201, 40))),
    st.floats(0.3, 2),
    five(st.floats(-90, 90)),
)
def test_ceilings_hold_through_any_calibration_and_rounding(estimates, ceilings, slope, offsets):
    grade = Scale(100, slope, offsets).grade(estimates, (), ceilings)
    assert np.less_equal(grade[:5], ceilings).all()
    assert sum(grade[:5]) == grade.total
    assert [level == 0 for level in grade[:5]] == [ceiling == 0 for ceiling in ceilings]


def test_a_score_stored_without_ceilings_keeps_its_grade():
    stored = {"rule": "copied", "effect": "cap", "measure": 0.5, "spans": [[0, 9]]}
    grade = Scale(60, 1.1, [5] * 5).grade([150, 170, 110, 130, 90], [Finding(**stored)])
    assert grade == (160, 80, 120, 160, 120, 640, 560, 680)


@quick
@given(st.randoms(use_true_random=False), five(st.floats(0, 200)))
def test_more_of_any_signal_never_lowers_an_estimate(chance, learned):
    less = [{name: chance.uniform(-5, 5) for name in weights} for weights in BLEND.weights]
    more = [{name: value + chance.uniform(0, 2) for name, value in each.items()} for each in less]
    assert (BLEND(more, np.array(learned)) >= BLEND(less, np.array(learned)) - 1e-9).all()


def test_the_exams_scale_gives_nothing_to_a_weak_essay():
    assert BLEND.slope * 5 * PIVOT + sum(BLEND.offsets) == pytest.approx(5 * PIVOT, abs=1)
    mixed = np.linspace(100, 150, 200)[:, None].repeat(5, 1)
    slope, offsets = fit_exam_scale(mixed, np.full_like(mixed, 200), PIVOT + 1.3 * (mixed - PIVOT))
    assert slope == pytest.approx(1.3, abs=0.01)
    assert offsets == pytest.approx([PIVOT * (1 - slope)] * 5, abs=0.2)


def test_weights_ignore_a_groups_severity_and_are_never_negative():
    values = np.random.default_rng(0).normal(size=(200, 2))
    rows = [
        Observed({"good": good + at % 2, "bad": bad}, 10 * good - bad - 80 * (at % 2), str(at % 2), 1)
        for at, (good, bad) in enumerate(values)
    ]
    assert fit_weights(rows) == pytest.approx({"good": 10, "bad": 0}, abs=0.3)


@quick
@given(st.integers(0, 40), st.integers(0, 9), st.integers(0, 9), st.integers(0, 3))
def test_more_marks_never_help_the_writing(slips, faults, more_slips, more_faults):
    fewer, more = (
        judge_writing(DRAFT, marked(*counts))
        for counts in ((slips, faults), (slips + more_slips, faults + more_faults))
    )
    assert more.ceiling <= fewer.ceiling
    assert all(more.signals[name] <= value for name, value in fewer.signals.items())


def test_slips_and_faults_are_counted_apart_and_quoted():
    verdict = judge_writing(DRAFT, marked(14, 1))
    assert verdict.ceiling == 120
    assert verdict.why.translated("pt").startswith(
        "Desvios encontrados: 14. Falhas de estrutura sintática: 1."
    )
    assert "*No documentário Ilha*" in verdict.next_step
    assert "learned estimate" in judge_writing(DRAFT, []).why


def test_a_few_sure_slips_cost_the_top_level_and_doubtful_ones_do_not():
    counts = ((3, 0, 0.95), (4, 0, 0.95), (6, 0, 0.7))
    assert [judge_writing(DRAFT, marked(*each)).ceiling for each in counts] == [200, 160, 200]


def test_paragraphs_in_any_order_but_their_own_are_noticed():
    def misplaced(paragraphs):
        draft = prepare(written("\n".join(paragraphs)))
        sentence = next(span for span, text in draft.sentences if text.startswith("Portanto"))
        proposal = Proposal(sentence, dict.fromkeys(ELEMENTS, sentence), {}, False)
        return find_misplaced(draft, find_links(draft).devices, proposal)

    unnoticed = [order for order in permutations(range(4)) if not misplaced(PARAGRAPHS[at] for at in order)]
    # An introduction has no operator, so one that follows the first argument is left to the model of roles.
    assert unnoticed == [(0, 1, 2, 3), (1, 0, 2, 3), (1, 2, 0, 3)]


def test_a_fault_of_the_whole_essay_caps_the_competences_that_it_concerns():
    verdicts, span = [cohesion(ESSAY.text)] * 5, DRAFT.paragraphs[1]
    assert [each.ceiling for each in with_misplaced(DRAFT, verdicts, span)] == [200, 200, 120, 160, 200]
    assert [each.ceiling for each in with_drift(verdicts, verdicts[0].why)] == [
        200,
        120,
        120,
        200,
        200,
    ]
    assert (
        cohesion(
            ESSAY.text.replace("A cultura", "Mas porém a cultura").replace("a cultura", "mas porém a cultura")
        ).ceiling
        == 160
    )


def test_operators_between_paragraphs_set_the_ceiling_however_the_text_is_wrapped():
    assert cohesion(ESSAY.text).ceiling == cohesion(wrapped(ESSAY.text, 60)).ceiling == 200
    assert "*Em primeiro lugar*, *Ademais*, *Portanto*" in cohesion(ESSAY.text).why
    one = ESSAY.text.replace("Ademais, a", "A").replace("Em primeiro lugar, a", "A")
    assert cohesion(one).ceiling == 160
    assert cohesion(one.replace("Portanto, é", "É")).ceiling == 120
    assert cohesion(one.replace("\nA cultura", "\nDiante desse quadro, a cultura")).ceiling == 200


def test_one_block_is_capped_unless_wrapping_may_hide_its_paragraphs():
    block = " ".join(PARAGRAPHS)
    assert (cohesion(block).ceiling, cohesion(block).findings) == (80, [Finding("single_block", CAP, 1)])
    assert cohesion(f"{block}\nIsso é muito importante para a sociedade.").ceiling == 80
    assert cohesion(f"Comida no lixo\n{block}").ceiling == 80
    assert cohesion(block.replace("comida que", "comida\nque")).ceiling == 200


def test_a_noun_is_no_connective_and_a_misuse_is_found():
    text = "Houve um caso grave logo cedo, numa época onde tudo era assim. Caso chova, a feira fecha."
    links = find_links(prepare(written(text)))
    assert [each.span.of(text) for each in links.devices] == ["Caso"]
    assert [span.of(text) for span in links.misuses] == ["época onde"]


@pytest.mark.parametrize(("order", "ceiling"), [(0.3, 200), (-0.3, 120), (-0.8, 80)])
def test_disorder_caps_the_plan(order, ceiling):
    assert judge_plan(DRAFT, plan_of(DRAFT, order)).ceiling == ceiling


def test_references_and_a_conclusion_lift_the_themes_ceilings():
    references = find_references(DRAFT, None, lambda _: 1.0)
    assert [each.span.of(ESSAY.text) for each in references[:2]] == ["Ilha das Flores", "Zygmunt Bauman"]
    assert judge_theme(DRAFT, plan_of(DRAFT), references, True).ceiling == 200
    bare = prepare(written("\n".join([PARAGRAPHS[1], PARAGRAPHS[3]])))
    assert judge_theme(bare, plan_of(bare), [], True).ceiling == 120
    cut = prepare(written("\n".join(PARAGRAPHS[:3])))
    assert judge_theme(cut, plan_of(cut, conclusion=0), references, False).ceiling == 80


@pytest.mark.parametrize(
    ("score", "relevance", "certain"),
    [(0, 7, [False]), (-3, 7, [False]), (-1, 4, [False]), (-3, 4, [True]), (2, 4, []), (-3, 12, [])],
)
def test_an_unnamed_part_is_missed_only_where_meaning_and_relevance_agree(score, relevance, certain):
    parts = find_parts(prepare(replace(ESSAY, prompt_title=LABELLING)))
    assert [(each.words, each.span is not None) for each in parts] == [
        ("rotulagem", False),
        ("alimentos", True),
    ]
    gaps = missed(parts, np.full((2, 1), score), relevance, Linear(np.ones(1), 0))
    assert [each.is_certain for each in gaps] == certain


def test_a_theme_that_is_named_once_is_only_passed_by_where_relevance_is_modest():
    draft = prepare(replace(ESSAY, prompt_title="Zygmunt Bauman"))
    found = [find_drift(draft, find_parts(draft), draft.blocks[1:-1], each, lambda _: 1.0) for each in (3, 9)]
    assert (found[0].startswith("The theme is named only once"), found[1]) == (True, None)


def test_a_connective_names_no_part_and_a_framing_word_is_none():
    theme = "Efeitos da implantação da formação técnica"
    draft = prepare(replace(written("Dessa forma, o país empobrece."), prompt_title=theme))
    assert [(part.words, part.span) for part in find_parts(draft)] == [("formação técnica", None)]


def test_a_dated_event_is_a_reference_and_an_idle_one_keeps_the_top_level_away():
    draft = prepare(written("Em 1993, o sociável Betinho encheu os armazéns. Fora deles, a fome seguiu."))
    (reference,) = find_references(draft, None, lambda _: 0.0)
    assert (reference.span.of(draft.essay.text), reference.is_tied) == ("Betinho", False)
    assert judge_theme(draft, plan_of(draft), [reference], True).ceiling == 160


def test_two_missed_parts_are_strong_evidence():
    parts = [Part("rotulagem", [3], None), Part("bebidas", [5], None)]
    assert [gap.is_certain for gap in missed(parts, np.zeros((2, 1)), 7, Linear(np.ones(1), 0))] == [True] * 2


def test_a_teachers_part_is_named_by_all_the_words_of_any_of_its_wordings():
    text = "O trabalho cansa. O cuidado das famílias também. A IA cria rótulos, e o SUS nada faz."
    given = ["trabalho de cuidado", "rotulagem / etiqueta", "ia", "saúde, SUS", "ONU"]
    parts = find_parts(prepare(replace(written(text), prompt_title=LABELLING, theme_parts=given)))
    assert [part.span and part.span.of(text) for part in parts] == [None, "rótulos", "IA", "SUS", None]
    assert [part.places for part in parts] == [[], [3], [], [], []]


@pytest.mark.parametrize(("places", "score", "certain"), [([3], 0, True), ([3], 2, False), ([], 0, False)])
def test_an_unnamed_part_of_a_teachers_always_goes_to_review(places, score, certain):
    part = Part("rotulagem", places, None, is_given=True)
    assert missed([part], np.full((1, 1), score), 20, Linear(np.ones(1), 0)) == [Gap(part, certain)]


def test_a_misspelt_word_names_its_part():
    draft = prepare(replace(written("Falta rotolagem nos alimentos."), prompt_title=LABELLING))
    assert find_parts(draft)[0].span is None
    assert find_parts(draft, [Mark(6, 15, Kind.SPELLING, "rotulagem", None, 1.0)])[0].span == (6, 15)


def test_a_sure_tangent_caps_three_competences_and_says_why():
    part, verdicts = Part("rotulagem", [3], None), [cohesion(ESSAY.text)] * 5
    doubtful, sure = (with_gaps(verdicts, [Gap(part, is_certain)]) for is_certain in (False, True))
    assert [each.ceiling for each in doubtful] == [200] * 5
    assert "“rotulagem”" in doubtful[1].why
    assert [each.ceiling for each in sure] == [200, 40, 40, 200, 40]
    assert all("touches the theme: it does not discuss “rotulagem”" in sure[at].why for at in (1, 2, 4))
    assert doubtful[1].findings == sure[1].findings == [Finding("missing_part", REVIEW, 1)]
    no_proposal = verdicts[4]._replace(ceiling=0)
    assert with_gaps([*verdicts[:4], no_proposal], [Gap(part, True)])[4] == no_proposal


def test_a_cap_or_an_annulment_takes_over_the_reason():
    verdicts = [cohesion(ESSAY.text)] * 5
    capped = reasons_of(DRAFT, verdicts, [Finding("human_rights", CAP, 1, [DRAFT.sentences[-2].span])], False)
    assert ["human rights" in each.why for each in capped] == [False] * 4 + [True]
    annulled = reasons_of(DRAFT, [], [Finding("blank", ANNUL, 0)], False)
    assert [each.competence for each in annulled if "annulled" in each.why] == [1, 2, 3, 4, 5]
