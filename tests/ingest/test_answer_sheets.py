"""The essay and the sheets' texts are model-written, but for the exam's own wording of its instructions."""

import ctypes
import textwrap

import docx
import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pypdfium2 import raw

from entrelinhas.errors import InputError
from entrelinhas.ingest.essays.answer_sheet.reading import read_sheet
from entrelinhas.ingest.file import local_file
from tests.ingest.makers import write_docx, write_odt, write_pdf
from tests.support import write

TITLE = "Cidades limpas"
ESSAY = [
    "O lixo cresce nas cidades brasileiras, e a coleta não chega aos bairros mais pobres, onde moram cerca "
    "de 20 milhões de pessoas que convivem com ele todos os dias.",
    "Em primeiro lugar, falta educação ambiental nas escolas, de modo que poucas famílias separam o que pode "
    "ser reciclado daquilo que deve seguir para um aterro sanitário bem cuidado.",
    "Portanto, é preciso que o governo, por meio de verbas próprias, elabore uma proposta de coleta "
    "seletiva, com cooperativas de catadores, a fim de limpar as ruas.",
]
NAME = ["Nome: Ana Souza", "Turma: 3º A"]
SCHOOL = [
    "PREFEITURA MUNICIPAL DE ITAPORÃ",
    "Educar para transformar",
    "Colégio Aurora",
    "Simulado ENEM 2025",
]
QUOTED = "Cada morador da cidade produz um quilo de resíduos por dia, segundo um estudo feito no ano passado."
SOURCE = "Disponível em: www.example.org. Acesso em: 3 mar. 2024 (adaptado)."
ORDER = (
    "A partir da leitura dos textos motivadores e com base nos conhecimentos construídos ao longo de sua "
    "formação, redija um texto dissertativo-argumentativo sobre o tema “O lixo no Brasil”. Selecione, "
    "organize e relacione, de forma coerente e coesa, argumentos e fatos para defesa de seu ponto de vista."
)
RULES = [
    "INSTRUÇÕES PARA A REDAÇÃO",
    "1. O rascunho da redação deve ser feito no espaço apropriado.",
    "2. Não é permitido consultar o celular nem conversar com os colegas durante a prova.",
    "3. Receberá nota zero, em qualquer das situações expressas a seguir, a redação que:",
    "3.1. tiver até 7 (sete) linhas escritas;",
    "3.2. fugir ao tema ou que não atender ao tipo dissertativo-argumentativo.",
]
TEXTS = ["TEXTOS MOTIVADORES", "TEXTO I", QUOTED, QUOTED, SOURCE, "Texto II – Os aterros", QUOTED, SOURCE]
GRID = ["Competência 1: ____ Competência 2: ____", "Nota: ______", "Assinatura do professor", "Boa prova!"]
SHEETS = {
    "letterhead": ([*SCHOOL, *NAME], GRID),
    "exam": ([*SCHOOL, *NAME, *RULES, *TEXTS, "PROPOSTA DE REDAÇÃO", ORDER, "FOLHA DE REDAÇÃO"], []),
    "texts last": ([*NAME, ORDER, *TEXTS], []),
    "name last": ([ORDER, "Texto de apoio", QUOTED, *NAME], []),
    "no heading": ([*NAME, "Leia o texto abaixo.", QUOTED, "Escreva uma redação de até 30 linhas."], []),
    "no opening": ([*NAME, QUOTED, SOURCE, ORDER], []),
    "texts below": (NAME, ["PROPOSTA DE REDAÇÃO", ORDER, *TEXTS]),
    "draft": ([*NAME, "RASCUNHO", QUOTED, ESSAY[0], "VERSÃO FINAL"], []),
    "comments": (
        NAME,
        ["Comentários do professor:", "Bom texto, mas a conclusão poderia ter mais detalhes."],
    ),
    "loose": (
        [
            "Ensino Médio",
            *NAME,
            "Data: ___/___/2025",
            "Questão 1 – Escreva sobre o lixo.",
            "Obs.: não rasure.",
        ],
        ["C1 C2 C3 C4 C5 Total", "160 120 120 160 80 640"],
    ),
    "newspaper": ([*NAME, "Texto 1", QUOTED, "(Jornal do Vale, 2020)"], []),
    "signed": ([], ["Ana Souza", "3º A"]),
}


def wrapped(paragraphs, width=75):
    return [line for each in paragraphs for line in textwrap.wrap(each, width, break_on_hyphens=False)]


def as_pdf(path, paragraphs):
    lines = [line for each in paragraphs for line in [*wrapped([each]), ""]]
    return write_pdf(path, *(lines[at : at + 55] for at in range(0, len(lines), 55)))


