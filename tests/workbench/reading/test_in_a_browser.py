"""A scholar searches, sketches, corrects characters and cites, in Chromium."""

import openpyxl
from playwright.sync_api import expect

from tests.support import write
from tests.workbench.reading.support import LONG_SENTENCE
from tests.workbench.support import download, go_to, printed

# The words of a line, from top to bottom and from left to right.
AS_SEEN = """line => {
  const walker = document.createTreeWalker(line, NodeFilter.SHOW_TEXT), words = [];
  while (walker.nextNode()) for (const word of walker.currentNode.data.matchAll(/\\S+/g)) {
    const range = new Range();
    range.setStart(walker.currentNode, word.index);
    range.setEnd(walker.currentNode, word.index + word[0].length);
    const { x, bottom } = range.getBoundingClientRect();
    words.push([bottom, x, word[0]]);
  }
  words.sort((a, b) => Math.abs(a[0] - b[0]) > 8 ? a[0] - b[0] : a[1] - b[1]);
  return words.map((word) => word[2]).join(" ");
}"""


def open_page(page, site, name):
    page.goto(site.address)
    go_to(page, "Obras")
    go_to(page, name)


def tick(page, picker, option):
    group = page.get_by_role("group", name=picker, exact=True)
    group.locator("summary").click()
    group.get_by_label(option, exact=True).check()
    group.get_by_role("button", name="Aplicar").click()
    expect(page.locator(".picker details[open]")).to_have_count(0)


def test_from_a_search_to_a_citation_and_back(shelf, serve, page, tmp_path):
    page.context.grant_permissions(["clipboard-read"])
    open_page(page, serve(shelf), "Busca")
    page.get_by_role("searchbox").fill("lemma:escravo")
    page.keyboard.press("Enter")
    tick(page, "Obras", "Romantismo")
    expect(page.locator(".total-found")).to_have_text("7 ocorrências")
    page.get_by_label("Voz").select_option("speech")
    expect(page.locator(".total-found")).to_have_text("1 ocorrência")
    page.go_back()
    expect(page.locator(".total-found")).to_have_text("7 ocorrências")
    expect(page.get_by_label("Voz")).to_have_value("")
    page.get_by_label("Ordem").select_option("left")
    expect(page.locator(".concordance li").last).to_contain_text("Um escravo velho")

    page.get_by_role("link", name="Frequências").click()
    page.get_by_label("O que contar").select_option("before")
    page.get_by_role("link", name="pobre", exact=True).click()
    line = page.locator(".concordance .text")
    for width in (390, 1280):
        page.set_viewport_size({"width": width, "height": 720})
        assert line.evaluate(AS_SEEN) == LONG_SENTENCE
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert LONG_SENTENCE in " ".join(printed(page)[0].split())
    file = download(page, page.get_by_role("link", name="xlsx"), tmp_path)
    assert file.name == "Concordância - lemma escravo - pobre - Romantismo.xlsx"
    assert LONG_SENTENCE in list(openpyxl.load_workbook(file).active.values)[1]

    line.click()
    expect(page.locator("#here .hit")).to_have_text("escrava")
    page.get_by_role("button", name="Copiar a citação").click()
    copied = page.evaluate("navigator.clipboard.readText()").strip()
    assert copied == f"“{LONG_SENTENCE[:-1]}” (Modelo Filha, 1875, cap. II)."
    page.get_by_role("link", name="CAPÍTULO I").click()
    page.get_by_text("respondeu Isaura").click()
    expect(page.locator("#citation")).to_contain_text("respondeu Isaura” (Modelo Filha, 1875, cap. I).")
    page.reload()
    expect(page.locator("#here")).to_contain_text("Não fico")
    page.get_by_role("link", name="Voltar aos resultados").click()
    expect(page.locator(".total-found")).to_have_text("1 ocorrência")


