"""The shipped corrector on the real encoder. The texts are model-written."""

import re
import textwrap
import unicodedata
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from entrelinhas.analysis.essays.corrector.corrector import SHIPPED, Corrector
from entrelinhas.analysis.essays.corrector.marks import Kind

pytestmark = pytest.mark.pretrained

MARKED = re.compile(r"\{(.*?)>(.*?):(\w+)\}")
ESSAY = (
    "A {poluissão>poluição:spelling} dos rios ameaça a {saude>saúde:accent} de quem vive nas margens. Além "
    "disso{>,:missing_comma} os moradores {recebe>recebem:verbal_agreement} pouca ajuda do poder público, "
    "{mais>mas:confused_word} continuam a pagar impostos.\n"
    "O descaso das prefeituras{,>:surplus_comma} agrava o problema, pois falta acesso {a>à:crase} rede de "
    "esgoto em todo o {brasil>Brasil:capital}. Faltam verbas {pra>para:informal} tratar as águas "
    "{contaminada>contaminadas:nominal_agreement} e garantir o {bem estar>bem-estar:hyphen} de todos."
)
WRONG, RIGHT = MARKED.sub(r"\1", ESSAY), MARKED.sub(r"\2", ESSAY)
EXPECTED = [(wrong, right, Kind(kind)) for wrong, right, kind in MARKED.findall(ESSAY)]


@pytest.fixture(scope="module")
def corrector():
    return Corrector()


def found(corrector, text):
    [marks] = corrector.correct([text])
    spans = (" ".join(unicodedata.normalize("NFC", text[mark.start : mark.end]).split()) for mark in marks)
    return [(span, mark.suggestion, mark.kind) for span, mark in zip(spans, marks, strict=True)]


def test_errors_are_marked_with_their_kinds_and_suggestions(corrector):
    assert found(corrector, WRONG) == EXPECTED


@pytest.mark.parametrize(
    "text",
    [
        "Os rios e a cidadi\n\n" + WRONG.replace(" ", "  ").replace("\n", "\r\n\r\n"),
        "\n\n".join(textwrap.fill(line, 60, break_on_hyphens=False) for line in WRONG.split("\n")),
        unicodedata.normalize("NFD", WRONG),
    ],
)
def test_the_marks_are_the_same_however_the_text_is_laid_out(corrector, text):
    assert found(corrector, text) == found(corrector, WRONG)


def test_sound_text_gets_no_marks(corrector):
    names = "Para Djamila Ribeiro e bell hooks, o streaming e as fake news mudaram o debate, segundo o IPEA."
    assert corrector.correct([RIGHT, names]) == [[], []]


def test_the_subject_is_named(corrector):
    [mark] = (mark for mark in corrector.correct([WRONG])[0] if mark.kind == Kind.VERBAL_AGREEMENT)
    assert mark.explanation.translated("pt").startswith("O sujeito é *os moradores*, no plural")


def test_text_in_capitals_is_corrected_in_capitals(corrector):
    marks = found(corrector, WRONG.upper())
    assert ("POLUISSÃO", "POLUIÇÃO", Kind.SPELLING) in marks
    assert Kind.CAPITAL not in {kind for _, _, kind in marks}


def test_a_long_paragraph_is_read_to_its_end(corrector):
    text = " ".join([RIGHT.replace("\n", " ")] * 10) + " É preciso combater a corrupsão."
    assert found(corrector, text)[-1] == ("corrupsão", "corrupção", Kind.SPELLING)


def test_marks_do_not_depend_on_the_batch(corrector):
    texts = [WRONG, "", RIGHT, WRONG[:150]]
    assert corrector.correct(texts) == [corrector.correct([text])[0] for text in texts]


def test_junk_and_other_languages_get_no_marks(corrector):
    english = "The rivers of the country are polluted and nobody takes care of them any more."
    assert (
        corrector.correct(["", " \n", "x" * 50_000, "?!" * 500, "asdf qwer zxcv hjkl", english]) == [[]] * 6
    )
    assert corrector.correct([]) == []


@settings(max_examples=20)
@given(st.lists(st.sampled_from([*WRONG.split(), *'\n,."-*{\x00', "ﷺ" * 40, "😀"]), max_size=50))
def test_marks_are_in_range_in_order_and_apart(corrector, words):
    text = " ".join(words)
    [marks] = corrector.correct([text])
    assert all(0 <= mark.start <= mark.end <= len(text) and 0 < mark.confidence <= 1 for mark in marks)
    assert all(mark.suggestion != text[mark.start : mark.end] for mark in marks)
    assert all(one.end <= other.start for one, other in pairwise(marks))


def test_the_shipped_files_are_small():
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) < 30e6


@pytest.mark.parametrize(
    "text",
    [
        "Mais de um milhão de pessoas passa fome no país.",
        "A maioria dos alunos chega cedo, e parte dos professores chegam tarde.",
        "Nem o prefeito nem o governador resolve esse problema sozinho.",
        "Entreguei o pedido a minha professora e à sua diretora.",
        "A fôrma de bolo ficou esquecida sobre a mesa.",
    ],
)
def test_accepted_variants_are_left_alone(corrector, text):
    assert found(corrector, text) == []


@pytest.mark.parametrize(
    ("text", "suggestion"),
    [
        ("Todo mês as familia compram mais do que precisam.", "famílias"),
        ("Eles mantem os alimentos em locais adequados.", "mantêm"),
        ("Eu e meus amigos foi ao mercado ontem de manhã.", "fomos"),
    ],
)
def test_a_suggestion_agrees_with_the_words_before_it(corrector, text, suggestion):
    assert [right for _, right, _ in found(corrector, text)] == [suggestion]


def test_a_misspelling_is_marked_however_many_people_make_it(corrector):
    assert found(corrector, "No fim das contas, falta concientização.") == [
        ("concientização", "conscientização", Kind.SPELLING)
    ]
