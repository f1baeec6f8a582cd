from datetime import date

import pytest

from entrelinhas.errors import InputError
from tests.school.support import authors, count, enrolled, text_of, write_documents
from tests.service_support import THEME, write_table
from tests.support import rows, value, write

WATER = "A crise da água"
PLACED = """
    SELECT student, class_name, a.title, written_on, text
    FROM essays JOIN assignments a USING (assignment_id, prompt_id) ORDER BY essay_id DESC
"""


@pytest.fixture
def load(workspace, tmp_path):
    def load(*lines, header=("aluno", "turma", "texto"), prompt=THEME, **options):
        table = [header, *([*line, text_of(line)][: len(header)] for line in lines)]
        result = workspace.ingest_essays(write_table(tmp_path / "a.csv", table), prompt=prompt, **options)
        return result.added[0], result.updated[0], result.unchanged[0]

    return load


@pytest.mark.parametrize("kind", ["document", "table", "table with ids"])
def test_every_correction_outlives_loading_the_file_again(workspace, tmp_path, kind):
    table = [["id", "aluno", "turma", "data", "texto"], [1, "Ana Sá", "3A", "01/02/2024", text_of(1)]]
    if kind == "document":
        path = write(tmp_path / "3A" / "Ana Sá.txt", f"Data: 01/02/2024\n{text_of(1)}")
    else:
        path = write_table(tmp_path / "a.csv", [row[kind == "table" :] for row in table])
    workspace.ingest_essays(path, prompt=THEME)
    workspace.mark(1, 800, "Helena")
    changes = {"new_student": "Rui Paz", "class_name": "3B", "written_on": "05/03/2024", "prompt": WATER}
    workspace.essays_edit(1, text="Outro texto.", **changes)
    corrected = [("Rui Paz", "3B", WATER, date(2024, 3, 5), "Outro texto.")]
    assert rows(workspace, PLACED) == corrected
    assert workspace.ingest_essays(path, prompt=THEME).added[0] == 0
    assert (
        workspace.ingest_essays(path.rename(path.with_stem(f"{path.stem} (1)")), prompt=THEME).added[0] == 0
    )
    assert rows(workspace, PLACED) == corrected
    assert count(workspace, "students", "classes", "rosters", "assignments", "assignment_classes") == (1,) * 5
    assert rows(workspace, "SELECT total FROM final_grades") == [(800,)]
    assert count(workspace, "essay_reviews") == (1,)


def test_a_refused_correction_changes_nothing(load, workspace):
    load(["Ana Sá", "3A"])
    for wrong in ({"student": "Ninguém"}, {"written_on": "31/02/2024"}, {"text": " "}, {"prompt": "Tema 2"}):
        with pytest.raises(InputError):
            workspace.essays_edit(1, class_name="3B", **wrong)
    assert rows(workspace, "SELECT name FROM classes") == [("3A",)]


def test_merged_and_renamed_students_and_classes_are_known_by_their_old_names(load, workspace):
    lines = [["Ana Sá", "3A"], ["Aninha Luz", "3A"], ["Ana Sá", "Terceirão"], ["Joana", "3A"]]
    load(*lines)
    workspace.students_merge("Aninha Luz", "id=1")
    workspace.classes_merge("Terceirão", "3A")
    workspace.classes_edit("3A", name="3º A Manhã", school="Sul")
    workspace.students_edit("Ana Sá", name="Ana Luz de Sá")
    workspace.students_edit("Joana", name="Joana Prado")
    assert load(*lines, ["Aninha Luz", "Terceirão"]) == (1, 0, 4)
    assert rows(workspace, "SELECT student, class_name, count(*) FROM essays GROUP BY 1, 2 ORDER BY 1") == [
        ("Ana Luz de Sá", "3º A Manhã", 4),
        ("Joana Prado", "3º A Manhã", 1),
    ]
    assert count(workspace, "students", "classes") == (2, 1)
    with pytest.raises(InputError, match="Merge"):
        workspace.students_edit("Joana Prado", name="ANA LUZ DE SA")


