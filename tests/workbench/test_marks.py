import pytest
from playwright.sync_api import expect

from tests.essays.school import SUBJECTS, compose
from tests.essays.test_marks import COMMA, MARKS, SPELLING, SURPLUS, TEXT, marked
from tests.service_support import write_table
from tests.support import rows
from tests.workbench.support import MARKUP, read_report, table_after

__all__ = ["marked"]

SELECT = """(word) => {
  const pieces = [...document.querySelectorAll("[data-at]")];
  const piece = pieces.findLast((each) => each.textContent.includes(word));
  const at = piece.textContent.lastIndexOf(word);
  getSelection().setBaseAndExtent(piece.firstChild, at, piece.firstChild, at + word.length);
}"""


@pytest.fixture
def classes(school, tmp_path):
    """Berenice makes fewer slips in April than in March. The other class has its own kind."""
    lines = [("aluno", "turma", "data", "tema", "redação")]
    for seed, (name, class_name, month, slips) in enumerate(
        [
            ("Berenice Pradera", "3A", 3, "É obrigassão de berenice. Outra obrigassão. Porém falta."),
            ("Berenice Pradera", "3A", 4, "É obrigassão."),
            ("Otávio Quental", "3A", 3, ""),
            ("Wagner Ulhoa", "3B", 3, "Os jovens, sabem."),
        ]
    ):
        essay, _ = compose(SUBJECTS[0], seed)
        lines.append((name, class_name, f"2026-0{month}-09", essay.prompt_title, f"{essay.text} {slips}"))
    school.grade(write_table(tmp_path / "turmas.csv", lines))
    return school


def test_a_teacher_reads_dismisses_and_adds_marks_on_the_page(marked, serve, page):
    site = serve(marked)
    page.goto(site.address)
    page.goto(f"{site.root}essays/1")
    page.check("[name=c1][value='40']")
    page.locator("article .error.spelling").hover()
    note = page.get_by_role("dialog")
    expect(note).to_contain_text("obrigassão → obrigação")
    note.get_by_role("button", name="Não é desvio").click()
    expect(page.locator("article .error.spelling")).to_have_count(0)
    assert rows(marked, MARKS) == [COMMA, SURPLUS]

    page.evaluate(SELECT, "todos")
    page.get_by_label("Observação").fill(MARKUP)
    page.get_by_role("button", name="Informalidade").click()
    expect(page.locator("article .error.informal")).to_have_text("todos")
    expect(page.locator("ol.errors")).to_contain_text(MARKUP)
    assert rows(marked, "SELECT start_offset FROM essay_marks WHERE model_id IS NULL") == [
        (TEXT.index("todos"),)
    ]

    page.get_by_text("Marcações descartadas: 1").click()
    page.get_by_role("button", name="Restaurar").click()
    expect(page.locator("article .error.spelling")).to_have_text("obrigassão")
    expect(page.locator("[name=c1][value='40']")).to_be_checked()


def test_the_api_gives_the_marks_and_takes_a_teachers_changes(marked, serve):
    site = serve(marked)
    result = site.api("essays/1").json()
    spelling = result["marks"][1]
    assert result["text"][spelling["start_offset"] : spelling["end_offset"]] == SPELLING[1]
    added = site.api("essays/1/marks", {"passage": "sabe", "kind": "verbal_agreement"}).json()
    assert [each["source"] for each in added] == ["model"] * 3 + ["teacher"]
    assert site.api("essays/1/marks", {"passage": "nada disto"}).status_code == 400
    assert len(site.api(f"marks/{spelling['mark_id']}", method="DELETE").json()) == 3
    assert site.api("essays/9/marks").status_code == site.api("marks/99", method="DELETE").status_code == 404


def test_a_sheet_numbers_the_errors_as_the_teacher_left_them(classes, tmp_path):
    classes.marks_dismiss(classes.marks_list(1).mark_id[0])
    classes.marks_add(1, "berenice", "capital", "Berenice", "Nomes como *<b>Ana* levam maiúscula.")
    classes.report_essays(tmp_path / "sheets.html", student="Berenice Pradera", sheets=True)
    first = read_report(tmp_path / "sheets.html").select_one(".sheet")
    assert [each["data-numbers"] for each in first.select(".numbers")] == ["1", "2", "3"]
    notes = ["berenice → Berenice", "obrigassão → obrigação", "Porém → Porém,"]
    assert [each.text for each in first.select(".errors b")] == notes
    assert first.select_one(".errors i").text == "<b>Ana"
    assert "fluente" not in first.text


def test_the_class_report_has_its_own_commonest_errors_and_each_students_rate(classes, tmp_path):
    classes.report_essays(tmp_path / "report.html", class_name="3A")
    report = read_report(tmp_path / "report.html")
    _, commonest, *others = table_after(report, "Desvios mais comuns")
    assert commonest[:3] == ["Ortografia", "3", "67%"]
    assert commonest[3].count("obrigassão → obrigação") == 3
    assert len(others) == 2
    _, berenice, otavio = table_after(report, "Desvios de cada estudante ao longo do tempo")
    words = [count for (count,) in rows(classes, "SELECT corrected_words FROM score ORDER BY essay_id")]
    rates = [400 / words[0], 100 / words[1], 500 / (words[0] + words[1])]
    assert berenice == ["Berenice Pradera", *(f"{rate:.1f}".replace(".", ",") for rate in rates)]
    assert otavio == ["Otávio Quental", "0,0", "–", "0,0"]


def test_pseudonyms_hide_the_authors_name_in_suggestions_and_notes(classes, tmp_path):
    classes.marks_add(1, "Outra", note="Berenice, reveja isto.")
    for sheets in (False, True):
        classes.report_essays(tmp_path / "report.html", class_name="3A", sheets=sheets, pseudonyms=True)
        assert "Berenice" not in str(read_report(tmp_path / "report.html"))
    classes.export_table("essay_marks", tmp_path / "marks.csv", pseudonyms=True)
    assert "berenice" not in (tmp_path / "marks.csv").read_text(encoding="utf-8").lower()
