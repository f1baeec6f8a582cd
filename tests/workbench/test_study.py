"""A scholar's study, by the requests that her pages make."""

import csv
import io

import pytest
from bs4 import BeautifulSoup

from entrelinhas.analysis.language.syntax.lexicon import RELATIONS
from entrelinhas.errors import InputError
from entrelinhas.queries.figures import FIGURES
from entrelinhas.reports.books.headers import TABLES
from tests.support import STORY, rows, value, write
from tests.workbench.support import SECOND_BOOK, read_report

TABS = ("families", "words", "passages", "distribution", "comparison", "map")
TERMS = "SELECT word_group, kind, text FROM topic_terms WHERE topic = %s ORDER BY 1, 3"
CHAPTERED = "\n".join(
    f"CAPÍTULO {number}\nO escravo chegou ao porto no dia {day}.\nA senhora esperou a carta {day}."
    for number, day in (("I", "um"), ("II", "dois"), ("IV", "três"), ("V", "quatro"))
)


def soup(response):
    return BeautifulSoup(response.text, "lxml")


def table(response):
    assert response.status_code == 200, response.text
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig")), delimiter=";"))


@pytest.mark.parametrize("done", [(), ("tag", "narrate", "match")])
def test_nothing_is_counted_while_a_book_is_half_read(mined, serve, tmp_path, monkeypatch, done):
    monkeypatch.setattr("entrelinhas.web.pages.reports.PATIENCE", 0)
    site, family = serve(mined), mined.patterns().pattern_id[0]
    mined.ingest_books(write(tmp_path / "porto.txt", SECOND_BOOK))
    if done:
        mined.work(stages=done)
    for path in [*(f"topic?tab={tab}" for tab in TABS), f"patterns/{family}"]:
        live = soup(site.get(path)).select_one("#live")
        assert live.select("[data-busy]"), path
        assert not live.select("figure, table, .quoted"), path
    for path in ("tables/patterns/distribution.csv", "tables/patterns/keyness.csv", "files/patterns"):
        assert site.get(path).status_code == 409
    assert "em contagem" in site.get("books").text
    mined.report_patterns(report := tmp_path / "a.html", projections="pca")
    assert read_report(report).select(".stat b")[2].text == "2"
    counted = [
        row for row in table(site.get("tables/patterns/distribution.csv")) if row["Subcorpus"] == "porto"
    ]
    assert sum(int(row["Ocorrências"]) for row in counted if row["É uma família"] == "sim") > 0


def test_another_topics_work_holds_up_no_page(mined, serve):
    mined.topic_add("carta", "carta")
    mined.work(stages="match")
    assert soup(serve(mined).get("topic", topic="escravidao")).select(".family")


@pytest.mark.parametrize(
    ("typed", "terms"),
    [
        ("mulher moça mãe", ["moça", "mulher", "mãe"]),
        ("g=mulher moça", ["moça", "mulher"]),
        ("navio negreiro, barco; bote", ["barco", "bote", "navio negreiro"]),
        ("“navio negreiro” barco", ["barco", "navio negreiro"]),
        ("senhor de engenho", ["senhor de engenho"]),
    ],
)
def test_words_are_read_as_they_are_typed(workspace, serve, typed, terms):
    serve(workspace).post("topics", name="meu", words=typed)
    assert sorted(text for _, _, text in rows(workspace, TERMS, ["meu"])) == sorted(terms)


def test_words_are_added_to_a_built_in_topic_or_nothing_is(workspace, serve):
    site = serve(workspace)
    assert site.post("topics", name="escravidao", words="outro=escravo").status_code == 400
    assert rows(workspace, TERMS, ["escravidao"]) == []
    site.post("topics", name="Escravidão", words="cativo")
    assert {"cativo", "escravo", "senhor"} < {group for group, _, _ in rows(workspace, TERMS, ["Escravidão"])}


def test_a_topic_is_renamed_but_not_over_another(mined):
    mined.topic_add("mar", "mar")
    with pytest.raises(InputError, match="already"):
        mined.topic_rename("mar", "Escravidão")
    mined.topic_rename("escravidao", "cativeiro")
    assert not mined.patterns("cativeiro").empty


def test_a_sense_is_asked_for_listed_and_left_out(full, serve):
    site, counted = serve(full), "SELECT count(*) FROM occurrences WHERE word_group = 'escravo'"
    before = value(full, counted)
    assert soup(site.post("topic/senses?tab=words", group="escravo", into=2)).select("[data-busy]")
    full.work()
    first, _ = soup(site.get("topic", tab="words")).select("tr.sense:has([value^='escravo:'])")
    link = first.select_one("td:nth-child(3) a")
    assert len(soup(site.get(link["href"])).select(".quoted")) == int(link.text)
    site.post("topic/rulings", sense=first.select_one("[name=sense]")["value"], excluded="true")
    assert value(full, counted) == before - int(link.text)


