"""What the pages for searching and reading answer, without a browser."""

from bs4 import BeautifulSoup

from entrelinhas.analysis.encoder.encoder import Encoder
from entrelinhas.web.pages.books import corrections as casting
from tests.support import value, write
from tests.workbench.reading.support import FAZENDA, LONG_SENTENCE, found, numbers, table, total, visit
from tests.workbench.support import MARKUP, read_report

PICTURES = [
    "search?q=lemma:escravo&tab=frequencies",
    "search?q=o&tab=frequencies&by=tag&token=before&where=movement=Romantismo",
    "search?q=lemma:escravo&tab=frequencies&by=speaker",
    "search?q=lemma:escravo&tab=along&voice=narration",
    "sketch?node=escravo&where=movement=Romantismo",
    "sketch?node=escravo&against=senhor&where=movement=Romantismo&classes=true",
    "sketch?node=lemma:escravo&a=movement=Romantismo",
    "keywords?a=movement=Romantismo&names=true",
    "keywords?a=speech=speech&lemmas=true&where=movement=Romantismo",
    "characters?tab=voices&where=movement=Romantismo",
]
PAGES = ["search?q=escravo", "sketch?node=escravo", "keywords?a=speech=speech", "characters"]


def test_every_number_of_a_picture_opens_that_many_passages(shelf, serve):
    site = serve(shelf, with_worker=True)
    for path in PICTURES:
        # A download waits for what the page would only queue.
        assert table(site, path), path
        linked = numbers(visit(site, path))
        assert linked, path
        for number, address in {*linked[:2], *linked[-2:]}:
            assert total(visit(site, address)) == number, address


def test_the_box_agrees_with_the_command_under_each_filter(shelf, serve):
    site, both = serve(shelf), ["movement=Realismo", "movement=Romantismo"]
    for where, voice in ((both, ""), (both[1:], ""), (both, "speech"), (both[1:], "narration")):
        expected = shelf.search("escrav*", count=True, where=where + [f"speech={voice}"] * bool(voice))
        assert total(visit(site, "search", q="escrav*", where=where, voice=voice)) == expected["count"][0]
    for query in ("pobre escrava", '"pobre escrava"', "“pobre escrava”", '[word=“pobre”] [lemma="escravo"]'):
        assert found(visit(site, "search", q=query, where=FAZENDA)) == ["pobre escrava"]
    assert "lemma:escravo" in visit(site, "search", q="lemma:escrava").select_one(".notice").get_text()


def test_words_typed_without_their_accents_lead_to_the_books_own(shelf, serve):
    site = serve(shelf)
    offered = visit(site, "search", q="Leoncio sorríu").select_one(".notice a")
    assert found(visit(site, offered["href"])) == ["Leôncio sorriu"]
    for query in ("Leôncio sorriu", "Leôncio cantava", "dragao"):
        assert not visit(site, "search", q=query).select(".notice"), query


def test_the_sketch_of_an_attribute_is_titled_in_the_pages_language(shelf, serve):
    shown = visit(serve(shelf), "sketch", node="character:gender=female")
    assert shown.find(attrs={"aria-label": "Perfil de gênero: feminino"})


def test_bad_input_is_explained_beside_the_form_and_stays_text(shelf, serve):
    site = serve(shelf)
    for path, problem in (
        ("search?q=[lemma=", "Não foi possível entender a consulta"),
        ('search?q="(a"', "Não foi possível entender a consulta"),
        ("sketch?node=zzz", "'zzz'"),
        ("sketch?node=escravo&against=senhor&a=speech=speech", "não as duas coisas"),
        ("keywords?a=movement=Realismo&b=movement=Realismo", "dos dois lados"),
    ):
        shown = visit(site, path)
        assert shown.find(id="asking")
        assert problem in shown.find(role="alert").get_text()
    for path in ("search?q=", "search?tab=similar&q=", "sketch?node=", "keywords?a=", "read/2?back="):
        assert not visit(site, path + MARKUP).select("img, script")
    assert not visit(site, "read/2", back="https://elsewhere.example/").select("aside a")
    assert [site.get(path).status_code for path in ("read/99", "characters/9999")] == [404, 404]
    assert "não foi encontrada" in visit(site, "read/2", sentence=1).get_text()


def test_with_no_books_each_page_says_where_to_start(workspace, serve):
    site = serve(workspace)
    for path in (*PAGES, "keywords"):
        assert visit(site, path).select_one(".empty a")["href"] == "books"


def test_no_page_counts_while_a_book_waits(shelf, serve, tmp_path):
    site = serve(shelf)
    shelf.ingest_books(write(tmp_path / "nova.txt", "O escravo voltou ao engenho."))
    for path in (*PAGES, "search?q=escravo&tab=similar", "search?q=escravo&tab=along"):
        shown = visit(site, path)
        assert shown.select("[data-busy]"), path
        assert not shown.select(".found"), path


