import numpy as np
import pytest

from entrelinhas.analysis.essays.bundle import load_bundle
from entrelinhas.analysis.essays.checks.rules import apply_rules
from entrelinhas.analysis.essays.essay import Prompt
from entrelinhas.analysis.essays.proposal.elements import find_proposal
from entrelinhas.analysis.essays.reading import Reading, Style
from entrelinhas.analysis.essays.release import SHIPPED
from entrelinhas.analysis.essays.text.draft import prepare
from entrelinhas.analysis.essays.text.spans import stems
from entrelinhas.analysis.essays.theme.passages import Passage
from entrelinhas.analysis.essays.theme.subjects import fit_subject_words, names_subject
from entrelinhas.analysis.essays.theme.topic import Relevance
from tests.analysis.essays import samples
from tests.analysis.essays.samples import ESSAY, PARAGRAPHS, SUPPORT, wrapped, written
from tests.analysis.essays.themes import VAGUE

ON_TOPIC = Relevance(8, False)


def effects(essay, relevance=ON_TOPIC, surprisal=(1.0,) * 40, passages=()):
    style = Style(np.array(surprisal), np.zeros(len(surprisal), int), None)
    findings = apply_rules(Reading(prepare(essay), None, None, style), relevance, passages, -3)
    return {finding.rule: finding.effect for finding in findings}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (ESSAY.text, {}),
        (wrapped(ESSAY.text, 35), {}),
        (ESSAY.text.replace(". ", ".\n"), {}),
        (f"{ESSAY.text} Como diz a canção, all you need is love and that is the end.", {}),
        (" \n…", {"blank": "annul"}),
        (PARAGRAPHS[3], {"too_short": "annul"}),
        (f"{PARAGRAPHS[1]} A comida que sobra precisa chegar a quem tem fome.", {"too_short": "review"}),
        (SUPPORT, {"copied": "annul", "too_short": "annul"}),
        (f"{SUPPORT} {PARAGRAPHS[1]} {PARAGRAPHS[3]}", {"copied": "cap"}),
        (f"{SUPPORT} {ESSAY.text}", {"copied": "review"}),
        (f"{ESSAY.text} {PARAGRAPHS[1]}", {"padded": "review"}),
        (samples.ENGLISH, {"other_language": "annul"}),
        (samples.SPANISH, {"other_language": "annul"}),
        (f"{ESSAY.text} {samples.ENGLISH}", {"other_language": "review"}),
        (samples.STORY, {"story": "annul"}),
        (samples.POEM, {"poem": "annul"}),
    ],
    ids=lambda value: "+".join(value) if isinstance(value, dict) else "",
)
def test_rules_that_read_the_text(text, expected):
    found = effects(written(text))
    if "other_language" in expected or "poem" in expected:
        found.pop("too_short", None)
    assert found == expected


@pytest.mark.parametrize(
    ("theme", "relevance", "expected"),
    [
        ("Vacinação infantil", Relevance(1, False), {"tangent": "review"}),
        ("Vacinação infantil", Relevance(-1, False), {"off_topic": "review"}),
        ("A queda da vacinação infantil", Relevance(-5, True), {"off_topic": "annul"}),
        ("Avaliação de Língua Portuguesa", Relevance(-5, True), {"no_theme": "review"}),
        ("Redação 3: tema livre", Relevance(-5, True), {"no_theme": "review"}),
    ],
)
def test_only_strong_evidence_against_a_theme_annuls(theme, relevance, expected):
    assert effects(written(ESSAY.text, prompt_title=theme, supporting_text=""), relevance) == expected


@pytest.mark.parametrize(
    "instructions", ["", "A partir da leitura, escreva um texto na modalidade escrita formal."]
)
def test_a_vague_theme_names_no_subject(instructions):
    words = load_bundle(SHIPPED).subject_words
    vague = [*VAGUE, "Caso Mariana", "A vacina contra a fome de poder?"]
    assert [theme for theme in vague if names_subject(Prompt(theme, instructions), words)] == []
    assert names_subject(Prompt(ESSAY.prompt_title, instructions), words)


def test_subject_words_are_those_of_one_theme():
    texts = ["O problema das vacinas", "O problema das queimadas", "O problema dos livros"] * 8
    assert set(fit_subject_words(texts, texts)) == set(stems("vacinas queimadas dos livros"))


def test_a_word_salad_is_capped_and_not_annulled_for_its_topic():
    assert effects(ESSAY, Relevance(-5, True), [4.5] * 40) == {"word_salad": "cap", "off_topic": "review"}


def test_a_few_surprising_words_do_not_cap():
    assert effects(ESSAY, surprisal=[0, 0, 0, 13]) == {"word_salad": "review"}


@pytest.mark.parametrize(("belonging", "expected"), [(1, None), (-1, "review"), (-4, "annul")])
def test_a_disconnected_passage(belonging, expected):
    assert effects(ESSAY, passages=[Passage(range(3, 5), belonging)]).get("disconnected") == expected


def test_the_proposals_five_elements_are_located():
    assert {name: span.of(ESSAY.text) for name, span in find_proposal(prepare(ESSAY)).items()} == {
        "agent": "Ministério da Agricultura",
        "action": "ampliar a rede de armazéns públicos",
        "means": "por meio de parcerias com cooperativas",
        "effect": "a fim de reduzir as perdas no campo",
        "detail": "órgão responsável pelo abastecimento",
    }


@pytest.mark.parametrize(
    ("ending", "agent"),
    [
        ("Logo, a Liga das Cozinhas deve exigir que os mercados doem.", "Liga das Cozinhas"),
        ("Portanto, cabe aos feirantes, todos os dias, doar as sobras.", "feirantes"),
        ("É preciso que os donos de restaurantes ofereçam porções menores.", "donos de restaurantes"),
        ("Portanto, uma lei sobre as sobras deve ser criada.", None),
    ],
)
def test_an_agent_is_known_by_its_place_in_the_sentence(ending, agent):
    text = " ".join([*PARAGRAPHS[:3], ending])
    found = {name: span.of(text) for name, span in find_proposal(prepare(written(text))).items()}
    assert "action" in found
    assert found.get("agent") == agent


@pytest.mark.parametrize(
    "ending",
    [
        "Enfim, a fome é uma tristeza.",
        "É importante ressaltar que nada mudou.",
        "O descarte pode levar muita gente à fome.",
        "A comida não deve virar lixo.",
        "Portanto, é preciso ter consciência para acabar com isso.",
    ],
)
def test_a_conclusion_without_a_proposal_has_no_elements(ending):
    assert find_proposal(prepare(written(" ".join([*PARAGRAPHS[:3], ending])))) == {}
