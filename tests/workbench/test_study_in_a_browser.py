"""A scholar's study in Chromium."""

import re

from playwright.sync_api import expect

from tests.support import rows, value, write
from tests.workbench.support import SECOND_BOOK, download, go_to, printed
from tests.workbench.test_study import CHAPTERED

# Whether the words before each target end on its line, touching it, and how many of them are wrapped.
IN_ORDER = """() => [...document.querySelectorAll(".quoted")].map((each) => {
  const range = document.createRange();
  range.selectNodeContents(each.querySelector(".before span"));
  const lines = [...range.getClientRects()], target = each.querySelector("mark").getClientRects()[0];
  const last = lines.at(-1);
  return [!last || Math.abs(last.top - target.top) < 3, new Set(lines.map((line) => line.top)).size > 1];
})"""


def tab(page, name):
    page.locator(".tabs").get_by_role("link", name=name).click()


def test_she_shapes_a_topic_and_saves_it(mined, serve, page, tmp_path):
    site = serve(mined, with_worker=True)
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(site.address)
    page.goto(site.root + "topic?tab=words")
    page.get_by_label("Mais palavras").fill("carta engenho")
    page.get_by_label("No grupo").fill("coisas")
    page.get_by_role("button", name="Acrescentar").click()
    expect(page.locator(".uses .group", has_text="coisas")).to_be_visible()
    page.get_by_label("Tirar engenho").click()
    expect(page.locator(".terms", has_text="coisas").locator(".tag")).to_have_text(["carta×"])
    page.get_by_role("link", name="Sugerir palavras").click()
    suggested = page.locator(".suggestions button").first.get_attribute("value")
    page.locator(".suggestions button").first.click()
    expect(page.get_by_label(f"Tirar {suggested}")).to_be_visible()

    counted = "SELECT count(*) FROM occurrences WHERE word_group = 'escravo'"
    persons = page.locator("tbody:has(.group:text-is('escravo')) tr:not(.sense)", has_text="pessoa")
    persons.get_by_role("button", name="Excluir").click()
    expect(persons).to_have_class(re.compile("left-out"))
    assert value(mined, counted) == 0
    persons.get_by_role("button", name="Voltar a contar").click()
    expect(persons).not_to_have_class(re.compile("left-out"))
    before = value(mined, counted)
    persons.get_by_role("link", name=str(before), exact=True).click()
    expect(page.locator(".quoted")).to_have_count(before)
    page.get_by_role("button", name="Excluir").first.click()
    expect(page.locator("li.left-out")).to_have_count(1)
    assert value(mined, counted) == before - 1

    tab(page, "Palavras")
    page.get_by_text("Renomear ou apagar").click()
    page.get_by_label("Novo nome").fill("cativeiro")
    page.get_by_role("button", name="Renomear").click()
    expect(page.locator("h1")).to_have_text("cativeiro")
    page.get_by_text("Salvar como análise").click()
    page.get_by_label("Nome da análise").fill("artigo/2027")
    page.get_by_role("button", name="Salvar a análise").click()
    document = download(page, page.get_by_role("link", name="↓ md"), tmp_path)
    assert "cativeiro" in document.read_text(encoding="utf-8")

    page.goto(site.root + "topic?tab=words")
    page.get_by_text("Renomear ou apagar").click()
    page.get_by_role("button", name="Apagar o tópico").click()
    expect(page.locator(".book")).to_have_count(1)
    expect(page.locator("a.topic")).to_have_count(0)
    go_to(page, "Análises")
    page.get_by_role("button", name="Apagar a análise").click()
    expect(page.locator(".empty")).to_be_visible()


def test_an_open_page_follows_a_new_book(mined, serve, page, tmp_path):
    site = serve(mined)
    page.goto(site.address)
    page.goto(site.root + "topic")
    page.locator(".family h3 a").first.click()
    page.get_by_label("Seu nome para ela").fill("O mando")
    page.get_by_role("button", name="Salvar o nome").click()
    expect(page.locator("h1")).to_have_text("O mando")
    other = page.context.new_page()
    other.goto(site.root + "topic?tab=distribution")
    expect(other.locator("figure").first).to_contain_text("Engenho")

    mined.ingest_books(write(tmp_path / "porto.txt", SECOND_BOOK))
    expect(other.locator("#live")).to_contain_text("Lendo")
    expect(other.locator("figure")).to_have_count(0)
    mined.work()
    expect(other.locator("figure").first).to_contain_text("porto")
    page.bring_to_front()
    expect(page.locator("#live .notice")).to_be_visible()
    page.locator(".eyebrow a").click()
    expect(page.locator(".named")).to_contain_text("O mando")


