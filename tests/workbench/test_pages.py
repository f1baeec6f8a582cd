"""The pages and the API, without a browser."""

import io
import json
import re
import zipfile
from urllib.parse import parse_qs, urlsplit

from bs4 import BeautifulSoup

from tests.essays.school import SUBJECTS, compose
from tests.school.support import save
from tests.support import rows, value
from tests.workbench.support import MARKUP, names_in

ESSAY, _ = compose(SUBJECTS[0], 7)
SUBMISSION = {
    "id": "r-1",
    "text": ESSAY.text,
    "prompt": ESSAY.prompt_title,
    "student": "Rita Lopes",
    "class_name": "2B",
}


def test_every_link_leads_somewhere_and_no_text_becomes_markup(full, serve):
    full.label(int(full.patterns().pattern_id[0]), MARKUP)
    full.topic_add(MARKUP.replace("=", " "), "porto")
    full.work()
    site = serve(full, with_worker=True)
    site.get("language/en")
    waiting, kinds = [""], set()
    while waiting:
        response = site.get(path := waiting.pop())
        assert response.status_code == 200, path
        if "text/html" in response.headers["content-type"]:
            page = BeautifulSoup(response.text, "lxml")
            assert page.html["lang"] == "en-GB"
            assert page.select("img, [role=alert], script:not([src], [type])") == [], path
            assert MARKUP.replace("=", " ") not in response.text
            for link in (each["href"] for each in page("a")):
                # One link of each kind is enough, and the patterns report has tests of its own.
                address = urlsplit(link.replace("xlsx", "csv"))
                kind = re.sub(r"\d", "", address.path) + "".join(parse_qs(address.query).get("tab", []))
                if kind not in kinds and not link.startswith(("language", "files/patterns")):
                    kinds.add(kind)
                    waiting.append(link)
    assert {"essays/", "patterns/", "passages/", "files/model"} <= kinds


def test_a_download_waits_for_the_work_that_it_needs(full, serve):
    site = serve(full, with_worker=True)
    response = site.get("tables/patterns/word_by_word.csv", threshold=0.5)
    header, first, *_ = response.content.decode("utf-8-sig").splitlines()
    assert header.endswith(";Semelhança (cosseno)")
    assert -1 <= float(first.split(";")[-1].replace(",", ".")) <= 1.001


def test_the_pages_of_an_empty_workspace_say_what_to_do(workspace, serve):
    site = serve(workspace)
    assert "Solte aqui" in site.get("uploads").text
    assert "Solte obras" in site.get("books").text
    for path in ("reports/essays", "reports/corpus", "reports/model"):
        assert 'class="empty"' in site.get(path).text
    assert "Envie obras" in site.post("topics", name="escravidao").text


def test_bad_addresses_get_a_page_that_says_so(full, serve):
    site = serve(full)
    missing = ["essays/999", "patterns/99999", "passages/99999", "tables/essays/nada.csv", "nada"]
    malformed = ["essays/x", f"essays/{10**30}", "topic?topic=nada", "essays?class_name=%00", "topic?size=x"]
    for status, paths in ((404, missing), (400, malformed)):
        for path in paths:
            response = site.session.get(site.root + path)
            assert (response.status_code, 'role="alert"' in response.text) == (status, True), path


def test_a_refusal_is_worded_in_the_language_of_the_page(full, serve):
    site = serve(full)

    def upload(name, text):
        return site.post("uploads", [("files", (name, text.encode()))])

    def said(response):
        return BeautifulSoup(response.text, "lxml").select_one("[role=alert] li").get_text()

    marks = {f"c{number}": 30 for number in range(1, 6)}
    for response, start in (
        (upload("a.docx", "nada"), "a.docx: o arquivo está danificado"),
        (upload("a.png", "nada"), "a.png: é uma imagem"),
        (upload("a.csv", "aluno,turma\nRui,3A"), "a.csv: falta uma coluna obrigatória"),
        (upload("b.csv", "redação\nUm texto."), "b.csv, linha 2: falta o tema"),
        (upload("c.csv", "redação,c1\nUm texto.,7"), "c.csv, linha 2: a nota c1 é 7"),
        (site.post("uploads", text="palavra " * 7000), "a redação tem 55999 caracteres"),
        (upload("a.json", '{"redação":'), "a.json: o JSON não é válido"),
        (upload("a.jsonl", "7"), "a.jsonl, linha 1: não é um objeto JSON."),
        (upload("b.jsonl", '{"aluno": "Rui"}'), "b.jsonl, linha 1: falta o campo"),
        (upload("temas.csv", "id,tema\n1,O lixo"), "temas.csv: um arquivo com este nome traz temas"),
        (site.post("patterns/999999", name="A fuga"), "Esta família não existe mais"),
        (site.post("essays/1", **marks, grader="Rui"), "Dê a cada uma das cinco"),
        (site.post("books/1", title="A", year="ontem"), "o valor 'ontem' deve ser"),
        (site.post("topics", name="mar"), "Escreva as palavras do tópico 'mar'"),
        (site.get("topic", topic="nada"), "Não encontramos 'nada'. Escolha entre: escravidao."),
        (site.get("topic", threshold=7), "O limiar deve ficar entre -1 e 1."),
    ):
        assert said(response).startswith(start)
    site.get("language/en")
    assert said(upload("c.csv", "redação,c1\nUm texto.,7")).startswith("c.csv, line 2: the grade c1 is 7")


