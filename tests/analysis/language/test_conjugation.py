import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from entrelinhas.analysis.language import word_lists
from entrelinhas.analysis.language.clitics import split_clitics
from entrelinhas.analysis.language.conjugation import conjugate, readings


@pytest.mark.parametrize(
    "words",
    [
        "amar amaste amáramos amáveis amásseis amardes amai amaríamos",
        "ficar fiquei fiquem",
        "vencer venço vencêramos",
        "seguir sigo segues sigamos",
        "subir sobe subamos",
        "passear passeio passeemos",
        "sair saio saí saía saiu saíram sairmos saído saindo",
        "ser és éreis fôramos sede sido",
        "manter manténs mantém mantêm mantivéssemos mantinha",
        "compor compõe compôs compusera comporei composto compondo",
        "escrever escreve escrevem escrito",
        "fazer faz fizéramos faríeis feito",
    ],
)
def test_conjugates(words):
    verb, *forms = words.split()
    assert set(forms) <= set(conjugate(verb).values())


def test_a_form_may_belong_to_several_verbs():
    assert {verb for verb, _ in readings("fora")} >= {"ser", "ir"}
    assert not list(readings("senzala"))


@settings(max_examples=30)
@given(st.integers(0, 3000))
def test_every_form_reads_back_as_its_verb(rank):
    verb = word_lists.verbs()[rank]
    assert all((verb, morph) in readings(form) for morph, form in conjugate(verb).items())


@pytest.mark.parametrize(
    ("word", "verb", "pronouns"),
    [
        ("conservava-se", "conservava", "se"),
        ("amá-la", "amar", "la"),
        ("possuí-la", "possuir", "la"),
        ("dir-me-á", "dirá", "me"),
        ("fá-lo-ei", "farei", "lo"),
        ("fê-lo", "fez", "lo"),
        ("vimo-lo", "vimos", "lo"),
        ("vamo-nos", "vamos", "nos"),
        ("deu-se-lhe", "deu", "se-lhe"),
        ("senhora-moça", "senhora-moça", ""),
    ],
)
def test_splits_clitics(word, verb, pronouns):
    assert split_clitics(word) == (verb, pronouns)
