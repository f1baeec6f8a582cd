import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from entrelinhas.analysis.language.spelling import modernise
from entrelinhas.analysis.language.tokens import token_spans


def forms(text):
    return [text[start:end] for start, end in token_spans(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("—Senhor", "— Senhor"),
        ("-Senhor", "- Senhor"),
        ("escravo—disse", "escravo — disse"),
        ("escravo--disse", "escravo -- disse"),
        ("escravo,que", "escravo , que"),
        ("senhor!...", "senhor ! ..."),
        ("foi…Depois", "foi … Depois"),
        ("_escravo_", "_ escravo _"),
        ("«do» na", "« do » na"),
        ("conservava-se, dir-me-á", "conservava-se , dir-me-á"),
        ("senhora-moça e Pai-Raiol.", "senhora-moça e Pai-Raiol ."),
        ("d'elle d’água", "d'elle d’água"),
        ("o Sr. D.Pedro II.", "o Sr. D. Pedro II ."),
        ("V. Ex.ª e V.Exa. e v. s.", "V. Ex.ª e V. Exa. e v. s."),
        ("o Sr... não", "o Sr ... não"),
        ("1.500,25 ou 200$000, n.º 3.", "1.500,25 ou 200$000 , n.º 3 ."),
        ("es\u00adcravo", "es\u00adcravo"),
    ],
)
def test_splits_marks_from_words_and_keeps_words_whole(text, expected):
    assert forms(text) == expected.split()


@settings(max_examples=200)
@given(st.text() | st.text("aSrDVEx.ª-—' \n1,$_"))
def test_tokens_hold_everything_but_white_space(text):
    assert "".join(forms(text)) == "".join(text.split())


def test_an_endless_word_is_cut():
    assert max(map(len, forms("a" * 5000 + "-b" * 5000 + "." * 5000))) < 1000


def test_finds_every_target_word_of_the_thesis(novel):
    target = re.compile("(branc|senhor(?=$|a|es)|criad|crioul|escrav|mulat|negr)(?:(?:inh)?[oa]s?|es)?")
    words = [modernise(form) for form in forms(novel("as-vitimas-algozes"))]
    alone = Counter(match[1] for word in words if (match := target.fullmatch(word)))
    in_compounds = [
        part for word in words if "-" in word for part in word.split("-") if target.fullmatch(part)
    ]
    assert alone == {"senhor": 657, "escrav": 631, "crioul": 226, "negr": 187, "branc": 21, "criad": 16}
    assert len(in_compounds) == 45