def test_an_archive_brings_its_prompts_and_a_grade_with_no_grader_names_none(school, serve):
    site, archive = serve(school), io.BytesIO()
    with zipfile.ZipFile(archive, "w") as packed:
        packed.writestr("temas.csv", "id,tema\n1,O lixo no Brasil")
        packed.writestr("turma.json", json.dumps([{"redação": ESSAY.text, "id_tema": 1, "nota": 600}]))
    save(site, site.post("uploads", [("files", ("turma.zip", archive.getvalue()))]))
    school.work()
    assert "✓ uma pessoa" in site.get("essays").text
    essay_id = value(school, "SELECT essay_id FROM essays")
    assert "nota de uma pessoa" in site.get(f"essays/{essay_id}").text
    assert school.explain(essay_id).finding[0].startswith("Nota final: 600, lida do arquivo.")


def test_a_kept_page_is_dropped_when_a_grade_changes(full, serve):
    site = serve(full)
    assert "em branco" in site.get("reports/essays").text
    full.mark(int(value(full, "SELECT essay_id FROM essay_scores WHERE annulled = 'blank'")), 0, "Rui")
    assert "em branco" not in site.get("reports/essays").text
    assert names_in(site.get("reports/essays", class_name="3A", pseudonyms=True).text) == set()
    assert names_in(site.get("tables/essays/essay_grades.csv", pseudonyms=True).text) == set()


def test_uploads_never_replace_one_another_and_a_bad_file_stops_no_other(workspace, serve):
    site = serve(workspace)

    def send(name, text):
        files = [("files", (name, text.encode())), ("files", ("quebrado.docx", b"nada"))]
        shown = site.post("uploads", files, **{"other-assignment": ESSAY.prompt_title, "other-class": "1C"})
        return shown.text + save(site, shown).text

    assert "quebrado.docx" in send("redacao.txt", ESSAY.text)
    send("redacao.txt", ESSAY.text + " Fim.")
    send("../../Rita Lopes.txt", ESSAY.text)
    assert "Já estavam aqui, sem mudança: 1" in send("Rita Lopes.txt", ESSAY.text)
    assert rows(workspace, "SELECT student IS NULL, class_name FROM essays ORDER BY essay_id") == [
        (True, "1C"),
        (True, "1C"),
        (False, "1C"),
    ]


def test_a_refused_form_keeps_what_was_typed(workspace, serve):
    site = serve(workspace)
    long = "palavra " * 7000
    assert long in site.post("uploads", text=long).text
    assert "a=mar\nb=mar" in site.post("topics", name="mar", words="a=mar\nb=mar").text


def test_a_platform_submits_an_essay_and_fetches_its_result(school, serve):
    site = serve(school)
    sent = site.api("essays", SUBMISSION | {"written_on": "2026-05-04"})
    assert (sent.status_code, sent.json()["status"], sent.json()["final"]) == (202, "pending", None)
    path = f"essays/{sent.json()['essay_id']}"
    school.work()
    result = site.api(path).json()
    assert (result["id"], result["status"]) == ("r-1", "graded")
    assert result["estimate"]["total"] == result["final"]["total"] == school.scores().total[0]
    assert site.api("essays", SUBMISSION).json() == result
    assert site.api(f"{path}/explanation", language="en").json()[0]["section"] == "Grade"
    assert rows(school, "SELECT student, class_name, written_on::text FROM essays") == [
        ("Rita Lopes", "2B", "2026-05-04")
    ]

    school.mark(result["essay_id"], [40] * 5, "Rui")
    assert site.api(path).json()["final"]["source"] == "human"
    rewritten = site.api("essays", SUBMISSION | {"text": ESSAY.text + " Fim."}).json()
    other = site.api("essays", SUBMISSION | {"id": "r-2", "student": "Ivo Reis"}).json()
    for each in (rewritten, other):
        del each["text"], each["marks"], each["reasons"]
    assert site.api("essays", limit=1).json() == [other]
    assert site.api("essays", before=other["essay_id"]).json() == [rewritten]


def test_the_api_refuses_bad_input_and_describes_itself(workspace, serve):
    site = serve(workspace)
    for change in (
        {"text": "a" * 50_001},
        {"prompt": " "},
        {"prompt": "Tema 2"},
        {"written_on": "ontem"},
        {"nota": 1},
    ):
        assert site.api("essays", SUBMISSION | change).status_code == 422, change
    assert site.api("essays/7").status_code == 404
    assert value(workspace, "SELECT count(*) FROM essays") == 0
    described = site.api("openapi.json").json()
    assert set(described["paths"]["/api/essays"]) == {"get", "post"}
    assert described["components"]["securitySchemes"]["HTTPBearer"]["scheme"] == "bearer"
