"""Uploads and corrections, through the pages' forms and the API."""

import pytest
from bs4 import BeautifulSoup

from tests.school.support import authors, count, enrolled, save, text_of
from tests.service_support import THEME
from tests.support import rows, value
from tests.workbench.support import MARKUP


@pytest.fixture
def site(workspace, serve):
    return serve(workspace)


def send(site, files, theme=THEME, class_name="3A"):
    sent = [("files", (name, text.encode())) for name, text in files.items()]
    return site.post("uploads", sent, **{"other-assignment": theme, "other-class": class_name})


def sheet(*lines, header="aluno;texto;nota"):
    return "\n".join([header, *(";".join(f'"{cell}"' for cell in line) for line in lines)])


def said(response):
    return BeautifulSoup(response.text, "lxml").select_one("[role=status]").get_text()


@pytest.mark.parametrize("has_ids", [False, True])
def test_a_corrected_spreadsheet_updates_its_rows(workspace, site, has_ids):
    lines = [["Ana Sa", text_of(1), 600], ["Bia Luz", text_of(2), 600], ["Eva Paz", text_of(3), 600]]
    fixed = [["Ana de Sá Reis", *lines[0][1:]], ["Bia Luz", f"{text_of(2)} Fim.", 600], [*lines[2][:2], 720]]
    for name, table in (("notas.csv", lines), ("notas certas.csv", [*fixed, ["Rui Paz", text_of(4), 400]])):
        numbered = [[at, *line][not has_ids :] for at, line in enumerate(table)]
        saved = save(site, send(site, {name: sheet(*numbered, header="id;" * has_ids + "aluno;texto;nota")}))
    assert said(saved).startswith("Novas: 1. Atualizadas: 3.")
    assert rows(workspace, "SELECT student, total FROM final_grades ORDER BY 1") == [
        ("Ana de Sá Reis", 600), ("Bia Luz", 600), ("Eva Paz", 720), ("Rui Paz", 400),
    ]  # fmt: skip


@pytest.mark.parametrize("name", ["Ana Sá.txt", "notas.csv"])
@pytest.mark.parametrize(("action", "essays"), [("", 1), ("add", 2), ("replace", 1)])
def test_a_second_text_replaces_the_first_only_as_she_says(workspace, site, name, action, essays):
    is_sheet = name.endswith("csv")
    for text, answer in ((text_of(1), ""), (f"{text_of(1)} Fim.", action)):
        save(site, send(site, {name: sheet(["Ana Sá", text, ""]) if is_sheet else text}), action_1=answer)
    assert count(workspace, "essays") == (essays + (not action and not is_sheet),)


@pytest.mark.parametrize("name", ["Ana Sá.txt", "Ana Sá (1).txt"])
def test_an_old_file_under_a_new_theme_asks_first(workspace, site, name):
    save(site, send(site, {"Ana Sá.txt": text_of(1)}))
    workspace.mark(int(value(workspace, "SELECT essay_id FROM essays")), 800, "Helena")
    for action, theme, to_review in (("", THEME, 0), ("move", "A crise da água", 1)):
        shown = send(site, {name: text_of(1)}, "A crise da água")
        assert "Já está aqui, com outro tema" in shown.text
        save(site, shown, action_1=action)
        assert workspace.assignments_list()[["title", "essays"]].values.tolist() == [[theme, 1]]
        assert count(workspace, "essay_reviews") == (to_review,)


def test_a_preview_stores_nothing_until_she_has_seen_what_it_would(workspace, site):
    shown = send(site, {"Ana Sá.txt": MARKUP, "Bia Luz.txt": text_of(2)})
    assert MARKUP[:20] not in shown.text
    shown = save(site, shown, other_class="3B", action_2="skip")
    assert count(workspace, "essays", "students", "classes", "prompts") == (0, 0, 0, 0)
    save(site, shown)
    assert rows(workspace, "SELECT student, class_name FROM essays") == [("Ana Sá", "3B")]
    assert save(site, shown).status_code == 404


def test_a_removed_essay_comes_back_only_when_asked(workspace, site):
    save(site, send(site, {"Ana Sá.txt": text_of(1)}))
    site.post(f"essays/{value(workspace, 'SELECT essay_id FROM essays')}/remove")
    for action, essays in (("skip", 0), ("restore", 1)):
        save(site, send(site, {"Ana Sá.txt": text_of(1)}), action_1=action)
        assert count(workspace, "essays") == (essays,)


