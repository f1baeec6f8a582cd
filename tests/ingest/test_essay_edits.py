"""What teachers do to a file between one load and the next."""

import shutil

import pytest

from tests.service_support import THEME, essay_text, write_table
from tests.support import rows, value, write

FINAL = "SELECT total FROM final_grades"


@pytest.fixture
def load(workspace, tmp_path):
    def load(*table, prompt=THEME):
        return workspace.ingest_essays(write_table(tmp_path / "a.csv", table), prompt=prompt)

    return load


def test_a_total_of_zero_beside_five_marks_annuls(load, workspace):
    load(["texto", "c1", "c2", "c3", "c4", "c5", "nota final"], ["Texto.", *[120] * 5, 0])
    assert value(workspace, FINAL) == 0


def test_a_grade_changed_back_counts_but_an_unchanged_one_does_not_undo_a_mark(load, workspace):
    for grade in (600, 800, 600):
        load(["id", "texto", "nota", "corretor"], [1, "Texto.", grade, "Ana"])
    assert value(workspace, FINAL) == 600
    workspace.mark(value(workspace, "SELECT essay_id FROM essays"), 720, grader="Ana")
    load(["id", "texto", "nota", "corretor"], [1, "Texto.", 600, "Ana"])
    assert value(workspace, FINAL) == 720


def test_a_load_that_changes_only_a_grade_counts_it_as_updated(load):
    results = [
        load(["id", "texto", "nota"], [1, "Um.", grade], [2, "Dois.", 400]) for grade in ("", 600, 600)
    ]
    assert [(each.updated[0], each.unchanged[0]) for each in results] == [(0, 0), (1, 1), (0, 2)]


@pytest.mark.parametrize("column", ["nota", "notas", "c1"])
def test_a_cell_that_is_no_grade_costs_the_essay_only_its_grade(load, workspace, column):
    cells = ["Faltou", "--", "não entregou", "#N/D", "ótimo", "8,5"]
    problems = load(["texto", column], *((essay_text(cell), cell) for cell in cells)).attrs["problems"]
    assert [f"line {line}:" in problem for line, problem in zip((10, 12), problems, strict=True)] == [
        True
    ] * 2
    assert rows(
        workspace, "SELECT count(*), count(total) FROM essays LEFT JOIN human_grades USING (essay_id)"
    ) == [(6, 0)]


def test_an_absent_student_gets_no_blank_essay(load, workspace):
    load(["aluno", "texto", "nota"], ["Ana", "", "faltou"], ["Bia", "-", "Ausente"], ["Caio", "", ""])
    assert rows(workspace, "SELECT student FROM essays") == [("Caio",)]


def test_correcting_the_prompt_keeps_the_teachers_mark(load, workspace):
    load(["id", "texto"], [1, "Texto."], prompt="O lixo no Brazil")
    workspace.mark(value(workspace, "SELECT essay_id FROM essays"), 800, grader="Ana")
    load(["id", "texto"], [1, "Texto."], prompt="O lixo no Brasil")
    assert rows(workspace, FINAL) == [(800,)]


def test_a_typed_prompt_serves_only_the_essays_that_name_none(load, workspace, tmp_path):
    write_table(tmp_path / "temas.csv", [["id", "tema"], [1, "A crise da água"]])
    load(["id", "id_tema", "texto"], [1, 1, "Um."], [2, "", "Dois."])
    titles = rows(workspace, "SELECT p.title FROM essays JOIN prompts p USING (prompt_id) ORDER BY essay_id")
    assert titles == [("A crise da água",), (THEME,)]


def test_without_a_prompt_a_retouched_text_is_a_version_and_another_text_waits(load, workspace):
    text = "O lixo das cidades cresce a cada ano, e pouco dele se recicla."
    load(["id", "texto"], [1, text])
    assert load(["id", "texto"], [1, f"{text} Fim."], prompt=None).attrs["problems"] == []
    assert "waits" in load(["id", "texto"], [1, "Falta água no sertão."], prompt=None).attrs["problems"][0]
    load(["id", "texto"], [1, "Falta água no sertão."], prompt="A crise da água")
    assert rows(workspace, "SELECT count(*), count(DISTINCT prompt_id) FROM essays") == [(2, 2)]


def test_renumbered_rows_are_the_same_essays(load, workspace):
    for names in (["Bia", "Caio"], ["Ana", "Bia", "Caio"]):
        load(
            ["id", "aluno", "texto"],
            *([number, name, essay_text(name)] for number, name in enumerate(names, 1)),
        )
    stored = rows(workspace, "SELECT source_key, student FROM essays ORDER BY essay_id")
    assert stored == [("2", "Bia"), ("3", "Caio"), ("1", "Ana")]


def test_a_corrected_name_or_a_new_column_adds_no_essay(load, workspace):
    load(["aluno", "texto"], ["Joao Slva", essay_text(1)])
    load(["aluno", "texto"], ["João Silva", essay_text(1)])
    load(["aluno", "email", "texto"], ["João Silva", "joao@escola.br", essay_text(1)])
    assert rows(workspace, "SELECT essay_id, student FROM essays") == [(1, "João Silva")]


def test_a_second_download_of_a_document_adds_nothing(workspace, tmp_path):
    shutil.copy(
        write(tmp_path / "in" / "ana_souza.txt", essay_text(1)), tmp_path / "in" / "ana_souza (1).txt"
    )
    assert workspace.ingest_essays(tmp_path / "in", prompt=THEME).added[0] == 1


def test_placeholders_do_not_merge_students(load, workspace):
    load(
        ["aluno", "e-mail", "matrícula", "texto"],
        *([name, "não tenho", "não sei", name] for name in ("Ana Um", "Ana Sá")),
    )
    assert value(workspace, "SELECT count(DISTINCT student_id) FROM essays") == 2


def test_a_removed_student_stays_out_under_any_number_and_blocks_nobody_else(load, workspace):
    header = ["id", "aluno", "texto"]
    load(header, [1, "Beto Reis", essay_text(1)])
    workspace.remove("student", "Beto Reis")
    load(header, [1, "Carla Dias", essay_text(2)], [2, "Beto Reis", essay_text(1)])
    assert rows(workspace, "SELECT student FROM essays") == [("Carla Dias",)]


def test_an_unquoted_separator_is_refused_even_before_an_empty_column(workspace, tmp_path):
    path = write(tmp_path / "a.csv", "aluno;redação;obs\nAna;Primeiro isto; depois aquilo;\nBia;Inteiro.;;\n")
    assert "line 2: it has 4 cells" in workspace.ingest_essays(path, prompt=THEME).attrs["problems"][0]
    assert rows(workspace, "SELECT text FROM essays") == [("Inteiro.",)]