MAKERS = {
    "a.txt": lambda path, lines: write(path, "\n".join(lines)),
    "b.txt": lambda path, lines: write(path, "\n\n".join("\n".join(wrapped([each])) for each in lines)),
    "a.docx": write_docx,
    "a.odt": write_odt,
    "a.pdf": as_pdf,
}


def read(path, **hints):
    sheet = read_sheet(local_file(path), hints)
    values = {label.lower(): value for label, value in sheet.labelled.items()}
    return values.get("nome"), values.get("turma"), [*filter(None, sheet.text.split("\n"))], sheet.doubts


def typed(tmp_path, *lines):
    return write(tmp_path / "a.txt", "\n".join(lines))


@pytest.mark.parametrize("name", MAKERS)
@pytest.mark.parametrize("sheet", SHEETS)
def test_only_the_essay_is_read_from_an_answer_sheet(tmp_path, sheet, name):
    above, below = SHEETS[sheet]
    student, class_name, lines, doubts = read(MAKERS[name](tmp_path / name, [*above, TITLE, *ESSAY, *below]))
    assert (student, class_name, doubts) == ("Ana Souza", "3º A", ())
    assert " ".join(lines) == " ".join([TITLE, *ESSAY])
    assert lines == [TITLE, *ESSAY] or name == "b.txt"


@pytest.mark.parametrize("name", ["a.txt", "a.docx", "a.pdf"])
@pytest.mark.parametrize("form", ["{n} {line}", "{n:02}. {line}____", "{n}\n{line}", "{line} {n}"])
def test_line_numbers_go_and_the_lines_become_paragraphs(tmp_path, name, form):
    lines = wrapped([TITLE, *ESSAY], 70)
    ruled = [form.format(n=n, line=line) for n, line in enumerate(lines + [""] * 9, 1)]
    lines = [*NAME, *RULES, *filter(None, "\n".join(ruled).split("\n"))]
    path = write_pdf(tmp_path / name, lines) if name == "a.pdf" else MAKERS[name](tmp_path / name, lines)
    assert read(path) == ("Ana Souza", "3º A", [TITLE, *ESSAY], ())


def test_a_sheet_made_of_tables_with_the_name_in_its_page_header(tmp_path):
    document = docx.Document()
    header = document.sections[0].header
    header.paragraphs[0].text = "Colégio Aurora"
    ruled = [(str(number), line) for number, line in enumerate(wrapped(ESSAY) + [""] * 9, 1)]
    for table, rows in [
        (header.add_table(2, 3, 5_000_000), [("Aluno", "Série", "Turma"), ("Ana Souza", "3º", "A")]),
        (document.add_table(1, 1), [(f"TEXTO I\n{QUOTED}",)]),
        (document.add_table(len(ruled), 2), ruled),
    ]:
        for row, texts in zip(table.rows, rows, strict=True):
            for cell, text in zip(row.cells, texts, strict=True):
                cell.text = text
    document.save(tmp_path / "a.docx")
    assert read(tmp_path / "a.docx") == ("Ana Souza", "3º A", ESSAY, ())
    assert {"Colégio Aurora", QUOTED} < set(read_sheet(local_file(tmp_path / "a.docx")).left_out)


def test_the_running_head_of_a_two_page_pdf_gives_the_name_and_leaves_the_sentence_whole(tmp_path):
    lines, head = wrapped(ESSAY), ["Aurora, desde 1970", "Nome: Ana Souza  Turma: 3º A"]
    path = write_pdf(
        tmp_path / "a.pdf", [*head, *lines[:4], "Página 1 de 2"], [*head, *lines[4:], "Página 2 de 2"]
    )
    assert read(path) == ("Ana Souza", "3º A", ESSAY, ())


@pytest.mark.parametrize(
    "heading",
    [
        ["Ana Souza", "Turma 3º A"],
        ["Nome: Ana Souza n° 12 3º A"],
        ["Nome - Ana Souza", "Turma – 3º A"],
        ["Ana Souza, nº 4, 3º A"],
        ["Nome ____Ana Souza____ Turma ___3º A___"],
        ["Discente: Ana Souza  Série: 3º  Turma: A  Nota: 800"],
        ["Itaporã, 4 de março de 2025", "Ana Souza", "Série: 3º A"],
    ],
)
def test_a_heading_as_students_type_it(tmp_path, heading):
    student, class_name, lines, _ = read(typed(tmp_path, *heading, TITLE, *ESSAY))
    assert (student, class_name.removeprefix("Turma "), lines) == ("Ana Souza", "3º A", [TITLE, *ESSAY])


