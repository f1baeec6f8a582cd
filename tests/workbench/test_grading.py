"""A teacher at her desk, in Chromium: the queue, comments, verdicts, rewrites and calibration."""

import re

from playwright.sync_api import expect

from tests.essays.school import SUBJECTS, compose, write_class, write_essays
from tests.support import rows, value
from tests.upgrade_support import upgraded
from tests.workbench.support import MARKUP

__all__ = ["upgraded"]

THEME = f"Sobre {SUBJECTS[0]}"
FINAL = "SELECT student, total, concat(verdict) FROM final_grades WHERE grader > '' ORDER BY essay_id"


def hand_in(workspace, path, essays, prompt=THEME):
    records = [{"student": name, "class": group, "essay": text} for name, group, text in essays]
    workspace.grade(write_essays(path, records), prompt=prompt)


def text_of(seed):
    return compose(SUBJECTS[0], seed)[0].text


def press(page, keys):
    """The keys are heard once the page has loaded."""
    page.wait_for_load_state()
    for key in keys.split():
        page.keyboard.press(key)


def test_she_grades_one_class_of_an_assignment_by_keyboard(school, serve, page, tmp_path):
    essays = [
        ("Ana Dias", "3A", text_of(1)), ("Beto Lins", "3B", text_of(2)),
        ("Caio Melo", "3A", "Curta demais."), ("Dora Reis", "3A", text_of(4)),
    ]  # fmt: skip
    hand_in(school, tmp_path / "um.jsonl", essays)
    hand_in(school, tmp_path / "dois.jsonl", [("Ana Dias", "3A", text_of(5))], prompt="Outro tema")
    site, name = serve(school), page.locator("h1")
    page.goto(site.address)
    page.goto(f"{site.root}queue?assignment=1")
    page.get_by_text("Opções da fila").click()
    page.get_by_label("Turma").select_option(label="3A")
    expect(page.locator(".way")).to_contain_text("3 de 3")
    page.get_by_label("Seu nome").fill("Helena")
    press(page, "Escape j")
    expect(name).to_have_text("Caio Melo")
    expect(page.get_by_text("Isso anula a redação")).to_be_visible()
    page.get_by_label("Seu nome").fill("Helena")
    press(page, "Escape 3 3 3 2 2 c")
    page.keyboard.type("Falta 1 fim.")
    expect(page.locator("#grade output")).to_have_text("520")
    press(page, "Control+Enter")
    expect(name).to_have_text("Dora Reis")
    press(page, "4 4 4 4 4 t")
    expect(page.locator("#grade output")).to_have_text("440")
    press(page, "Enter")
    expect(name).to_have_text("Ana Dias")
    press(page, "f Enter")
    expect(page.get_by_text("Nenhuma redação daqui espera por você")).to_be_visible()
    assert rows(school, FINAL) == [
        ("Ana Dias", 0, "off_topic"),
        ("Caio Melo", 520, ""),
        ("Dora Reis", 440, "tangent"),
    ]

    school.report_essays(tmp_path / "sheets.html", class_name="3A", sheets=True)
    sheets = (tmp_path / "sheets.html").read_text(encoding="utf-8")
    assert "Isso anula" not in sheets
    for ruling in ("Falta 1 fim.", "Redação anulada na correção: foge ao tema", "tangencia o tema"):
        assert ruling in sheets
    assert "anulada: fuga ao tema" in site.get("essays").text


def test_she_comments_on_a_rewrite_and_uses_the_comment_again(school, serve, page, tmp_path):
    draft = f"A obrigassão é nossa. {text_of(1)}"
    hand_in(school, tmp_path / "um.jsonl", [("Ana Dias", "3A", draft), ("Beto Lins", "3A", text_of(2))])
    later = [("Ana Dias", "3A", draft.replace("obrigassão", "obrigação")), ("Caio Melo", "3A", text_of(2))]
    hand_in(school, tmp_path / "dois.jsonl", later)
    site = serve(school)
    page.goto(site.address)
    page.goto(f"{site.root}essays/3")
    expect(page.locator("#draft")).to_contain_text(
        re.compile(r"Desvios corrigidos: 1\s*Ortografia obrigassão")
    )
    expect(page.locator("#draft ins")).to_contain_text("obrigação")
    page.check("[name=c1][value='40']")
    page.locator("article [data-at]").first.select_text()
    panel = page.locator("#new-mark")
    panel.get_by_label("Comentar este trecho").fill(MARKUP)
    panel.get_by_label("Guardar").check()
    panel.get_by_role("button", name="Comentar").click()
    expect(page.locator(".comments")).to_contain_text(MARKUP)
    expect(page.locator("article mark.comment").first).to_contain_text("A obrigação")
    expect(page.locator("[name=c1][value='40']")).to_be_checked()

    page.goto(f"{site.root}essays/4")
    page.locator("#grade .kept button").click()
    page.locator("#grade").get_by_role("button", name="Comentar").click()
    expect(page.locator(".comments")).to_contain_text(MARKUP)
    page.locator(".comments").get_by_role("button", name="Remover").click()
    expect(page.locator(".comments")).to_have_count(0)
    page.get_by_role("link", name="Beto Lins").click()
    expect(page.locator(".beside mark")).to_have_count(2)


