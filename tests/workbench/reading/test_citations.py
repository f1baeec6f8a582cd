import pytest
from hypothesis import given
from hypothesis import strategies as st

from entrelinhas.queries.books.pages.reader import Book, Mark
from entrelinhas.reports.books.citations import in_text, place_in_book, quotation, reference
from entrelinhas.reports.books.marking import runs


@pytest.mark.parametrize(
    ("author", "entry", "called"),
    [
        ("Machado de Assis", "ASSIS, Machado de.", "Assis"),
        ("Coelho Neto", "COELHO NETO.", "Coelho Neto"),
        ("Camilo Castelo Branco", "CASTELO BRANCO, Camilo.", "Castelo Branco"),
        ("Alencar, José de", "ALENCAR, José de.", "Alencar"),
        ("Macedo, J. M.", "MACEDO, J. M.", "Macedo"),
    ],
)
def test_an_author_is_cited_by_surname(author, entry, called):
    book = Book(1, "Senhora", author, 1875, {})
    assert reference(book) == (entry, "Senhora", "[S. l.: s. n.], 1875.")
    assert in_text(book, None, "CAPÍTULO IV") == f"({called}, 1875, cap. IV)"


def test_a_reference_says_what_is_known_of_the_edition_and_no_more():
    edition = {"Editora": "Garnier", "cidade": "Rio de Janeiro", "edition_year": 1899}
    assert reference(Book(1, "Iracema", "A. B.", 1865, edition)).imprint == "Rio de Janeiro: Garnier, 1899."
    nameless = Book(1, "A carta do engenho", None, None, {})
    assert reference(nameless) == ("", "A CARTA do engenho", "[S. l.: s. n.], [s. d.].")
    assert in_text(nameless, None, None) == "(A carta [...], [s. d.])"


@pytest.mark.parametrize(
    ("heading", "cited"),
    [
        ("Capitulo 3: A fuga", "cap. 3"),
        ("XVI O COMMENDADOR", "cap. XVI"),
        ("CAPÍTULO PRIMEIRO ANTES DA MISSA", "cap. primeiro"),
        ("12", "cap. 12"),
        ("13 de maio", "13 de maio"),
        ("CONCLUSÃO", "CONCLUSÃO"),
    ],
)
def test_a_chapter_is_cited_by_its_number_if_it_has_one(heading, cited):
    assert place_in_book("Parte II", heading) == f"Parte II, {cited}"
    assert place_in_book("III LUCINDA, A MUCAMA", heading) == f"parte III, {cited}"


def test_a_quotation_gives_up_its_full_stop_but_not_an_ellipsis():
    assert [quotation(each) for each in ("Disse “não”.", "Talvez...")] == ["“Disse ‘não’”", "“Talvez...”"]


@given(st.text(max_size=20), st.lists(st.tuples(st.integers(0, 30), st.integers(1, 9)), max_size=4))
def test_each_letter_is_kept_under_exactly_its_marks(text, spans):
    marks = [Mark(str(kind), start, start + length) for kind, (start, length) in enumerate(spans)]
    letters = [(letter, set(kinds)) for run, kinds in runs(text, 5, marks) for letter in run]
    assert letters == [
        (letter, {mark.kind for mark in marks if mark.start <= at < mark.stop})
        for at, letter in enumerate(text, 5)
    ]