def test_a_table_of_passages_can_be_cited(shelf, serve):
    site = serve(shelf)
    (row,) = table(site, "search", q="pobre escrava", where=FAZENDA)
    assert (row["Autoria"], row["Ano"], row["Capítulo"]) == ("Ana Modelo Filha", "1875", "CAPÍTULO II")
    assert (row["Palavras encontradas"], row["Frase inteira"]) == ("pobre escrava", LONG_SENTENCE)
    (row,) = table(site, "search", q="minha escrava", where=FAZENDA)
    assert (row["Narração ou fala"], row["Falante"]) == ("Discurso direto", "Leôncio")
    assert len(table(site, "search", q="a")) == total(visit(site, "search", q="a")) > 30
    site.get("language/en")
    assert b"Whole sentence" in site.get("search", q="escravo", file="csv").content


def test_the_encoder_is_loaded_once_for_the_worker_and_every_phrase(shelf, serve, monkeypatch):
    site, loads, load = serve(shelf), [], Encoder.__init__
    expected = shelf.similar("um cativo triste", where=FAZENDA)
    monkeypatch.setattr(Encoder, "__init__", lambda *given: loads.append(given) or load(*given))
    rows = table(site, "search", q="um cativo triste", tab="similar", where=FAZENDA)
    assert [row["Frase inteira"] for row in rows] == list(expected.sentence)
    assert [row["Palavras encontradas"].replace(" ", "") for row in rows] == [
        text.replace(" ", "") for text in expected.text
    ]
    shelf.close()
    assert found(visit(site, "search", q="1888", tab="similar"))
    assert loads == []


def test_a_correction_that_cannot_be_made_yet_says_so(shelf, serve, monkeypatch):
    monkeypatch.setattr(casting, "PATIENCE", 0)
    site, isaura = serve(shelf), value(shelf, "SELECT character_id FROM characters WHERE name = 'Isaura'")
    given = {"action": "set", "book_id": 2, "chosen": isaura, "value": "sim"}
    assert site.post("characters", **given, attribute="cativa").status_code == 200
    assert site.post("characters", **given, attribute="alforriada").status_code == 409
    assert list(shelf.characters(attributes="cativa=sim").attributes) == ["cativa=sim, gender=female?"]
    assert "dois ou mais" in site.post("characters", **given | {"action": "merge"}).text
    assert "mas não todas" in site.post(f"characters/{isaura}/split").text
    site.post(f"characters/{isaura}/split", first=2, last="", name="Outra")
    mentions = shelf.characters(where=FAZENDA).set_index("name").mentions
    assert (mentions["Isaura"], mentions["Outra"]) == (3, 1)


def test_the_reader_marks_what_is_counted_and_changes_no_letter(shelf, serve):
    site = serve(shelf)
    article = visit(site, "read/2", voice="speech").article
    chapter = shelf.sql(
        "SELECT sentence_id, text FROM sentences WHERE chapter = 'CAPÍTULO I' AND book_id = 2"
    )
    shown = {int(each["data-sentence"]): each.get_text() for each in article.select("[data-sentence]")}
    assert shown == dict(zip(chapter.sentence_id, chapter.text, strict=True))
    counted = shelf.sql("SELECT sentence_id, form FROM occurrences WHERE book_id = 2 ORDER BY start_offset")
    assert [each.get_text() for each in article("mark")] == list(
        counted.form[counted.sentence_id.isin(shown)]
    )
    assert "Não fico" in "".join(each.get_text() for each in article.select(".speech"))
    assert "respondeu Isaura" in "".join(each.get_text() for each in article.select(".narration"))
    assert "only-speech" in article["class"]


def test_the_reader_underlines_a_family_unless_it_is_hidden(shelf, serve):
    site = serve(shelf)
    member = shelf.sql(
        "SELECT pattern_id, book_id, sentence_id FROM pattern_members JOIN patterns USING (pattern_id) "
        "JOIN occurrences USING (occurrence_id) WHERE size = 3 LIMIT 1"
    ).iloc[0]

    def underlined():
        shown = visit(site, f"read/{member.book_id}", sentence=member.sentence_id)
        return [link["href"] for link in shown.select("#here .pattern")]

    assert f"patterns/{member.pattern_id}" in underlined()
    shelf.label(int(member.pattern_id), hidden=True)
    assert f"patterns/{member.pattern_id}" not in underlined()


def test_a_word_is_left_out_from_its_passage_and_brought_back(shelf, serve):
    site = serve(shelf)
    sentence = value(shelf, "SELECT sentence_id FROM sentences WHERE text LIKE 'Um escravo velho%'")
    shown = visit(site, "read/2", sentence=sentence, back="search?q=velho")
    for marked in ([], ["escravo"]):
        fields = {each["name"]: each["value"] for each in shown.select(".target [name]")}
        shown = BeautifulSoup(site.post("topic/rulings", **fields).text, "lxml")
        assert [each.get_text() for each in shown.select("#here mark")] == marked
        assert shown.select_one("aside a")["href"].startswith("search?q=velho")


def test_the_report_draws_the_sketches_of_the_groups(shelf, tmp_path):
    shelf.report_patterns(tmp_path / "report.html", projections="pca")
    picture = read_report(tmp_path / "report.html").find(attrs={"aria-label": "Perfil de escravo"})
    fled = shelf.sketch("escravo", relation="does").set_index("filler")["count"]["fugir"]
    bar = picture.find(class_="label", string="fugir").parent
    assert bar.select_one(".count").get_text() == str(fled)
    assert not picture("a")