def test_two_teachers_grade_without_seeing_each_other(school, serve, page, tmp_path):
    hand_in(school, tmp_path / "um.jsonl", [("Ana Dias", "3A", text_of(1))])
    site = serve(school)
    page.goto(site.address)
    page.goto(f"{site.root}queue")
    with page.expect_navigation():
        page.get_by_label("Dupla correção").check()
    for grader, keys, outcome in [
        ("Helena", "1 1 1 1 1", "aguarda a segunda"),
        ("Rui", "4 4 4 4 4", "aguarda a terceira"),
        ("Vera", "4 4 4 4 3", "760"),
    ]:
        page.goto(f"{site.root}queue")
        page.get_by_label("Quem está corrigindo").fill(grader)
        with page.expect_navigation():
            page.get_by_role("button", name="Usar este nome").click()
        page.get_by_role("link", name=THEME).click()
        expect(page.locator(".graders")).to_be_visible()
        expect(page.locator(".graders table")).to_have_count(0)
        press(page, f"{keys} Enter")
        expect(page.locator("p[role=status]")).to_contain_text(outcome)
    assert rows(school, "SELECT c5, total, grader FROM final_grades") == [(140, 780, "Rui, Vera")]


def test_she_calibrates_in_plain_words_and_undoes_it(school, serve, page, tmp_path):
    site = serve(school)
    assert "Corrigidas até agora: 0" in site.get("calibration").text
    school.grade(write_class(tmp_path / "class.jsonl", subjects=2, harshness=40))
    before = school.scores().total.tolist()
    page.goto(site.address)
    page.goto(f"{site.root}queue")
    page.get_by_role("link", name="Veja o que a calibração faria").click()
    bias = value(
        school,
        "SELECT avg(s.total - h.total)::integer FROM essay_scores s JOIN human_grades h USING (essay_id)",
    )
    expect(page.locator(".effect h2")).to_contain_text(f"o modelo dá {bias} pontos a mais que você")
    page.get_by_role("button", name="Calibrar").click()
    expect(page.get_by_text("com 20 redações")).to_be_visible()
    assert sum(school.scores().total) < sum(before) - 2000
    page.get_by_role("button", name="Desfazer").click()
    expect(page.get_by_text("com 20 redações")).to_have_count(0)
    assert school.scores().total.tolist() == before


def test_an_upgraded_workspace_has_the_queue_the_verdicts_and_its_calibration(upgraded, serve, page):
    site = serve(upgraded)
    ruled = value(
        upgraded, "SELECT essay_id FROM final_grades WHERE annulled = 'off_topic' AND source = 'human'"
    )
    assignment_id = value(upgraded, f"SELECT assignment_id FROM essays WHERE essay_id = {ruled}")
    waiting = upgraded.queue(assignment_id).essay_id.tolist()
    page.goto(site.address)
    page.goto(f"{site.root}essays/{ruled}")
    expect(page.locator(".total")).to_contain_text("anulada por Ana")
    page.goto(f"{site.root}queue?assignment={assignment_id}")
    page.get_by_label("Seu nome").fill("Ana")
    press(page, "Escape 3 3 3 3 3 Enter")
    expect(page.locator("p[role=status]")).to_contain_text("600")
    assert upgraded.queue(assignment_id).essay_id.tolist() == waiting[1:]
    page.goto(f"{site.root}calibration?collection=turmas")
    expect(page.locator(".effect")).to_contain_text("35 redações")
    page.get_by_role("button", name="Desfazer").click()
    expect(page.locator("p[role=status]")).to_contain_text("Pronto")
    assert value(upgraded, "SELECT count(*) FROM calibrations") == 0


def test_a_platform_grades_through_the_api(school, serve, tmp_path):
    essays = [("Ana Dias", "3A", text_of(1)), ("Beto Lins", "3A", text_of(1))]
    hand_in(school, tmp_path / "um.jsonl", essays)
    hand_in(school, tmp_path / "dois.jsonl", [("Ana Dias", "3A", text_of(2))])
    api = serve(school).api
    assert api("essays/1/likeness").json() == {"near_copies": [{"essay_id": 2, "share": 1}], "template": None}
    final = api("essays/2/grades", {"grader": "Rui", "verdict": "plagiarism"}).json()["final"]
    assert (final["total"], final["annulled"]) == (0, "plagiarism")
    assert [each["essay_id"] for each in api("queue", assignment_id=1, class_id=1).json()] == [1, 3]
    (comment,) = api("essays/1/comments", {"text": "Reveja.", "save": True}).json()
    assert [each["text"] for each in api("saved-comments").json()] == ["Reveja."]
    assert api(f"comments/{comment['comment_id']}", method="DELETE").json() == []
    assert (
        api("essays/3/draft", {"draft_id": 1}, "PUT").json() == api("rewrites", assignment_id=1).json() != []
    )
    awaited = api("assignments/1/double-grading", {"enabled": True}, "PUT").json()
    assert [each["awaits"] for each in awaited] == ["first_grade", "second_grade", "first_grade"]
    assert api("calibration").status_code == api("essays/1/grades", {"grader": "Rui"}).status_code == 400
    assert api("essays/9/comments").status_code == api("comments/9", method="DELETE").status_code == 404