def test_a_pasted_essay_is_stored_at_once_unless_its_student_is_in_doubt(workspace, site):
    enrolled(workspace)
    pasted = site.post("uploads", text=text_of(1), student="gabriel costa", assignment="id:1")
    assert pasted.url.endswith(f"essays/{value(workspace, 'SELECT essay_id FROM essays')}")
    assert (
        "serve para mais de um"
        in site.post("uploads", text=text_of(2), student="Joana", assignment="id:1").text
    )
    assert list(authors(workspace).values()) == ["Gabriel Costa"]


def test_a_refused_form_says_why_and_what_is_gone_is_not_found(workspace, site):
    enrolled(workspace)
    for path, fields, cause in (
        ("classes", {"name": "3B", "year": "27", "students": "Rui Paz"}, "ano por inteiro"),
        ("assignments", {"theme": "Tema 2"}, "por extenso"),
        ("students/1/edit", {"name": "Joana Prado"}, "já é de Joana Prado"),
        ("students/1/merge", {"into": "other", "other-into": "Ninguém"}, "Ninguém"),
        ("uploads", {}, "Escolha os arquivos"),
    ):
        refused = site.post(path, **fields)
        assert refused.status_code == 400
        assert cause in BeautifulSoup(refused.text, "lxml").select_one("[role=alert]").get_text()
    for path in ("classes/9", "assignments/9", "uploads/9", "students/99/edit", f"essays/{2**40}/edit"):
        assert site.get(path).status_code == 404


def test_a_platform_keeps_its_classes_and_corrects_its_essays(workspace, site):
    def call(method, path, **body):
        response = site.api(path, body or None, method)
        assert response.ok, response.text
        return response.json()

    class_id = call("POST", "classes", name="3A", school="Sul")["class_id"]
    roster = call("POST", f"classes/{class_id}/students", students=["Joana Prado", "Joana Sá 0071"])[
        "students"
    ]
    assignment_id = call("POST", "assignments", theme=THEME, classes=[class_id])["assignment_id"]
    sent = call("POST", "essays", text=text_of(1), student="Joana", assignment_id=assignment_id)
    (doubt,) = call("GET", "doubts")
    assert (sent["student_id"], len(doubt["candidates"])) == (None, 2)
    edited = call("PATCH", f"essays/{sent['essay_id']}", student_id=roster[1]["student_id"], text="Outro.")
    assert (edited["student"], edited["class_id"], call("GET", "doubts")) == ("Joana Sá", class_id, [])
    call("PATCH", f"classes/{class_id}", name="3º A")
    call("PATCH", f"assignments/{assignment_id}", assigned_on="2026-03-01")
    call("POST", f"students/{roster[1]['student_id']}/merge", into=roster[0]["student_id"])
    assert [
        (each["name"], each["enrolment"], each["essays"])
        for each in call("GET", f"classes/{class_id}/students")
    ] == [("Joana Prado", "71", 1)]
    assert call("DELETE", f"uploads/{call('GET', 'uploads')[0]['upload_id']}")["essays"] == 1
    for path in (
        f"assignments/{assignment_id}",
        f"students/{roster[0]['student_id']}",
        f"classes/{class_id}",
    ):
        call("DELETE", path)
    assert count(workspace, "essay", "students", "classes", "assignments") == (0, 0, 0, 0)


def test_an_undated_essay_is_edited_with_its_assignments_day(workspace, site):
    workspace.assignments_add(THEME, assigned_on="2026-03-10")
    pasted = site.post("uploads", text=text_of(1), student="Ana Sá", assignment="id:1")
    form = BeautifulSoup(site.get(f"essays/{pasted.url.rpartition('/')[2]}/edit").text, "lxml")
    assert form.select_one("[name=day]")["value"] == "2026-03-10"


def test_the_files_left_out_stay_listed_until_their_student_is_removed(workspace, site):
    workspace.classes_add("3A")
    workspace.students_add("3A", ["Ana Sá", "Bia Luz", "Rui Paz"])
    saved = save(site, send(site, {"Ana Sá.txt": text_of(1), "bia.jpg": "x", "Rui Paz.txt": " "}))

    def left_out():
        page = BeautifulSoup(
            site.get(f"uploads/{value(workspace, 'SELECT upload_id FROM uploads')}").text, "lxml"
        )
        return [each.get_text().partition(":")[0] for each in page.select(".notice li")]

    assert "é uma imagem" in saved.text
    assert left_out() == ["bia.jpg", "Rui Paz.txt"]
    workspace.remove("student", "Bia Luz")
    assert left_out() == ["Rui Paz.txt"]
