"""Tokens, the dictionary, and the edits that are offered."""

import unicodedata
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from entrelinhas.analysis.essays.corrector.edits import KIND_OF, Edit
from entrelinhas.analysis.essays.corrector.marks import KIND_NAMES, Kind
from entrelinhas.analysis.essays.corrector.options import Option
from entrelinhas.analysis.essays.corrector.tokens import TOKEN, find_passages, quoted, typeset
from entrelinhas.analysis.essays.corrector.words.dictionary import Dictionary
from entrelinhas.analysis.essays.corrector.words.speller import distance


def forms(text, lexicon):
    return [[token.form for token in tokens] for tokens in find_passages(text, lexicon.is_word)]


def test_every_kind_has_a_name_and_every_edit_a_kind():
    assert set(KIND_NAMES) == set(Kind) == {*KIND_OF.values(), Kind.MISSING_COMMA}
    assert set(KIND_OF) == set(Edit) - {Edit.KEEP}


def test_the_title_is_left_out_and_a_broken_word_is_mended(lexicon):
    text = "Um título\n\nAinda exis-\ntem leis de bem-\nestar, diz o art. 5º."
    assert forms(text, lexicon) == [
        ["Ainda", "existem", "leis", "de", "bem-estar", ",", "diz", "o", "art", ".", "5º", "."]
    ]


def test_decomposed_accents_and_soft_hyphens_change_no_word(lexicon):
    text = unicodedata.normalize("NFD", "A edu\xadcação pública custa 1.500,00 reais.")
    assert forms(text, lexicon) == [["A", "educação", "pública", "custa", "1.500,00", "reais", "."]]


@given(st.text(alphabet=st.sampled_from("aáB1 -\n\r.,\"“\u0301\xad\x00'ﷺ"), max_size=60) | st.text())
def test_tokens_are_in_order_and_any_can_be_offered_edits(lexicon, proposer, text):
    for tokens in find_passages(text, lexicon.is_word):
        assert all(token.form and 0 <= token.start < token.end <= len(text) for token in tokens)
        assert all(one.end <= other.start for one, other in pairwise(tokens))
        written = [token.form for token in tokens]
        for at in range(len(written)):
            assert all(at + option.width <= len(written) for option in proposer.options(written, at).values())


def test_spacing_is_standard_whatever_was_typed():
    assert typeset(TOKEN.findall('Disse : " venha ,já " ( ontem ) .'))[0] == 'Disse: "venha, já" (ontem).'


def test_only_closed_quotation_marks_quote():
    assert quoted(["li", "“", "Iracema", "”", "e", '"', "ri"]) == [False, False, True, *[False] * 4]


def test_a_dictionary_applies_affixes_only_to_stems_that_take_them():
    affixes = "FORBIDDENWORD x\nBREAK ^ex-\nPFX R Y 1\nPFX R 0 re .\nSFX P Y 1\nSFX P ão ões ão"
    dictionary = Dictionary(affixes, "3\nação/PR\nmão\nmenas/x")
    words = ["ação", "ações", "reação", "reações", "ex-mão", "mões", "remão", "menas", "Ação", ""]
    assert list(filter(dictionary.has, words)) == words[:5]


def test_the_shipped_dictionary_has_the_current_spelling(lexicon):
    words = ["ideia", "autoestima", "dir-se-ia", "ajudá-las", "idéia", "auto-estima", "freqüente", "exessão"]
    assert list(filter(lexicon.is_word, words)) == words[:4]


@given(st.text("abc", max_size=6), st.text("abc", max_size=6))
def test_distance_is_symmetric_and_bounded(one, other):
    assert (
        abs(len(one) - len(other))
        <= distance(one, other)
        == distance(other, one)
        <= max(len(one), len(other))
    )
    assert (distance(one, other) == 0) == (one == other)


@pytest.mark.parametrize(
    ("wrong", "edit", "right"),
    [
        ("poluissão", Edit.RESPELL, "poluição"),
        ("Previlégio", Edit.RESPELL, "Privilégio"),
        ("faclidade", Edit.RESPELL, "facilidade"),
        ("saude", Edit.ACCENT, "saúde"),
        ("ajuda-las", Edit.ACCENT, "ajudá-las"),
        ("anti social", Edit.JOIN, "antissocial"),
        ("bem estar", Edit.HYPHENATE, "bem-estar"),
        ("apartir", Edit.SPLIT, "a partir"),
        ("cidadão", Edit.PLURAL, "cidadãos"),
        ("desse", Edit.FEMININE, "dessa"),
        ("tem", Edit.VERB_PLURAL, "têm"),
        ("tratam-se", Edit.VERB_SINGULAR, "trata-se"),
        ("no", Edit.WITH_A, "ao"),
        ("que", Edit.WITH_DE, "de que"),
        ("Se nota", Edit.ENCLISIS, "Nota-se"),
        ("por que", Edit.CONFUSED, "porque"),
    ],
)
def test_the_right_edit_is_on_offer(proposer, wrong, edit, right):
    assert proposer.options(wrong.split(), 0)[edit] == Option(right, len(wrong.split()))


@pytest.mark.parametrize("form", ["IBGE", "ONGs", "2024", "www.exemplo.org"])
def test_acronyms_numbers_and_addresses_are_offered_nothing(proposer, form):
    assert proposer.options(["o", form, "diz"], 1) == {}
