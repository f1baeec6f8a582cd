"""The shipped grader on the real encoders."""

from dataclasses import replace

import pytest

from entrelinhas.analysis.essays.grader import Grader
from tests.analysis.essays.intrusions import INTRUSIONS
from tests.analysis.essays.samples import ESSAY, PARAGRAPHS, SUPPORT, scrambled, wrapped, written
from tests.analysis.essays.themes import VAGUE

pytestmark = pytest.mark.pretrained

WEAK = (
    "Hoje em dia muita gente joga comida fora e isso e muito errado porque tem gente que nao tem o que comer "
    "e fica com fome na rua. Eu acho que as pessoa devia pensar mais antes de fazer isso, os mercado tambem "
    "joga muita coisa fora que ainda ta boa e ninguem faz nada, ai fica dificil pra quem e pobre.\n"
    "Na minha casa a gente sempre guarda o que sobra pra comer depois mais tem gente que nao liga, se todo "
    "mundo fizesse sua parte o desperdicio ia ser bem menor e o brasil ia ser melhor pra todos nos."
)


@pytest.fixture(scope="module")
def grader():
    return Grader()


@pytest.fixture(scope="module")
def good(grader):
    return grader.grade([ESSAY])[0]


def test_a_good_essay_beats_a_weak_one_and_neither_is_flagged(grader, good):
    (weak,) = grader.grade([written(WEAK)])
    assert good.grade.total >= 720
    assert weak.grade.total <= 480
    assert weak.c2_low_probability > good.c2_low_probability
    assert not good.findings
    assert not weak.annulled


def test_integers_stay_near_floating_point_whatever_is_graded_with_an_essay(grader):
    essays = [written(WEAK), ESSAY, written("\n".join(PARAGRAPHS[:3]))]
    fast = Grader(precision="int7")
    for essay, together, exact in zip(essays, fast.grade(essays), grader.grade(essays), strict=True):
        (alone,) = fast.grade([essay])
        assert alone.estimates == pytest.approx(together.estimates, abs=1)
        assert abs(together.grade.total - exact.grade.total) <= 40
        assert together.annulled == exact.annulled


def test_a_one_line_theme_is_enough(grader, good):
    bare = replace(ESSAY, supporting_text="")
    own, other = grader.grade([bare, replace(bare, prompt_title="A vacinação infantil e as notícias falsas")])
    assert (own.findings, own.estimates) == ([], good.estimates)
    assert other.annulled == "off_topic"


def test_another_angle_on_the_subject_gets_the_ceilings_of_a_tangent(grader):
    (tangent,) = grader.grade([replace(ESSAY, prompt_title="A alergia a alimentos", supporting_text="")])
    assert tangent.has("missing_part")
    assert (tangent.grade.c2, tangent.grade.c3, tangent.grade.c5) == (40, 40, 40)
    assert "“alergia”" in tangent.reasons[1].why


def test_arguments_that_would_fit_any_theme_are_not_a_full_treatment(grader):
    body = [
        "Em primeiro lugar, a omissão do Estado agrava o quadro. Segundo John Locke, o governo existe para "
        "proteger os direitos dos cidadãos, mas os políticos pouco investem, o que rompe o contrato social.",
        "Ademais, o silêncio da mídia perpetua o impasse. Conforme Pierre Bourdieu, a imprensa não deveria "
        "oprimir, porém os jornais escondem os fatos, e assim a população segue sem informação.",
    ]
    (result,) = grader.grade([written("\n".join([PARAGRAPHS[0], *body, PARAGRAPHS[3]]))])
    assert result.ceilings[1:3] == [120, 120]
    assert "never name the theme" in result.reasons[2].why


def test_an_opening_that_tells_a_work_is_not_disconnected(grader):
    opening = (
        "Na peça “Auto da Compadecida”, de Ariano Suassuna, João Grilo convence o padre a enterrar um "
        "cachorro em latim, com a promessa de um testamento. Fora dos palcos, também "
        "há quem passe fome ao lado da sobra."
    )
    assert not grader.grade([written("\n".join([opening, *PARAGRAPHS[1:]]))])[0].has("disconnected")


def test_a_story_in_the_present_tense_goes_to_review(grader):
    story = (
        "Seu Bento abre a banca antes do sol e arruma os tomates na caixa. Ao meio-dia, olha as frutas "
        "maduras e coça a cabeça. Ninguém quer a banana escura nem a couve murcha.\n"
        "Uma menina para diante do lixo, com uma sacola na mão. Ele chama a garota, enche a sacola de comida "
        "e ainda põe um mamão por cima. Ela agradece e corre para casa.\n"
        "À noite, a mãe faz uma sopa grande, e os irmãos comem até dormir. No outro dia, a menina volta à "
        "feira com um desenho dobrado no bolso, e o velho pendura a folha na lona."
    )
    assert grader.grade([written(story)])[0].has("story")


