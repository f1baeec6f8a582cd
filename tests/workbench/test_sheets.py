"""The sheets that students get back, on paper and as files."""

import zipfile

import pypdfium2
import pytest
from bs4 import BeautifulSoup

from tests.essays.school import SUBJECTS, compose
from tests.service_support import write_table
from tests.support import value
from tests.workbench.support import names_in, printed, read_report
from tests.workbench.term import NORTH, THEMES, essay_of, long_essay

HEADER = ("aluno", "e-mail", "turma", "escola", "data", "tema", "redação")


def add(workspace, folder, *essays):
    lines = [(name, email, "3º A", NORTH, "2026-03-10", THEMES[0], text) for name, email, text in essays]
    return workspace.grade(write_table(folder / "more.csv", [HEADER, *lines])).essay_id.tolist()


def test_each_sheet_fills_one_a4_page_unless_it_would_be_too_small_to_read(term, page, tmp_path):
    essays = ("Ivo Reis", "", long_essay(460, 25)), ("Lia Torres", "", long_essay(1100, 40))
    full_id, _ = add(term, tmp_path, *essays)
    for number in range(3):
        term.comments_add(full_id, f"Comentário {number}: " + "desenvolva mais este argumento. " * 4)
    term.report_essays(
        file := tmp_path / "a.html", assignment=THEMES[0], class_name="3A", school=NORTH, sheets=True
    )
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(file.as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    pages = printed(page)
    names = [each.text for each in read_report(file)("h1")]
    assert [[name for name in names if name in text] for text in pages] == [
        ["Álvaro Nunes"], ["Berenice Pradera"], ["Ivo Reis"], *[["Lia Torres"]] * 2, ["Zuleica Xavier"],
    ]  # fmt: skip
    assert (pages[2].count("obrigação"), "Comentário 2" in pages[2], "Entrelinhas" in pages[2]) == (
        25,
        True,
        True,
    )
    assert pypdfium2.PdfDocument(page.pdf(prefer_css_page_size=True))[0].get_size() == pytest.approx(
        (595, 842), abs=2
    )


def test_her_ruling_and_her_comments_are_on_the_sheet(term, tmp_path):
    def sheet(student, **options):
        term.report_essays(tmp_path / "a.html", student=student, assignment=THEMES[0], sheets=True, **options)
        return read_report(tmp_path / "a.html")

    (short_id,) = add(term, tmp_path, ("Ivo Reis", "", "As vacinas protegem a todos nos hospitais."))
    assert "Isso anula a redação" in sheet("Ivo Reis").text
    term.mark(short_id, [120, 120, 120, 80, 80], "Helena")
    assert sheet("Ivo Reis").select_one(".total b").text == "520"
    assert "anula" not in sheet("Ivo Reis").text

    essay_id = essay_of(term, "Zuleica Xavier", 0)
    opening = " ".join(value(term, "SELECT text FROM essays WHERE essay_id = %s", [essay_id]).split()[:5])
    term.comments_add(essay_id, "Zuleica, releia o <tema>.")
    term.comments_add(essay_id, "Boa abertura.", opening, 0)
    term.mark(essay_id, None, "Helena", verdict="off_topic")
    found = sheet("Zuleica Xavier")
    assert "foge ao tema" in found.select_one(".notice").text
    assert [each.text for each in found.select(".comments p")] == [
        "Zuleica, releia o <tema>.",
        f"{opening} Boa abertura.",
    ]
    assert "".join(each.text for each in found.select("article .comment")) == opening
    assert names_in(str(sheet("Zuleica Xavier", pseudonyms=True))) == set()


def test_an_archive_has_a_file_for_each_student_even_for_namesakes(term, tmp_path):
    texts = [compose(SUBJECTS[0], seed)[0].text for seed in range(4)]
    who = ("Ana Lima", "a@escola.example"), ("ANA LIMA", "b@escola.example"), ("", ""), ("", "")
    *_, one, other = add(term, tmp_path, *((*each, text) for each, text in zip(who, texts, strict=True)))
    term.report_essays(tmp_path / "a.zip", class_name="3A", school=NORTH, sheets=True)
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        files = {name.lower(): BeautifulSoup(archive.read(name), "lxml") for name in archive.namelist()}
    assert {name: len(file.select(".sheet")) for name, file in files.items()} == {
        "álvaro nunes - 3º a.html": 3,
        "ana lima - 3º a.html": 1,
        "ana lima - 3º a (2).html": 1,
        "berenice pradera - 3º a.html": 2,
        "zuleica xavier - 3º a.html": 2,
        f"redação {one} - 3º a.html": 1,
        f"redação {other} - 3º a.html": 1,
    }
    assert names_in(str(files["zuleica xavier - 3º a.html"])) == {"Zuleica", "Xavier"}