def test_the_voices_divide_every_count(full, serve):
    site, totals = serve(full, with_worker=True), {}
    for voice in ("", "speech", "narration"):
        rates = table(site.get("tables/patterns/distribution.csv", speech=voice))
        groups = [row for row in rates if row["Divisão por"] == "Obra" and row["É uma família"] == "não"]
        totals[voice] = sum(int(row["Ocorrências"]) for row in groups)
        passages = table(site.get("topic/passages.csv", speech=voice))
        assert totals[voice] == sum(row["Excluído das contagens"] == "não" for row in passages)
        uses = soup(site.get("topic", tab="words", speech=voice)).select("tr:not(.sense) td:nth-child(3) a")
        assert sum(int(each.text) for each in uses) == len(passages)
    assert totals[""] == totals["speech"] + totals["narration"] > totals["narration"] > 0
    for tab in TABS:
        page = soup(site.get("topic", tab=tab, speech="narration"))
        assert not page.select("[role=alert], [data-busy]"), tab
    assert page.select("input[type=range]")
    compared = table(site.get("tables/patterns/keyness.csv", tab="comparison", focus="speech=speech"))
    groups = [row for row in compared if not row["Grupo de palavras ou família"][0].isdigit()]
    assert sum(int(row["Ocorrências em A"]) for row in groups) == totals["speech"]
    assert (groups[0]["Subcorpus A"], groups[0]["Subcorpus B"]) == (
        "Voz: as falas das personagens",
        "Todo o resto",
    )


def test_every_table_is_worded_and_passages_can_be_cited(full, serve):
    site = serve(full, with_worker=True)
    for subject in ("patterns", "corpus"):
        for figure in filter(FIGURES[subject].__contains__, TABLES):
            response = site.get(f"tables/{subject}/{figure}.csv", tab="comparison")
            assert response.status_code == 200, figure
            assert "_" not in response.text.splitlines()[0], figure
    first = table(site.get("tables/patterns/members.csv"))[0]
    assert first["Antes da palavra-alvo"] + first["Palavra-alvo"] in first["Frase inteira"]
    assert (first["Autoria"], first["Ano"]) in [("Modelo", "1870"), ("Outro Modelo", "1891")]
    full.label(int(full.patterns().pattern_id[0]), "O mando")
    site.post("analyses", name="artigo")
    assert "1. O mando: " in site.get("analyses/document.md", name="artigo").text
    for name in ("families", "members", "sketches", "distribution", "keyness"):
        assert "_" not in "".join(table(site.get(f"analyses/tables/{name}.csv", name="artigo"))[0])
    relations = {row["Relação"] for row in table(site.get("analyses/tables/sketches.csv", name="artigo"))}
    assert len(relations) > 3
    assert not relations & set(RELATIONS)


def test_an_unknown_axis_word_spoils_neither_the_map_nor_its_report(mined, serve, tmp_path):
    mined.report_patterns(report := tmp_path / "a.html", projections="pca", axis="girafa")
    for shown in (read_report(report), soup(serve(mined).get("topic", tab="map", axis="girafa"))):
        assert "'girafa'" in shown.select_one(".notice.warn").text
        assert shown.select(".map figure")


def test_the_page_says_why_a_book_was_not_loaded(mined, serve):
    site, text = serve(mined), STORY.read_text(encoding="utf-8")

    def drop(content, **fields):
        return site.post("books", [("files", ("obra.txt", content.encode()))], **fields).text

    assert "este texto já está aqui" in drop(text)
    assert "outra edição de" in drop(text.replace("engenho", "velho engenho", 1))
    assert "“CAPÍTULO II” → “CAPÍTULO IV”" in drop(CHAPTERED)
    site.post("books/1/remove")
    assert "já tinha removido" in drop(text)
    assert "Novas: 1" in drop(text, force="true")


def test_corrected_chapters_outlive_a_corrected_text_and_can_be_undone(workspace, shell, tmp_path):
    def listed(chapters):
        return [tuple(row) for row in chapters[["part", "chapter"]].fillna("").itertuples(index=False)]

    workspace.ingest_books(write(tmp_path / "porto.txt", CHAPTERED))
    found = listed(workspace.books_chapters("porto"))
    workspace.books_chapter("porto", 3, chapter="CAPÍTULO III", part="Fim")
    workspace.books_chapter("porto", 2, merge=True)
    shell("books", "chapter", "porto", "--starts", "esperou a carta quatro", "--chapter", "Epílogo")
    corrected = [("", "CAPÍTULO I"), ("Fim", "CAPÍTULO III"), ("Fim", "CAPÍTULO V"), ("Fim", "Epílogo")]
    assert listed(workspace.books_chapters("porto")) == corrected
    with pytest.raises(InputError, match="4 sentences"):
        workspace.books_chapter("porto", starts="A senhora", chapter="X")

    workspace.ingest_books(write(tmp_path / "porto.txt", CHAPTERED.replace("dia um", "primeiro dia")))
    workspace.mine([], "escravidao")
    assert value(workspace, "SELECT count(*) FROM sentences WHERE text LIKE '%%primeiro dia%%'") == 1
    assert listed(workspace.books_chapters("porto")) == corrected
    assert len(workspace.occurrences(where="chapter=Epílogo")) == 1
    assert listed(workspace.books_chapters_reset("porto")) == found


def test_a_page_names_the_words_that_no_book_has(mined, serve):
    mined.topic_add("escravidao", "escravo=escarvo")
    mined.work(stages=["match"])
    assert ": escarvo. " in soup(serve(mined).get("topic")).select_one("#live .notice.warn").text


def test_a_download_has_the_families_that_its_page_leaves_out(full, serve, monkeypatch):
    for name in ("LEADING_FAMILIES", "MOST_DIFFERENT"):
        monkeypatch.setattr(f"entrelinhas.workspace.books.patterns.figures.{name}", 1)
    site, families = serve(full), len(full.patterns())
    assert families > 1
    for figure in ("distribution", "keyness"):
        saved = table(site.get(f"tables/patterns/{figure}.csv", tab="comparison"))
        names = {row["Grupo de palavras ou família"] for row in saved}
        assert sum(name[0].isdigit() for name in names) == families
