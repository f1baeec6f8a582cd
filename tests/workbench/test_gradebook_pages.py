"""The gradebook, a student's page, the filters and the sheets, in Chromium."""

import re
import zipfile

import openpyxl
from playwright.sync_api import expect

from entrelinhas.web.pages import gradebook
from tests.support import rows
from tests.upgrade_support import upgraded
from tests.workbench.support import download, go_to, printed
from tests.workbench.term import NORTH, SOUTH, THEMES

__all__ = ["upgraded"]


def choose(page, label, option):
    with page.expect_navigation():
        page.get_by_role("combobox", name=label).select_option(label=option)


def test_a_teacher_sees_who_is_missing_and_hands_an_assignment_back(term, serve, page, tmp_path):
    page.goto(serve(term).address)
    go_to(page, "Redações")
    choose(page, "Escola", SOUTH)
    expect(page.locator(".essays .who")).to_have_text(["Wagner Ulhoa"] * 2)
    choose(page, "Escola", NORTH)
    choose(page, "Turma", f"3º A · {NORTH}")

    go_to(page, "Notas")
    expect(page.get_by_role("row", name="Zuleica").locator("td")).to_have_text(
        ["600", "600", "não entregou", "600", "1"]
    )
    expect(page.locator("tfoot tr").last).to_contain_text(re.compile(r"3 de 3\s*2 de 3\s*2 de 3"))
    page.get_by_role("link", name=THEMES[1]).click()
    expect(page.locator(".notice")).to_have_text("Falta entregar: Berenice Pradera.")
    file = download(page, page.get_by_text("Planilha"), tmp_path)
    assert file.name == f"Notas - {NORTH} - 3º A - {THEMES[1]}.xlsx"
    assert [row[3:5] for row in openpyxl.load_workbook(file).active.values][1:] == [
        (600, 120),
        ("não entregou", None),
        (600, 120),
    ]

    page.get_by_text("Fichas para imprimir").click()
    expect(page.locator(".sheet h1")).to_have_text(["Álvaro Nunes", "Zuleica Xavier"])
    first, second = printed(page)
    assert ("Álvaro Nunes" in first, "Imprimir" in first, "Zuleica Xavier" in second) == (True, False, True)
    with zipfile.ZipFile(download(page, page.get_by_text("Um arquivo por estudante"), tmp_path)) as archive:
        assert archive.namelist() == ["Álvaro Nunes - 3º A.html", "Zuleica Xavier - 3º A.html"]

    go_to(page, "Resultados")
    expect(page.locator(".stat b").first).to_have_text("2")
    expect(page.locator("figure").first.locator(".ytick")).to_have_text(["0", "1", "2"])

    go_to(page, "Notas")
    page.get_by_role("link", name="Álvaro Nunes").click()
    expect(page.locator(".total")).to_contain_text(re.compile(r"600.*▲ \+400", re.DOTALL))
    expect(page.get_by_role("row", name="Ortografia").locator("td")).to_have_text(["3", "2", "1", "6"])
    expect(page.locator("figure .scatterlayer .point")).to_have_count(6)


def test_a_gradebook_too_large_for_a_page_offers_its_classes(term, serve, page, monkeypatch):
    monkeypatch.setattr(gradebook, "MOST_ENTRIES", 2)
    page.goto((site := serve(term)).address)
    page.goto(site.root + "gradebook")
    expect(page.locator("table")).to_have_count(0)
    page.get_by_role("link", name=f"3º A · {NORTH}").click()
    expect(page.locator("tbody tr")).to_have_count(3)


def test_on_a_phone_the_list_shows_class_and_theme(term, serve, page):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto((site := serve(term)).address)
    for path in ("gradebook", "students/1", "sheets?class_id=1", "essays"):
        page.goto(site.root + path)
        expect(page.locator("[data-busy=now], figure:not(.js-plotly-plot)")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
    newest = page.locator(".essays tbody tr").first
    for text in ("Wagner Ulhoa", f"3º A · {SOUTH}", THEMES[1], "400"):
        expect(newest.get_by_text(text, exact=True)).to_be_in_viewport(ratio=1)


def test_an_upgraded_workspace_has_its_gradebook_and_sheets(upgraded, serve, page):
    named = "SELECT student, total FROM final_grades WHERE student IS NOT NULL ORDER BY essay_id"
    (name, total), *others = rows(upgraded, named)
    page.goto(serve(upgraded).address)
    go_to(page, "Redações")
    go_to(page, "Notas")
    expect(page.locator(".gradebook tbody th")).to_have_count(len({name, *dict(others)}))
    page.get_by_role("link", name=name, exact=True).click()
    expect(page.locator(".course tbody b").first).to_have_text(str(total))
    page.get_by_text("Fichas para imprimir").click()
    own = 1 + [each for each, _ in others].count(name)
    expect(page.locator(".sheet")).to_have_count(own)
    assert [name in text for text in printed(page)] == [True] * own