def test_an_assignment_is_corrected_for_its_essays_and_its_later_files(load, workspace):
    load(["Ana Sá", "3A"], prompt="O lixo no Brazil")
    workspace.mark(1, 800, "Helena")
    workspace.assignments_edit(
        1, theme="O lixo no Brasil", supporting_text="Texto I", assigned_on="2026-03-01"
    )
    assert load(["Ana Sá", "3A"], ["Bia Luz", "3A"], prompt="O lixo no Brazil") == (1, 0, 1)
    assert load(["Eva Paz", "3A"], prompt="o lixo no brasil") == (1, 0, 0)
    load(["Rui Paz", "3B"], prompt="Lixo")
    merged = workspace.assignments_merge("Lixo", 1)
    assert merged[["title", "supporting_text", "classes", "essays"]].values.tolist() == [
        ["O lixo no Brasil", "Texto I", "3A, 3B", 4]
    ]
    assert rows(
        workspace,
        "SELECT count(DISTINCT prompt_id), max(total) FROM essays LEFT JOIN final_grades USING (essay_id)",
    ) == [(1, 800)]
    with pytest.raises(InputError, match="has essays"):
        workspace.remove("assignment", 1)


def test_an_old_file_under_a_new_theme_moves_only_with_consent_and_keeps_its_day(load, workspace, caplog):
    load(["Ana Sá", "3A"])
    workspace.sql("UPDATE essay SET created_at = '2026-03-01'", write=True)
    asked = []
    assert load(["Ana Sá", "3A"], prompt=WATER, move=asked.append) == (0, 0, 1)
    assert (asked, list(workspace.assignments_list().title)) == ([1], [THEME])
    assert "Left under the theme" in caplog.text
    assert load(["Ana Sá", "3A"], prompt=WATER, move=lambda _: True) == (0, 1, 0)
    assert list(workspace.assignments_list().title) == [WATER]
    assert value(workspace, "SELECT created_at::date FROM essays") == date(2026, 3, 1)


def test_a_table_without_ids_may_have_its_names_and_texts_corrected(load, workspace):
    load(["Ana Sa", "3A", text_of(1)], ["Bia Luz", "3A", text_of(2)])
    assert load(["Ana de Sá Reis", "3A", f"{text_of(1)} Fim."], ["Eva Paz", "3B", text_of(2)]) == (0, 2, 0)
    assert count(workspace, "essays") == (2,)
    assert "Eva Paz" in authors(workspace).values()


def test_removing_an_upload_brings_back_what_it_replaced_and_blocks_nothing(load, workspace):
    first, second = ["Ana Sá", "3A", text_of(1)], ["Ana Sá", "3A", f"{text_of(1)} Fim."]
    load(first)
    workspace.mark(1, 800, "Helena")
    load(second, ["Bia Luz", "3B"])
    assert workspace.remove("upload", 2).essays[0] == 2
    assert rows(workspace, PLACED) == [("Ana Sá", "3A", THEME, None, text_of(1))]
    assert rows(workspace, "SELECT total FROM final_grades") == [(800,)]
    assert count(workspace, "students", "classes", "uploads") == (1, 1, 1)
    assert load(second, ["Bia Luz", "3B"]) == (1, 1, 0)


def test_removing_a_student_takes_their_aliases_and_reports_the_other_essays_with_the_name(
    workspace, tmp_path
):
    folder = write_documents(tmp_path / "in", "Zé Carlos.txt", "Zé Carlos 2.txt", "Joana Prado.txt")
    write(folder / "Gabriel Costa.txt", f"{text_of(1)} Fiz com o JOSE LIMA.\n{text_of(2)}")
    enrolled(workspace).ingest_essays(folder, assignment=THEME)
    ids = dict(rows(workspace, "SELECT source_key, essay_id FROM essays"))
    workspace.essays_edit(ids["Zé Carlos"], student="José Carlos Lima")
    removed = workspace.remove("student", "Zé Carlos")
    assert (removed.essays[0], set(removed.also_named_in[0])) == (
        1,
        {ids["Zé Carlos 2"], ids["Gabriel Costa"]},
    )
    assert workspace.remove("student", "Joana Quaresma").essays[0] == 0
    assert count(workspace, "students", "rosters", "student_alias") == (3, 3, 0)


def test_the_commands_keep_a_class_from_its_roster_to_its_corrections(shell, tmp_path):
    shell.json(
        "students", "load", write_table(tmp_path / "a.csv", [["Nome", "Turma"], ["José Lima", "3º A"]])
    )
    shell.json("assignments", "add", THEME, "--class", "3A", "--texts", write(tmp_path / "t.txt", "Apoio."))
    loaded = shell("ingest", "essays", write_documents(tmp_path / "in", "Zé Lima.txt"), "--assignment", "1")
    assert (loaded.returncode, "left for you to settle" in loaded.stderr) == (1, True)
    (edited,) = shell.json("essays", "edit", 1, "--student", "José Lima", "--date", "15/03/2026")
    assert [edited[name] for name in ("student", "class_name", "day")] == ["José Lima", "3º A", "2026-03-15"]
