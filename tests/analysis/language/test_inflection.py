import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from entrelinhas.analysis.language.inflection import inflections
from entrelinhas.analysis.language.spelling import modernise


@pytest.mark.parametrize(
    "words",
    [
        "escravo escrava escravos escravas escravinho escravinha escravinhos escravinhas",
        "branco branca branquinho branquinhas",
        "negro negra negrinha",
        "criado criadas criadinha",
        "moço moça mocinha",
        "servo serva",
        "senhor senhora senhores senhoras senhorzinho",
        "mulher mulheres mulherzinha",
        "homem homens homenzinho",
        "irmão irmã irmãos irmãs",
        "coração corações coraçõezinhos",
        "capitão capitães",
        "animal animais",
        "papel papéis",
        "réptil répteis",
        "português portuguesa portugueses",
        "pobre pobrezinho pobrezinha",
        "água águas aguinha",
        "senhor-moço senhora-moça senhores-moços",
        "capitão-do-mato capitães-do-mato",
        "Captivo cativo cativas",
    ],
)
def test_gives_gender_number_and_diminutives(words):
    lemma, *forms = words.split()
    assert set(forms) <= inflections(lemma)


@pytest.mark.parametrize(
    "words",
    [
        "mar marinha marinho",
        "casa caso",
        "caso casa",
        "porto porta",
        "barco barca",
        "trabalho trabalha",
        "amor amora",
        "flor flora",
        "caro carinho",
        "cama caminho",
        "sobra sobrinha",
        "livre livrinho",
        "país paizinho",
        "mulher mulherzinho",
    ],
)
def test_gives_no_unrelated_word(words):
    lemma, *others = words.split()
    assert inflections(lemma).isdisjoint(others)


@settings(max_examples=300)
@given(st.text("aãeéiolmrszcçgu- 1", max_size=9))
def test_has_the_word_itself_and_only_modern_forms(word):
    forms = inflections(word)
    assert modernise(word) in forms
    assert all(modernise(form) == form for form in forms)
