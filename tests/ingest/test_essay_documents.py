import textwrap

import pytest

from entrelinhas.ingest import archives, file
from entrelinhas.ingest.essays.documents import read_document
from tests.ingest.makers import write_docx, write_odt, write_pdf, write_zip
from tests.service_support import THEME
from tests.support import rows, write

BODY = [
    "O lixo cresce nas cidades brasileiras, e a coleta não chega aos bairros mais pobres, onde vivemos.",
    "Portanto, é preciso que as prefeituras ampliem a coleta seletiva, com cooperativas de catadores.",
]
HEADING = ["Escola Estadual Sul", "Nome: Ana Conceição    Turma: 3º A", "Data: 01/02/2024", "Tema: lixo"]


def read(path, parts=(), pattern=None):
    fields = read_document(file.local_file(path, parts), pattern).fields
    return fields.get("student"), fields.get("class"), [*filter(None, fields["text"].split("\n"))]


def test_a_folder_and_its_zip_give_the_same_essay_from_every_format(workspace, tmp_path):
    folder = write(tmp_path / "in" / "1.TXT", "\r\n\r\n".join(HEADING + BODY), "cp1252").parent
    write_docx(folder / "2.docx", BODY, table=["Nome:", "Ana Conceição", "Turma:", "3º A"])
    write_odt(folder / "3.odt", HEADING + BODY)
    write_pdf(folder / "4.pdf", HEADING + [line for each in BODY for line in textwrap.wrap(each, 60)])
    write(folder / "tema.txt", THEME)
    write(folder / "LEIAME.txt", "Redações da turma.")
    for junk in ("~$2.docx", ".~lock.3.odt#", "Thumbs.db", "__MACOSX/._1.txt"):
        write(folder / junk, "\0" * 9)
    members = {f"turma/{each.name}": each.read_bytes() for each in folder.glob("*.*")}
    for name, path in {"folder": folder, "zip": write_zip(tmp_path / "a.zip", members)}.items():
        for added in (1, 0):
            result = workspace.ingest_essays(path, collection=name)
            # One student's text is one essay: had any format been read otherwise, it would be another.
            assert (result.added[0], result.unchanged[0], result.attrs["problems"]) == (added, 4 - added, [])
    stored = "SELECT student, class_name, p.title, e.text FROM essays e JOIN prompts p USING (prompt_id)"
    assert rows(workspace, stored) == [("Ana Conceição", "3º A", THEME, "\n".join(BODY))] * 2


@pytest.mark.parametrize(
    "heading",
    [
        ["Ana Souza - 3º A"],
        ["Ana Souza", "3º A"],
        ["ALUNO(A): Ana Souza ____ Nº: 4 TURMA: 3º A"],
        ["Nome: Ana Souza - 3º A"],
        ["Nome completo do aluno: Ana Souza (3º A)"],
        ["Nome: Ana Souza", "Turma: 3º A", "Data:"],
        ["Nome: Ana Souza", "Turma: 3º A", "Data:", "1º de março de 2024", "Nº:"],
        ["Ana Souza - 3º A", "Data:", "01/02/2024", "E-mail:"],
        ["Turma:", "3º A", "Nome:", "Ana Souza"],
        ["Escola:", "Ana Souza - 3º A", "Tema:"],
        ["Nome:", "Escola Estadual Sul", "Aluna: Ana Souza", "Tema:", "3º A"],
    ],
)
def test_a_name_and_class_at_the_top_are_not_text(tmp_path, heading):
    path = write(tmp_path / "1.txt", "\n".join([*heading, "Cidades Limpas", *BODY]))
    assert read(path) == ("Ana Souza", "3º A", ["Cidades Limpas", *BODY])


