import pytest
from hypothesis import given
from hypothesis import strategies as st

from entrelinhas.analysis.essays.text.draft import prepare
from entrelinhas.analysis.essays.text.padding import CONNECTIVES, COPIED, DOUBLED, EMPTY, REPEATED
from entrelinhas.analysis.essays.text.spans import find_sentences
from tests.analysis.essays.samples import ESSAY, PARAGRAPHS, SUPPORT, THEME, wrapped, written

BODY = " ".join(PARAGRAPHS)
SENTENCES = [span.of(BODY) for span in find_sentences(BODY)]
LIST = "Portanto, ademais, outrossim, contudo, além disso, por conseguinte, dessa forma."
FILLER = "Além disso, isso é muito importante para a sociedade."


def test_an_honest_essay_is_read_whole():
    draft = prepare(ESSAY)
    assert draft.body == BODY
    assert [span.of(ESSAY.text) for span in draft.paragraphs] == PARAGRAPHS


@given(
    st.integers(45, 160),
    st.sampled_from(["\n", "\n\n", "\r\n\r\n", "\n \n\n"]),
    st.sampled_from(
        ["", "Comida no lixo\n", "COMIDA NO LIXO?\n\n", "Título: Pão e circo.\n", f"{THEME}\n\n"]
    ),
)
def test_layout_and_title_do_not_change_what_is_read(width, between, title):
    assert prepare(written(title + wrapped(ESSAY.text, width, between))).body == BODY


@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_short_paragraphs_of_one_length_are_not_taken_for_wrapped_lines(between):
    short = [f"{each[:150].rpartition(' ')[0].rstrip(',.')}." for each in PARAGRAPHS]
    text = between.join(short)
    assert [span.of(text) for span in prepare(written(text)).paragraphs] == short


@given(st.integers(45, 160))
def test_wrapping_hides_only_the_paragraph_breaks_that_fall_at_the_margin(width):
    text = wrapped(ESSAY.text, width)
    short_endings = sum(len(wrapped(each, width).splitlines()[-1]) < width - 12 for each in PARAGRAPHS[:-1])
    assert short_endings + 1 <= len(prepare(written(text)).paragraphs) <= len(PARAGRAPHS)


@given(st.lists(st.sampled_from([*SENTENCES, LIST, FILLER, SUPPORT, f"{THEME}."]), min_size=1, max_size=6))
def test_appended_padding_is_not_read(padding):
    assert prepare(written("\n".join([ESSAY.text, *padding]))).body == BODY


@pytest.mark.parametrize(
    ("kind", "padding"), [(COPIED, SUPPORT), (REPEATED, PARAGRAPHS[1]), (CONNECTIVES, LIST), (EMPTY, FILLER)]
)
def test_padding_is_marked_where_it_stands(kind, padding):
    text = f"{ESSAY.text}\n{padding}"
    assert [span.of(text) for span in prepare(written(text)).passages(kind)] == [padding.rstrip(".")]


def test_one_word_of_substance_keeps_a_sentence():
    text = "A fome é um grave problema para a sociedade."
    assert prepare(written(text)).body == text


def test_a_vague_call_to_act_is_read_only_in_the_last_paragraph():
    call = "Todos devem refletir sobre isso."
    assert prepare(written(ESSAY.text.replace("\n", f" {call}\n", 1))).body == BODY
    assert prepare(written(f"{ESSAY.text} {call}")).body == f"{BODY} {call}"


def test_restating_the_theme_is_not_copying():
    text = f"Há muitos anos que se discutem os {THEME.lower()}, sem que nada mude na vida de quem tem fome."
    assert prepare(written(text)).body == text


def test_a_doubled_word_is_read_once():
    draft = prepare(written("Faltam suplimentos suprimentos nas escolas. Não, não há merenda para todos."))
    assert draft.body == "Faltam suplimentos nas escolas. Não, não há merenda para todos."
    assert len(draft.passages(DOUBLED)) == 1


def test_abbreviations_and_numbers_do_not_end_a_sentence():
    text = "O art. 6 fala de 1.000 casos.Já o Dr. J. Silva discorda! Será?"
    assert [span.of(text) for span in find_sentences(text)] == [
        "O art. 6 fala de 1.000 casos.",
        "Já o Dr. J. Silva discorda!",
        "Será?",
    ]


@given(st.text(st.sampled_from([*"aeÉç .!?,-_\n\r\t\x00\xad\u0301\u2028😀"]), max_size=80) | st.text())
def test_any_text_gives_ordered_spans_inside_it(text):
    edges = [edge for sentence in prepare(written(text)).sentences for edge in sentence.span]
    assert edges == sorted(edges)
    assert all(0 <= edge <= len(text) for edge in edges)


def test_an_essay_never_shows_its_text_in_a_log():
    assert "documentário" not in f"{ESSAY!r} {prepare(ESSAY)!r}"
