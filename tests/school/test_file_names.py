import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from entrelinhas.ingest.file import File
from entrelinhas.ingest.finding import one_file
from entrelinhas.ingest.school.file_names import FileNames
from entrelinhas.ingest.school.lists import parse_list, read_list
from entrelinhas.ingest.school.names import Likeness, likeness
from tests.support import write

NAMES = ["Iara Quental", "Wanderleia Prado", "Téo de Sá Brandão"]


def read(*paths, theme="", text=""):
    files = [File(f"/in/{path}", tuple(path.split("/")), 1, "", open=None) for path in paths]
    return [FileNames(files).read(each, theme, text) for each in files]


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize(
    "layout",
    [
        "{name}.docx",
        "{name} - Os desafios da mobilidade.docx",
        "Mobilidade - {name}.docx",
        "Maria da Penha - {name} (1).docx",
        "Redação Mobilidade {name}.docx",
        "{name} mobilidade urbana.docx",
        "Profª Helena Lima/{name}/dissertação.docx",
        "{name}_10{number}_assignsubmission_file_/Direito à cidade.docx",
        "{name}_10{number}_assignsubmission_onlinetext_/onlinetext.html",
        "3A-{name}_10{number}_assignsubmission_file_Ana Néri.docx",
        "Student Work/Submitted files/{name}/Mobilidade/Version 1/texto {number}.docx",
        "Tarefa/{name}/Mobilidade Urbana/Versão 1/Documento.docx",
        "Envie (File responses)/Rui Barbosa {number} - {name}.pdf",
        "Pergunta 1/meu texto_{name}.docx",
        "{number} - {name} - 3º A.txt",
    ],
)
def test_what_varies_between_the_files_of_an_upload_is_the_student(layout, form):
    paths = [
        unicodedata.normalize(form, layout.format(name=name, number=at)) for at, name in enumerate(NAMES)
    ]
    assert [(each.student, each.is_sure) for each in read(*paths)] == [(name, True) for name in NAMES]


@pytest.mark.parametrize(
    ("path", "student", "class_name"),
    [
        ("Zé Carlos.docx", "Zé Carlos", None),
        ("Maria das Graças de Oliveira dos Santos.docx", "Maria das Graças de Oliveira dos Santos", None),
        ("Ana Maria A. Souza.docx", "Ana Maria A. Souza", None),
        ("Ana Souza 3º A.txt", "Ana Souza", "3º A"),
        ("ana_souza_3b.txt", "Ana Souza", "3b"),
        ("AnaSouza.pdf", "Ana Souza", None),
        ("1ª série B/redação_joão_brandão.docx", "João Brandão", "1ª série B"),
        ("Leitura - Ana Souza.docx", "Ana Souza", None),
        ("Dissertação.docx", None, None),
        ("Bullying Escolar.docx", None, None),
        ("Acesso à leitura.docx", None, None),
        ("internet 5G.docx", None, None),
    ],
)
def test_a_lone_file_is_read_beside_its_theme_and_text(path, student, class_name):
    (clues,) = read(path, theme="O acesso à leitura", text="O bullying escolar cresce na internet.")
    assert (clues.student, clues.class_name) == (student, class_name)


def test_what_is_shared_may_still_be_a_name():
    assert {each.student for each in read("Gabriel Costa - bullying.docx", "Gabriel Costa - IA.docx")} == {
        "Gabriel Costa"
    }
    family = ["Eva Luz Silva", "Ivo Reis Silva", "Rui Paz Silva"]
    assert [each.student for each in read(*(f"{name}.txt" for name in family))] == family


@pytest.mark.parametrize(
    ("written", "listed", "expected"),
    [
        ("JOSE CARLOS DE LIMA", "José Carlos Lima", Likeness.SAME),
        ("Lima, José Carlos", "José Carlos Lima", Likeness.SAME),
        ("José C. Lima", "José Carlos Lima", Likeness.SHORTENED),
        ("José", "José Carlos Lima", Likeness.SHORTENED),
        ("Zé Carlos", "José Carlos Lima", Likeness.SIMILAR),
        ("Carlos Lima", "José Carlos Lima", Likeness.SIMILAR),
        ("Aninha Sousa", "Ana Souza", Likeness.SIMILAR),
        ("Joana Prado", "Joana Quaresma", Likeness.NONE),
        ("Estudante 12", "Estudante 123", Likeness.NONE),
    ],
)
def test_names_are_compared_as_teachers_would(written, listed, expected):
    assert likeness(written, listed) == likeness(listed, written) == expected


@given(st.text(max_size=40).filter(lambda name: "/" not in name and name.strip(". \0")))
def test_any_name_of_a_file_gives_a_student_who_is_like_themselves_or_none(name):
    (clues,) = read(f"{name}.txt")
    assert clues.student is None or likeness(clues.student, clues.student.upper())


def test_a_pasted_roster_may_have_a_header_numbers_and_addresses():
    problems = []
    pasted = "Nº\tNome\n1\tAna Souza\t00123\n\n02 - Rui Lima <RUI@escola.br>\nSá, Eva\nIvo Reis, Bia Paz"
    assert [(each.name, each.email, each.enrolment) for each, *_ in parse_list(pasted, problems)] == [
        ("Ana Souza", None, "123"),
        ("Rui Lima", "rui@escola.br", None),
        ("Eva Sá", None, None),
    ]
    assert ["not one student" in each for each in problems] == [True]


@pytest.mark.parametrize(
    ("pasted", "name"),
    [
        ("1\tAna Souza\t12/03/2008\tF\tAtivo", "Ana Souza"),
        ("Nº\tNome\tResponsável\tTelefone\n1\tAna Souza\tRita Souza\t99999-0000", "Ana Souza"),
        ("Nome;Sobrenome;Turno\nAna;Souza;Manhã", "Ana Souza"),
        ("Ana Souza (3º A)", "Ana Souza"),
        ("Ana Souza (ana@escola.example)", "Ana Souza"),
        ("Ana Souza (Aninha)", "Ana Souza (Aninha)"),
    ],
)
def test_what_a_list_says_beside_a_name_is_not_part_of_it(pasted, name):
    assert [(each.name, each.enrolment) for each, *_ in parse_list(pasted, [])] == [(name, None)]


@pytest.mark.parametrize("line", ["Rui Paz (transferido)", "Rui Paz - Desistente", "Rui Paz;Remanejado"])
@pytest.mark.parametrize("name", ["a.txt", "a.csv"])
def test_a_student_who_has_left_is_named_and_not_listed(tmp_path, name, line):
    problems, path = [], write(tmp_path / name, f"Nome;Situação\nAna Sá;Ativa\n{line}")
    assert [each.name for each, *_ in read_list(one_file(path), problems)] == ["Ana Sá"]
    assert [each.split(",")[0] for each in problems] == ["Rui Paz was not added"]