def test_an_open_search_waits_for_a_new_book_and_then_counts_it(shelf, serve, page, tmp_path):
    site = serve(shelf)
    page.goto(site.address)
    page.goto(f"{site.root}search?q=berimbau&tab=along")
    expect(page.locator(".empty")).to_contain_text("Nada foi encontrado")
    shelf.ingest_books(write(tmp_path / "Nova.txt", "O escravo tocava um berimbau no terreiro."))
    expect(page.locator(".progress").first).to_contain_text("faltam: 1")
    shelf.work(stages=["tag", "narrate", "match"])
    page.locator(".tick").click()
    expect(page.locator("#here .hit")).to_have_text("berimbau")
    expect(page.get_by_text("Ainda faltam marcações")).to_be_visible()
    shelf.work()
    expect(page.get_by_text("Ainda faltam marcações")).to_have_count(0)


def test_two_sketches_are_contrasted_and_saved_as_a_picture(shelf, serve, page, tmp_path):
    open_page(page, serve(shelf), "Perfis")
    page.get_by_label("Palavra, grupo ou personagem").fill("escravo")
    page.get_by_label("Contrastar com").fill("senhor")
    tick(page, "Obras", "Romantismo")
    expect(page.locator("svg")).to_contain_text("B: Grupo senhor")
    drawing = download(page, page.get_by_role("button", name="svg"), tmp_path)
    assert drawing.name.startswith("Perfil de escravo × senhor")
    assert "Romantismo" in drawing.read_text()
    assert "href" not in drawing.read_text()
    picture = download(page, page.get_by_role("button", name="png"), tmp_path).read_bytes()
    assert (picture[1:4], int.from_bytes(picture[16:20])) == (b"PNG", 3180)
    page.locator(".panel-of-bars", has_text="O que faz").locator(".bar", has_text="fugir").locator(
        "a .count"
    ).click()
    expect(page.locator(".concordance b")).to_have_text(["fugiu"] * 3)
    page.get_by_role("link", name="Voltar ao perfil").click()
    expect(page.get_by_label("Contrastar com")).to_have_value("senhor")


def test_characters_are_merged_described_and_split(shelf, serve, page):
    open_page(page, serve(shelf, with_worker=True), "Personagens")
    tick(page, "Obras", "Romantismo")
    for name in ("Isaura", "Elvira"):
        page.get_by_role("checkbox", name=name).check()
    page.get_by_role("button", name="Unir").click()
    expect(page.get_by_role("row", name="Isaura").get_by_role("link", name="6")).to_be_visible()
    page.get_by_role("checkbox", name="Isaura").check()
    page.get_by_label("Atributo").fill("escravizado")
    page.get_by_label("Valor").fill("sim")
    page.keyboard.press("Enter")
    expect(page.get_by_role("row", name="Isaura")).to_contain_text("escravizado: sim")

    page.get_by_role("link", name="Quem fala de quem").click()
    page.locator(".bar", has_text="Leôncio").locator("a .count").click()
    expect(page.locator(".concordance mark")).to_have_text(["Isaura"] * 2)
    page.get_by_text("Separar em dois").click()
    page.get_by_role("checkbox", name="Elvira").check()
    page.get_by_role("button", name="Separar").click()
    expect(page.locator(".concordance mark")).to_have_text(["Elvira"] * 2)
    page.get_by_text("Nome e atributos").click()
    page.get_by_label("Nome", exact=True).fill("Dona Elvira")
    page.get_by_label("Novo atributo").fill("cantora")
    page.get_by_label("Valor").fill("sim")
    page.get_by_role("button", name="Salvar").click()
    expect(page.locator("header.title")).to_contain_text("cantora: sim")
    expect(page.locator("h1")).to_have_text("Dona Elvira")


def test_keywords_keep_their_sides_in_either_language(shelf, serve, page):
    open_page(page, serve(shelf), "Palavras-chave")
    tick(page, "Subcorpus A", "Romantismo")
    page.get_by_label("Incluir nomes próprios").check()
    expect(page.locator("svg")).to_contain_text("leôncio")
    page.get_by_role("link", name="English").click()
    expect(page.locator("svg")).to_contain_text("A: Romantismo B: The rest")
    page.get_by_role("link", name="leôncio").click()
    expect(page.locator(".concordance mark")).to_have_text(["Leôncio"] * 4)
    page.get_by_role("link", name="Similar passages").click()
    expect(page.locator(".found")).to_contain_text("closest in meaning")