def test_she_corrects_and_removes_a_book_and_loses_nothing_typed(mined, serve, page, tmp_path):
    page.goto(serve(mined).address)
    page.get_by_text("Minerar romances").click()
    page.locator(".panel summary").click()
    page.get_by_label("Grupos de palavras").fill("mar oceano")
    page.set_input_files("[type=file]", write(tmp_path / "porto.txt", CHAPTERED))
    expect(page.locator(".notes")).to_contain_text("salta ou se repete")
    expect(page.get_by_label("Grupos de palavras")).to_have_value("mar oceano")

    page.get_by_label("Nome", exact=True).fill(" ")
    page.get_by_role("button", name="Minerar").click()
    expect(page.get_by_role("alert")).to_be_visible()
    mined.work()
    expect(page.locator("#live")).to_have_text("")
    expect(page.locator(".book", has_text="porto")).to_contain_text("palavras")

    page.locator(".book", has_text="porto").click()
    expect(page.locator(".notes")).to_contain_text("salta ou se repete")
    third = page.locator(".outline").nth(2)
    third.get_by_label("Capítulo").fill("CAPÍTULO III")
    third.get_by_role("button", name="Corrigir").click()
    expect(page.get_by_text("Desfazer minhas correções")).to_be_visible()
    assert rows(mined, "SELECT DISTINCT chapter FROM sentences WHERE text LIKE '%%dia três%%'") == [
        ("CAPÍTULO III",)
    ]
    page.get_by_text("Remover esta obra").click()
    page.get_by_role("button", name="Remover de vez").click()
    expect(page.locator(".book")).to_have_count(1)


def test_the_controls_show_what_the_results_show(full, serve, page, tmp_path):
    site = serve(full, with_worker=True)
    page.goto(site.address)
    page.goto(site.root + "topic")
    slider, size = page.locator("[type=range]"), page.get_by_label("Comparar")
    expect(page.locator(".family").first).to_be_visible()
    default = slider.input_value()
    for control, chosen in ((slider.fill, slider.get_attribute("min")), (size.select_option, "5")):
        with page.expect_navigation():
            control(chosen)
        page.go_back()
        expect(page.locator(".family").first).to_be_visible()
        assert (slider.input_value(), size.input_value()) == (default, "3")
        assert page.locator("[name=threshold]").input_value() == ""

    tab(page, "Comparação")
    with page.expect_navigation():
        page.get_by_label("Subcorpus A").select_option("movement=Realismo")
    tab(page, "Mapa")
    page.select_option("[name=colour]", "book")
    page.select_option("select[name=projection]", "axis")
    with page.expect_navigation():
        size.select_option("5")
    expect(page.locator("select[name=colour]")).to_have_value("book")
    expect(page.locator(".map .xtitle")).to_contain_text("←")
    tab(page, "Comparação")
    expect(page.get_by_label("Subcorpus A")).to_have_value("movement=Realismo")

    page.locator("figure").first.hover()
    chart = download(page, page.get_by_label("Baixar SVG").first, tmp_path)
    assert chart.name.startswith("escravidao - Dois subcorpora")
    for said in (
        "escravidao · Dois subcorpora",
        "A = Movimento: Realismo",
        "B = Todo o resto (A Carta",
        "log₂",
    ):
        assert said in chart.read_text(encoding="utf-8")


def test_quotations_read_in_order_and_print_whole(full, page, tmp_path):
    title = "Uma história de título tão comprido que não cabe em linha nenhuma"
    full.books_edit(1, title=title)
    full.report_patterns(report := tmp_path / "a.html", projections="pca")
    page.goto(report.as_uri())
    page.set_viewport_size({"width": 780, "height": 700})
    in_order, wrapped = zip(*page.evaluate(IN_ORDER), strict=True)
    assert all(in_order)
    assert any(wrapped)
    assert "linha nenhuma" in " ".join("".join(printed(page)).split())

    largest = full.patterns().sort_values("support").iloc[-1]
    full.label(int(largest.pattern_id), "Desfeita")
    full.report_patterns(report, projections="pca", threshold=1)
    page.reload()
    page.emulate_media(media="print")
    assert page.locator(".named details.more .quoted:visible").count() == largest.support - 3 > 0
