import shutil

import pytest

from tests.service_support import THEME, essay_text, write_essays, write_table
from tests.support import rows, value, write


def counts(result):
    return result.added[0], result.updated[0], result.unchanged[0]


@pytest.mark.parametrize("has_ids", [True, False])
def test_a_reloaded_sorted_copied_or_moved_file_adds_nothing(workspace, tmp_path, has_ids):
    table = [[number, f"Aluno {'ABCDE'[number]}", essay_text(number // 2), 600] for number in range(5)]
    header, start = ["id", "aluno", "texto", "nota"], 0 if has_ids else 1
    path = write_table(tmp_path / "a.csv", [row[start:] for row in [header, *table]])

    def load(path):
        return counts(workspace.ingest_essays(path, prompt=THEME))

    assert (load(path), load(path)) == ((5, 0, 0), (0, 0, 5))
    assert load(write_table(path, [row[start:] for row in [header, *table[::-1]]])) == (0, 0, 5)
    assert load(shutil.copy(path, tmp_path / "copy.csv")) == (0, 0, 5)
    assert load(path.rename(tmp_path / "moved.csv")) == (0, 0, 5)
    graded = "SELECT source_file FROM essays JOIN human_grades USING (essay_id)"
    assert rows(workspace, graded) == [(str(tmp_path / "moved.csv"),)] * 5


def test_two_files_may_number_essays_and_prompts_from_one(workspace, tmp_path):
    for name in "ab":
        write_table(tmp_path / name / "temas.csv", [["id", "tema"], [1, f"Assunto de {name}"]])
        write_table(tmp_path / name / "e.csv", [["id", "id_tema", "texto"], [1, 1, essay_text(name)]])
    workspace.ingest_essays(tmp_path)
    stored = rows(
        workspace, "SELECT p.title, e.text FROM essays e JOIN prompts p USING (prompt_id) ORDER BY 1"
    )
    assert stored == [(f"Assunto de {name}", essay_text(name)) for name in "ab"]


@pytest.mark.parametrize("column", ["id", "aluno"])
def test_a_changed_essay_keeps_its_earlier_version_and_that_versions_grade(workspace, tmp_path, column):
    for text, grade in (("Primeira.", 400), ("Segunda.", 600)):
        path = write_table(
            tmp_path / "a.csv", [[column, "texto", "nota"], ["Ana", text, grade], ["Bia", "Igual.", ""]]
        )
        result = workspace.ingest_essays(path, prompt=THEME)
    assert counts(result) == (0, 1, 1)
    versions = """
        SELECT e.text, old.text, g.total
        FROM essays e JOIN essay old ON old.essay_id = e.previous_id
        JOIN human_grade g ON g.essay_id = old.essay_id
    """
    assert rows(workspace, versions) == [("Segunda.", "Primeira.", 400)]
    assert value(workspace, "SELECT count(*) FROM essays") == 2


@pytest.mark.parametrize("second", [["Outro assunto", "Ana"], [THEME, "Bia"]])
def test_a_file_filled_again_with_other_essays_replaces_none(workspace, tmp_path, second):
    for number, details in enumerate([[THEME, "Ana"], second]):
        table = [["id", "tema", "aluno", "texto"], [1, *details, essay_text(number)]]
        assert counts(workspace.ingest_essays(write_table(tmp_path / "a.csv", table))) == (1, 0, 0)


def test_a_renamed_document_is_the_same_essay_and_a_classmates_copy_is_not(workspace, tmp_path):
    path = write(tmp_path / "in" / "ana.txt", essay_text(1))
    workspace.ingest_essays(path, prompt=THEME)
    path.rename(path.with_stem("ana-souza"))
    write(tmp_path / "in" / "bia.txt", essay_text(1))
    workspace.ingest_essays(path.parent, prompt=THEME)
    assert rows(workspace, "SELECT essay_id, student FROM essays ORDER BY 1") == [
        (1, "Ana Souza"),
        (2, "Bia"),
    ]
    assert value(workspace, "SELECT count(*) FROM students") == 2
    path.with_stem("ana-souza").rename(path.with_stem("rui"))
    assert counts(workspace.ingest_essays(path.parent, prompt=THEME)) == (1, 0, 1)


@pytest.mark.parametrize(
    ("named", "cause"), [("", "names no"), ("Tema 9", "not known"), ("Lixo", "ambiguous")]
)
def test_an_essay_without_a_clear_prompt_waits_for_one(workspace, tmp_path, named, cause):
    write_table(
        tmp_path / "temas.csv", [["id", "tema", "proposta"], [1, "Lixo", "Uma."], [2, "Lixo", "Outra."]]
    )
    path = write_table(tmp_path / "a.csv", [["tema", "texto"], [named, essay_text(1)]])
    assert cause in workspace.ingest_essays(path).attrs["problems"][0]
    assert workspace.status().errors[0] == "1 waiting for a prompt"
    assert counts(workspace.ingest_essays(path, prompt=THEME)) == (0, 1, 0)
    assert workspace.status().pending[0] == 1
    assert workspace.ingest_essays(path).attrs["problems"] == []


def test_collections_are_apart(workspace, tmp_path):
    path = write_essays(tmp_path / "a.csv", range(3))
    assert [workspace.ingest_essays(path, collection=name).added[0] for name in "ab"] == [3, 3]


@pytest.mark.parametrize(
    ("first", "second", "people"),
    [
        (["Ana Sá", "ana@escola.br", "", "3A"], ["Aninha", "ANA@escola.br", "", "3B"], 1),
        (["Ana Sá", "", "007", "2A"], ["Ana de Sá", "", "7", "3A"], 1),
        (["Ana Sá", "ana@escola.br", "", "3º A"], ["ANA  SA", "", "", "3A"], 1),
        (["Ana Sá", "", "", ""], ["Ana Sá", "ana@escola.br", "7", "3A"], 1),
        (["Ana Sá", "ana@escola.br", "", "3A"], ["Ana Sá", "outra@escola.br", "", "3A"], 2),
        (["Ana Sá", "", "7", "3A"], ["Ana Sá", "", "8", "3A"], 2),
        (["Ana Sá", "", "", "3A"], ["Ana Sá", "", "", "3B"], 2),
        (["Ana Sá", "", "7", "3A"], ["Rui Sá", "", "7", "3A"], 2),
    ],
)
def test_a_student_is_known_from_week_to_week(workspace, tmp_path, first, second, people):
    for week, student in enumerate([first, second]):
        table = [["nome", "email", "matrícula", "turma", "texto"], [*student, essay_text(week)]]
        workspace.ingest_essays(write_table(tmp_path / f"{week}.csv", table), prompt=THEME)
    assert counts(workspace.ingest_essays(tmp_path, prompt=THEME)) == (0, 0, 2)
    assert rows(workspace, "SELECT count(*), count(DISTINCT student_id) FROM essays") == [(2, people)]