def test_a_part_that_is_treated_in_other_words_is_not_missed(grader):
    (result,) = grader.grade([written(WEAK.replace("desperdicio", "descarte de alimentos"))])
    assert result.evidence["theme_parts"][0] == {"words": "desperdício", "span": None}
    assert not result.has("missing_part")


def test_empty_sentences_raise_no_competence(grader):
    filler = " Isso é muito importante para a sociedade. Ademais, tal questão merece a atenção de todos.\n"
    plain, filled = grader.grade([written(WEAK), written(WEAK.replace("\n", filler))])
    assert all(after <= before for before, after in zip(plain.estimates, filled.estimates, strict=True))
    assert filled.has("padded")


def test_a_vague_theme_never_annuls(grader):
    essays = [replace(ESSAY, prompt_title=theme, supporting_text="") for theme in VAGUE]
    assert not any(grader.relevance(essay).surely_off for essay in essays)


def test_a_weak_essay_gets_a_wider_interval(grader, good):
    assert grader.grade([written(WEAK)])[0].margin > good.margin


def test_a_salad_is_capped_and_a_recipe_is_found(grader, good):
    text = "\n".join([*PARAGRAPHS[:2], INTRUSIONS[0], *PARAGRAPHS[2:]])
    salad, recipe = grader.grade([written(scrambled(ESSAY.text)), written(text)])
    assert salad.has("word_salad")
    assert salad.grade.c2 <= 40
    assert salad.grade.total <= 400
    (finding,) = recipe.findings
    assert finding.rule == "disconnected"
    assert finding.spans[0].of(text) in INTRUSIONS[0]


def test_layout_changes_nothing_and_padding_only_costs(grader, good):
    laid_out = "Comida no lixo\n\n" + wrapped(ESSAY.text, 64, "\n\n")
    same, padded = grader.grade([written(laid_out), written(f"{ESSAY.text}\n{SUPPORT}\n{PARAGRAPHS[1]}")])
    assert same.estimates == good.estimates
    assert padded.grade.total < good.grade.total


def test_from_a_file_to_the_explanation(shell, tmp_path):
    (tmp_path / "ana.txt").write_text(ESSAY.text, encoding="utf-8")
    (score,) = shell.json("grade", tmp_path / "ana.txt", "--prompt", ESSAY.prompt_title)
    assert score["total_low"] < score["total"] == score["final_total"]
    assert f"Estimativa: {score['total']} de 1000" in shell("explain", score["essay_id"]).stdout


def test_the_tagger_finds_the_five_elements(good):
    found = {name: span.of(ESSAY.text) for name, span in good.evidence["proposal"].items()}
    assert found == {
        "agent": "O Ministério da Agricultura",
        "action": "deve ampliar a rede de armazéns públicos",
        "means": "por meio de parcerias com cooperativas",
        "effect": "a fim de reduzir as perdas no campo",
        "detail": "órgão responsável pelo abastecimento",
    }
    assert good.grade.c5 == 200


def test_the_action_is_found_after_an_aside(grader):
    ending = (
        "Portanto, cabe ao Ministério da Agricultura, órgão responsável pelo abastecimento, financiar "
        "armazéns refrigerados, por meio de convênios com as prefeituras, a fim de que nada se perca."
    )
    essay = written("\n".join([*PARAGRAPHS[:3], ending]))
    found = grader.grade([essay])[0].evidence["proposal"]
    assert found["action"].of(essay.text) == "financiar armazéns refrigerados"


@pytest.mark.parametrize(
    ("paragraphs", "competence", "ceiling"),
    [
        ([*PARAGRAPHS[:3], "Vê-se que a comida segue indo para o lixo, como no filme."], 5, 0),
        ([*PARAGRAPHS[:3], "Portanto, alguém tem de dar um jeito nisso tudo."], 5, 40),
        ([*PARAGRAPHS[:3], "Se os mercados doassem as sobras, por meio de convênios, a fome cairia."], 5, 80),
        ([*PARAGRAPHS[:3], "Portanto, a polícia deve espancar os feirantes, a fim de educá-los."], 5, 0),
        ([" ".join(PARAGRAPHS)], 4, 80),
        (PARAGRAPHS[::-1], 3, 120),
    ],
)
def test_a_fault_caps_its_own_competence(grader, paragraphs, competence, ceiling):
    (faulty,) = grader.grade([written("\n".join(paragraphs))])
    assert faulty.grade[competence - 1] <= faulty.ceilings[competence - 1] <= ceiling
    assert [reason.competence for reason in faulty.reasons] == [1, 2, 3, 4, 5]
