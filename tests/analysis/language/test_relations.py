"""The sentences here are model-written."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from entrelinhas.analysis.language.syntax.lexicon import RELATIONS
from entrelinhas.analysis.language.syntax.relations import relations
from entrelinhas.analysis.language.tokens import Token


def found_in(tagger, text):
    (sentence,) = tagger.read(text)
    words = sentence.tokens
    return {f"{words[at].form} {name} {words[filler].lemma}" for at, name, filler in relations(words)}


@pytest.mark.parametrize(
    ("text", "expected", "wrong"),
    [
        ("O feitor castigou o escravo.",
         "feitor does castigar|castigou done_to escravo", "escravo does castigar"),
        ("O escravo foi castigado pelo feitor.",
         "escravo undergoes castigar|feitor does castigar", "escravo does castigar"),
        ("O escravo tinha castigado o cavalo.", "escravo does castigar", "escravo undergoes castigar"),
        ("Vi um escravo castigado.", "escravo undergoes castigar", "escravo does castigar"),
        ("Viu um escravo chegado da roça.", "escravo does chegar", "escravo undergoes chegar"),
        ("— Sim, respondeu o escravo.", "escravo does responder", "escravo undergoes responder"),
        ("Apareceu no patamar uma mucama.", "mucama does aparecer", "mucama undergoes aparecer"),
        ("O escravo parou e abriu a porta.", "escravo does parar|escravo does abrir", "porta does abrir"),
        ("A escrava saiu chorando.", "escrava does chorar", "escrava undergoes chorar"),
        ("O escravo não podia fugir.", "escravo does fugir", "escravo does poder"),
        ("O senhor mandou castigar o escravo.", "escravo undergoes castigar", "senhor does castigar"),
        (
            "O feitor chamou o escravo que fugira.",
            "escravo does fugir|escravo undergoes chamar",
            "que does fugir",
        ),
        ("O feitor chamou a escrava e castigou-a.", "escrava undergoes castigar", "escrava does castigar"),
        ("O feitor chamou a escrava e castigou-o.", "feitor does castigar", "escrava undergoes castigar"),
        ("Havia escravos na sala.", "sala X em haver", "escravos undergoes haver"),
        ("A pobre escrava era linda.",
         "escrava described_as pobre|escrava described_as lindo", "escrava does ser"),
        ("A escrava Isaura fugiu.",
         "Isaura does fugir|Isaura described_as escravo", "Isaura undergoes fugir"),
        ("D. Ester vendeu a casa.", "Ester does vender", "D. does vender"),
        ("Viu a escrava de Leôncio.",
         "escrava owned_by Leôncio|Leôncio owns escravo", "escrava owns Leôncio"),
        ("Viu o senhor da escrava.", "escrava owned_by senhor", "escrava owns senhor"),
        ("O fazendeiro tinha dez escravos.", "escravos owned_by fazendeiro", "fazendeiro owned_by escravo"),
        ("Levava uma vida de escravo.", "escravo X de vida", "escravo owns vida"),
        ("Falou com o escravo.", "escravo X com falar|Falou com X escravo", "escravo undergoes falar"),
    ],
)  # fmt: skip
def test_tells_who_does_what_to_whom(tagger, text, expected, wrong):
    found = found_in(tagger, text)
    assert set(expected.split("|")) <= found
    assert wrong not in found


def test_a_sentence_that_was_not_parsed_has_none():
    assert relations([Token(0, "Fugiu", "fugiu", "fugir", "VERB", "", None, None)]) == []


def test_a_chain_of_verbs_as_long_as_any_sentence_shares_its_subject():
    verbs = [Token(0, "fugir", "fugir", "fugir", "VERB", "", at or None, "conj") for at in range(999)]
    words = [Token(0, "escravo", "escravo", "escravo", "NOUN", "", 1, "nsubj"), *verbs]
    assert sum(each.name == "does" for each in relations(words)) == 999


WORDS = [
    "que PRON",
    "ela PRON",
    "de ADP",
    "cujo DET",
    "meu DET",
    "ter VERB",
    "vê-a VERB",
    "D. PROPN",
    "amo NOUN",
    "bom ADJ",
]
DEPS = "nsubj nsubj:pass obj obl obl:agent nmod case det conj xcomp advcl acl acl:relcl appos amod cop aux"


@given(
    st.lists(st.tuples(st.sampled_from(WORDS), st.sampled_from(DEPS.split()), st.integers(0, 99)), min_size=1)
)
def test_any_tree_gives_each_known_relation_from_both_its_words(drawn):
    words = [
        Token(
            0, *[word.split()[0]] * 3, word.split()[1], "", head % at if at else None, dep if at else "root"
        )
        for at, (word, dep, head) in enumerate(drawn)
    ]
    found = relations(words)
    assert found == sorted(found)
    assert {each.name for each in found} <= set(RELATIONS)
    assert sorted((at, filler) for at, _, filler in found) == sorted((filler, at) for at, _, filler in found)
