"""A teacher's and a scholar's work from start to end, in Chromium, with a worker beside the server."""

import re

import openpyxl
from playwright.sync_api import expect

from entrelinhas.workers.models.human_grades import labelled
from tests.essays.school import SUBJECTS, compose
from tests.support import STORY, rows, value, write
from tests.workbench.support import MARKUP, SECOND_BOOK, click_point, download, go_to, printed


def test_a_teacher_tries_one_essay(school, serve, page):
    site, (essay, _) = serve(school), compose(SUBJECTS[0], 1)
    page.goto(site.address)
    go_to(page, "Redações")
    page.get_by_role("link", name="Enviar redações").click()
    page.get_by_label("Tema").fill(essay.prompt_title)
    page.get_by_label("Estudante").fill("Rita Lopes")
    page.get_by_label("Ou cole").fill(f"{essay.text} {MARKUP}")
    page.get_by_role("button", name="Continuar").click()
    expect(page.get_by_role("status")).to_contain_text("Corrigindo redações")
    school.work()
    expect(page.locator(".total b")).to_have_text(str(school.scores().total[0]))
    expect(page.locator("article")).to_contain_text(MARKUP)
    expect(page.locator("article mark.connective").first).to_be_visible()

    page.get_by_label("Seu nome").fill("Conceição")
    page.get_by_role("button", name="Confirmar a nota").click()
    expect(page.locator(".total")).to_contain_text("nota de Conceição")
    go_to(page, "Notas")
    expect(page.get_by_role("row", name="Rita Lopes")).to_contain_text(str(school.scores().total[0]))


def test_a_teacher_takes_a_class_from_its_roster_to_its_sheets(school, serve, page, tmp_path):
    page.goto(serve(school).address)
    go_to(page, "Redações")
    page.get_by_role("link", name="Cole a lista de cada turma").click()
    page.get_by_label("Nome da turma").fill("3º C")
    page.get_by_label("Cole os nomes").fill("Ivo Reis\nLia Torres\nRita Lopes")
    page.get_by_role("button", name="Criar a turma").click()

    go_to(page, "Enviar")
    names, theme = ["Ivo Reis", "Lia Torres"], compose(SUBJECTS[0], 0)[0].prompt_title
    files = [write(tmp_path / f"{name}.txt", compose(SUBJECTS[0], len(name))[0].text) for name in names]
    page.set_input_files("[type=file]", files)
    page.get_by_label("Tema").fill(theme)
    page.get_by_role("button", name="Continuar").click()
    page.get_by_role("button", name="Guardar e corrigir").click()
    go_to(page, "Redações")
    expect(page.locator(".progress")).to_contain_text("faltam: 2")
    school.work()
    expect(page.get_by_text("na fila")).to_have_count(0)

    page.get_by_role("link", name="Lia Torres").click()
    for name, mark in zip(("c1", "c2", "c3", "c4", "c5"), (200, 160, 120, 80, 0), strict=True):
        page.check(f"[name={name}][value='{mark}']")
    page.get_by_label("Comentário geral").fill("Falta a proposta de intervenção.")
    page.get_by_label("Seu nome").fill("Conceição")
    page.get_by_role("button", name="Confirmar a nota").click()
    expect(page.locator(".total")).to_contain_text(re.compile(r"560\s*nota de Conceição"))
    model_id = int(value(school, "SELECT active_model('grader')"))
    assert 560 in [row.total for row in labelled(school.session().connection, "grader", model_id, None)]

    go_to(page, "Notas")
    expect(page.locator(".notice")).to_have_text("Falta entregar: Rita Lopes.")
    expect(page.get_by_role("row", name="Lia Torres")).to_contain_text("560")
    page.get_by_role("link", name=theme).click()
    page.get_by_text("Fichas para imprimir").click()
    expect(page.locator(".sheet h1")).to_have_text(names)
    assert ["Falta a proposta de intervenção." in text for text in printed(page)] == [False, True]


