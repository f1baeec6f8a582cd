"""The pages say so whenever a person's grade is not the one that counts."""

import io

import openpyxl
from bs4 import BeautifulSoup

from tests.essays.school import SUBJECTS, compose
from tests.school.support import save
from tests.support import value
from tests.workbench.term import NORTH, class_of, essay_of

ALVARO = "Álvaro Nunes"


def text_in(response, selector="main"):
    return " ".join(BeautifulSoup(response.text, "lxml").select_one(selector).get_text(" ").split())


def assignment_of(workspace, essay_id):
    return int(value(workspace, "SELECT assignment_id FROM essays WHERE essay_id = %s", [essay_id]))


def preview_of_a_second_text(workspace, site):
    target = {
        "assignment": f"id:{assignment_of(workspace, essay_of(workspace, ALVARO, 0))}",
        "class": f"id:{class_of(workspace, '3º A', NORTH)}",
    }
    file = (f"{ALVARO}.txt", compose(SUBJECTS[0], 9)[0].text.encode())
    return site.post("uploads", [("files", file)], **target)


def test_replacing_a_graded_text_says_so_and_offers_her_grade_again(term, serve):
    site = serve(term)
    shown = preview_of_a_second_text(term, site)
    assert "O texto anterior já foi corrigido" in text_in(shown)
    save(site, shown, action_1="replace")
    term.work()
    site.get("queue", grader="Helena")
    page = site.get(f"essays/{essay_of(term, ALVARO, 0)}")
    assert "ao qual Helena deu 400" in text_in(page)
    assert [each["value"] for each in BeautifulSoup(page.text, "lxml").select("#grade [checked]")] == [
        "80"
    ] * 5
    term.mark(essay_of(term, ALVARO, 0), 440, "Helena")
    assert "deu 400" not in text_in(site.get(f"essays/{essay_of(term, ALVARO, 0)}"))


def test_a_draft_is_shown_in_the_gradebook_and_is_in_no_mean(term, serve):
    site = serve(term)
    save(site, preview_of_a_second_text(term, site))
    term.mark(int(value(term, "SELECT max(essay_id) FROM essays")), 1000, "Helena")
    class_id = class_of(term, "3º A", NORTH)
    row = text_in(site.get("gradebook", class_id=class_id), "table > tr, tbody tr")
    assert row == f"{ALVARO} 1000 a última de 2 redações 600 800 800"
    page = site.get(f"students/{term.gradebook('3A', school=NORTH).student_id[0]}")
    assert text_in(page, ".total b") == "800"
    assert text_in(page).count("fora da média") == 1
    book = openpyxl.load_workbook(io.BytesIO(site.get("gradebook.xlsx", class_id=class_id).content))
    assert book.sheetnames == ["Planilha1"]


def test_double_grading_shows_what_it_awaits_and_asks_before_it_is_turned_off(term, serve):
    site, essay_id = serve(term), essay_of(term, ALVARO, 0)
    assignment_id = assignment_of(term, essay_id)
    term.double_grade(assignment_id)
    assert "aguarda" in text_in(site.get("gradebook", assignment_id=assignment_id), "td.heat")
    term.mark(essay_id, [80, 80, 80, 80, 120], "Rui")
    total = f"SELECT total FROM final_grades WHERE essay_id = {essay_id}"
    assert "Uma redação foi corrigida por mais de uma" in text_in(site.post(f"queue/{assignment_id}/double"))
    assert value(term, total) == 420
    site.post(f"queue/{assignment_id}/double", confirmed="true")
    assert value(term, total) == 440