@pytest.mark.parametrize("label", ["Nome:", "Escola:", "Tema:", "Turma:", "Data:", "Título:", "Professora:"])
@pytest.mark.parametrize(
    "line", ["Cidades Limpas", "Lixo", "A lei 12.305/2010 prometia o fim dos lixões, mas"]
)
def test_a_label_left_blank_does_not_take_the_essays_first_line(tmp_path, label, line):
    record = read_document(file.local_file(write(tmp_path / "1.txt", "\n".join([label, line, *BODY]))), None)
    assert (record.fields, record.extras) == ({"id": "1", "text": "\n".join([line, *BODY])}, {})


def test_a_value_under_its_label_counts_where_the_heading_goes_on(tmp_path):
    lines = ["Nome:", "Iara Tanaka", "Escola:", "Sul", "Tema:", THEME, "Data:", *BODY]
    record = read_document(file.local_file(write(tmp_path / "1.txt", "\n".join(lines))), None)
    assert record.fields == {"id": "1", "student": "Iara Tanaka", "prompt": THEME, "text": "\n".join(BODY)}
    assert record.extras == {"Escola": "Sul"}


@pytest.mark.parametrize(("name", "maker"), [("1.docx", write_docx), ("1.odt", write_odt)])
@pytest.mark.parametrize("student", ["Iara Tanaka", ""])
def test_in_a_table_a_labels_value_is_the_cell_beside_it(tmp_path, name, maker, student):
    path = maker(tmp_path / name, ["Cidades Limpas", *BODY], table=["Turma:", "3A", "Nome:", student])
    assert read(path) == (student or None, "3A", ["Cidades Limpas", *BODY])


@pytest.mark.parametrize(
    ("name", "line", "student", "class_name", "stays"),
    [
        ("3A/pedro_alves.txt", "Desafios da Internet 5G", "Pedro Alves", "3A", True),
        ("1.txt", "Desafios da Internet 5G", None, None, True),
        ("3D/1.txt", "Ana Souza 3D", "Ana Souza", "3D", False),
        ("1.txt", "Ana Souza 3A", "Ana Souza", "3A", False),
    ],
)
def test_a_title_that_ends_like_a_class_is_no_student(tmp_path, name, line, student, class_name, stays):
    path = write(tmp_path / name, "\n".join([line, *BODY]))
    assert read(path) == (student, class_name, [line] * stays + BODY)


@pytest.mark.parametrize("opening", ["Escola Sem Lixo", f"Escola: {BODY[0]}", "Brasil Limpo"])
def test_an_opening_that_only_looks_like_a_heading_stays(tmp_path, opening):
    assert read(write(tmp_path / "1.txt", "\n".join([opening, *BODY]))) == (None, None, [opening, *BODY])


@pytest.mark.parametrize(
    ("name", "pattern", "student", "class_name"),
    [
        ("3A/redacao_ana_de_souza (2).txt", None, "Ana de Souza", "3A"),
        ("Turma B/Ana Souza/redação final.txt", None, "Ana Souza", "Turma B"),
        ("semana 2/redacao-01.txt", None, None, None),
        ("301/maria.txt", None, "Maria", "301"),
        ("2025/maria.txt", None, "Maria", None),
        ("o lixo no brasil.txt", None, None, None),
        ("noite/2024-Ana.txt", "{turma}/*-{aluno}", "Ana", "noite"),
    ],
)
def test_a_path_may_name_the_student_and_the_class(tmp_path, name, pattern, student, class_name):
    path = write(tmp_path / name, BODY[0])
    assert read(path, tuple(name.split("/")), pattern)[:2] == (student, class_name)


def test_an_archive_past_the_limit_is_refused_unread(workspace, tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "LARGEST_UNPACKED", 1000)
    result = workspace.ingest_essays(write_zip(tmp_path / "a.zip", {"a.txt": "a " * 600}), prompt=THEME)
    assert "unpacks to 1,200 bytes" in result.attrs["problems"][0]
    assert result.added[0] == 0


def test_a_document_far_too_long_for_an_essay_is_refused_unparsed(workspace, tmp_path):
    path = write_zip(tmp_path / "a.docx", {"word/document.xml": "<" * 6_000_000})
    assert "passes the limit" in workspace.ingest_essays(path, prompt=THEME).attrs["problems"][0]