def test_a_scholar_mines_a_topic(workspace, serve, page, tmp_path):
    page.goto(serve(workspace, with_worker=True).address)
    page.get_by_text("Minerar romances").click()
    page.set_input_files("[type=file]", STORY)
    page.get_by_text("editar").click()
    page.get_by_label("Título").fill("A Carta do Engenho")
    page.get_by_role("button", name="Salvar").click()
    expect(page.locator(".book i")).to_have_text("A Carta do Engenho")
    page.get_by_label("Nome", exact=True).fill("cativeiro")
    page.get_by_label("Grupos de palavras").fill("escravo=lemma:escravo\nsenhor=senhor,senhora")
    page.get_by_role("button", name="Minerar").click()
    expect(page.locator(".family").first).to_be_visible()

    page.locator("[type=range]").fill(lowest := page.locator("[type=range]").get_attribute("min"))
    expect(page).to_have_url(re.compile(f"threshold={lowest}"))
    expect(page.locator(".family")).to_have_count(len(workspace.patterns(threshold=float(lowest))))
    page.get_by_text("voltar ao padrão").click()
    page.wait_for_url(lambda url: "threshold" not in url)

    page.locator(".family h3 a").first.click()
    expect(page.get_by_role("heading", name="Palavra por palavra")).to_be_visible()
    page.get_by_label("Seu nome para ela").fill("A voz do mando")
    page.get_by_role("button", name="Salvar o nome").click()
    expect(page.locator("h1")).to_have_text("A voz do mando")
    table = download(page, page.locator("header:has(h2:text-is('Trechos'))").get_by_text("xlsx"), tmp_path)
    assert openpyxl.load_workbook(table).active.max_row - 1 == workspace.patterns().support[0]
    page.locator("figure").first.hover()
    assert "<svg" in download(page, page.get_by_label("Baixar SVG").first, tmp_path).read_text(
        encoding="utf-8"
    )
    quoted = page.locator("a.quoted .after").first.inner_text()
    page.locator("a.quoted").first.click()
    expect(page.locator("#here")).to_contain_text(quoted)
    expect(page.locator("#here")).to_be_in_viewport()

    page.get_by_role("link", name="Obras").click()
    page.locator("a.topic").click()
    page.locator(".family h3 a").nth(1).click()
    page.get_by_role("button", name="Ocultar").click()
    expect(page.locator(".lead")).to_contain_text("oculta")
    page.get_by_role("link", name="Obras").click()
    page.set_input_files("[type=file]", write(tmp_path / "porto.txt", SECOND_BOOK.splitlines()[0]))
    expect(page.locator(".book")).to_have_count(2)
    expect(page.locator("[data-busy]")).to_have_count(0)
    page.locator("a.topic").click()
    expect(page.locator(".family .name")).to_have_text("A voz do mando")
    assert rows(
        workspace, "SELECT count(*) FROM pattern_labels JOIN patterns USING (pattern_id) WHERE is_hidden"
    ) == [(1,)]

    page.get_by_role("link", name="Mapa").click()
    with page.expect_response(re.compile("projection=tsne")):
        page.select_option("[name=projection]", "tsne")
    expect(page.locator(".working")).to_be_hidden()
    click_point(page, page.locator(".map .scatterlayer .point").last)
    expect(page.locator("#here .hit")).to_have_text(re.compile("senhor|escrav", re.IGNORECASE))


def test_no_page_is_wider_than_a_phone(full, serve, page):
    site, pattern_id = serve(full), full.patterns().pattern_id[0]
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(site.address)
    tabs = [f"topic?tab={tab}" for tab in ("families", "distribution", "comparison", "map")]
    reports = [f"reports/{subject}" for subject in ("essays", "corpus", "model")]
    for path in ["", "essays", "essays/1", "books", f"patterns/{pattern_id}", "passages/1", *tabs, *reports]:
        page.goto(site.root + path)
        expect(page.locator("[data-busy=now], figure:not(.js-plotly-plot)")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