@pytest.mark.parametrize(
    "lines",
    [
        ["Escola: lugar de aprender", *ESSAY],
        ["Paulo Freire", f"{ESSAY[0]} É o que ensina Freire.", *ESSAY[1:]],
        ["Vitória da Limpeza", *ESSAY],
        ["1984", *ESSAY],
        ["A partir da leitura dos textos motivadores, percebe-se que o lixo é um problema grave.", *ESSAY],
        ["Leia um jornal qualquer e você verá que o lixo tomou conta das nossas cidades.", *ESSAY],
        [*ESSAY, "Ministério da Educação deve agir, com campanhas nas escolas e nos meios de comunicação."],
        [ESSAY[0], *(f"{number}. Reciclar o item {number}." for number in range(1, 9)), *ESSAY[1:]],
        [*ESSAY[:2], "Proposta de intervenção:", ESSAY[2], "Fonte: IBGE, 2020."],
        [
            *ESSAY,
            "“Nada se perde, tudo se transforma, como já se dizia havia muito tempo na Europa.”",
            "Pedro Alves",
        ],
    ],
)
def test_a_students_own_words_are_never_taken_for_the_sheet(tmp_path, lines):
    assert read(typed(tmp_path, *lines)) == (None, None, lines, ())


def test_a_name_that_is_not_the_files_student_is_a_title(tmp_path):
    path = typed(tmp_path, "Carolina de Jesus", *ESSAY)
    assert read(path, student="Rui Alves")[::2] == (None, ["Carolina de Jesus", *ESSAY])
    assert read_sheet(local_file(path)).is_name_bare


def test_an_essay_typed_straight_after_an_instruction_or_before_one_stays(tmp_path):
    assert read(typed(tmp_path, f"{ORDER} {ESSAY[0]}", *ESSAY[1:]))[2] == ESSAY
    assert read(typed(tmp_path, "Proposta de redação", ORDER, *ESSAY, "Revise seu texto."))[2] == ESSAY
    assert read(typed(tmp_path, TITLE, "Seu texto deve ter 30 linhas.", *ESSAY))[2] == [TITLE, *ESSAY]
    assert read(typed(tmp_path, "Texto 1", *ESSAY, *NAME))[2:] == (ESSAY, ())


def test_a_motivating_text_with_no_end_is_kept_and_reported(tmp_path):
    *_, lines, (doubt,) = read(typed(tmp_path, ORDER, "TEXTO I", QUOTED, *ESSAY))
    assert lines == [QUOTED, *ESSAY]
    assert "not clear where “TEXTO I” ends" in doubt


def test_a_sheet_that_nobody_wrote_on_is_refused(tmp_path):
    with pytest.raises(InputError, match="answer sheet's own text"):
        read(typed(tmp_path, *SHEETS["exam"][0], *map(str, range(1, 31))))


@settings(max_examples=60, derandomize=True)
@given(
    *[st.lists(st.sampled_from([SCHOOL, NAME, RULES, TEXTS, [ORDER], GRID, ["TEXTO I", QUOTED]]), max_size=4)]
    * 2
)
def test_no_arrangement_of_the_sheet_loses_a_word_of_the_essay(tmp_path_factory, above, below):
    lines = [line for part in [*above, ESSAY, *below] for line in part]
    try:
        found = read(typed(tmp_path_factory.getbasetemp(), *lines))[2]
    except InputError:
        # An essay run into an unended motivating text cannot be told from it, and is refused.
        assert ["TEXTO I", QUOTED] in above or TEXTS in above
    else:
        assert "\n".join(ESSAY) in "\n".join(found)


def test_a_wide_gap_ends_a_motivating_text(tmp_path):
    assert read(typed(tmp_path, "TEXTO I", QUOTED, "", "", *ESSAY))[2:] == (ESSAY, ())


def test_what_was_typed_in_a_pdfs_form_is_read_beside_its_label(tmp_path):
    with pypdfium2.PdfDocument(
        write_pdf(tmp_path / "form.pdf", ["Nome:", "", "", "FOLHA DE REDAÇÃO"])
    ) as pdf:
        page = pdf[0]
        for top, text in ((770, "Ana Souza"), (700, "\r".join(ESSAY))):
            note = raw.FPDFPage_CreateAnnot(page, raw.FPDF_ANNOT_FREETEXT)
            raw.FPDFAnnot_SetRect(note, raw.FS_RECTF(90, top, 500, top - 15))
            typed_in = ctypes.create_string_buffer(f"{text}\0".encode("utf-16-le"))
            raw.FPDFAnnot_SetStringValue(note, b"Contents", ctypes.cast(typed_in, raw.FPDF_WIDESTRING))
            raw.FPDFPage_CloseAnnot(note)
        pdf.save(tmp_path / "a.pdf")
    assert read(tmp_path / "a.pdf") == ("Ana Souza", None, ESSAY, ())
