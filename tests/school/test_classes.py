from datetime import date

import psycopg
import pytest

from entrelinhas.errors import InputError
from tests.ingest.makers import write_xlsx
from tests.school.support import ROSTER, authors, count, enrolled, text_of, write_documents
from tests.service_support import THEME, run_sources, write_table
from tests.support import rows, value, write
from tests.upgrade_support import install_release

HEADER = ["aluno", "turma", "escola", "data", "tema", "texto"]
WRITTEN = [
    ["Ana Sá", "3A", "E.E. Sul", "2025-03-01", THEME],
    ["Bia Luz", "3º A", "Escola Estadual Sul", "2025-03-02", THEME.upper()],
    ["Eva Paz", "3°A", "E.E. Sul", "2025-03-02", THEME.replace(" ", "  ") + "."],
    ["Ivo Reis", "3º ano A", "E.E. Sul", "", THEME],
    ["Rui Paz", "Turma terceiro A", "E.E. Sul", "2025-03-02", THEME],
    ["Ana Sá", "3A", "Colégio Norte", "2025-03-01", THEME],
    ["Ana Sá", "3A", "Colégio Norte", "2024-03-01", THEME],
    ["Teo Luz", "3ª série B", "E.E. Sul", "2025-03-01", THEME],
]
CLASSES = """
    SELECT c.name, c.school, c.year, count(*), count(DISTINCT e.class_name)
    FROM essays e JOIN classes c USING (class_id) JOIN rosters USING (class_id, student_id)
    JOIN assignment_classes USING (class_id, assignment_id) GROUP BY 1, 2, 3 ORDER BY min(essay_id)
"""


def assert_sorted_into_classes(workspace):
    assert rows(workspace, CLASSES) == [
        ("3A", "E.E. Sul", 2025, 5, 1),
        ("3A", "Colégio Norte", 2025, 1, 1),
        ("3A", "Colégio Norte", 2024, 1, 1),
        ("3ª série B", "E.E. Sul", 2025, 1, 1),
    ]
    assert rows(workspace, "SELECT title, assigned_on FROM assignments ORDER BY 2") == [
        (THEME, date(2024, 3, 1)),
        (THEME, date(2025, 3, 1)),
    ]
    assert count(workspace, "prompts", "uploads") == (1, 1)


def test_spellings_are_one_class_and_theme_while_schools_and_years_stay_apart(workspace, tmp_path):
    path = write_table(tmp_path / "a.csv", [HEADER, *([*row, text_of(row)] for row in WRITTEN)])
    assert workspace.ingest_essays(path).attrs["problems"] == []
    assert_sorted_into_classes(workspace)
    assert count(workspace, "students") == (8,)
    assert workspace.ingest_essays(path).unchanged[0] == 8
    with pytest.raises(InputError, match="Several schools"):
        workspace.students_list("3º A")


def test_a_released_workspace_migrates_into_the_same_classes(open_workspace):
    earlier = open_workspace(copy_of="dbname=template0")
    with psycopg.connect(url := earlier.settings.database_url) as connection:
        connection.execute("CREATE EXTENSION vector; CREATE SCHEMA entrelinhas")
    install_release(url, "0001")
    with psycopg.connect(url, options="-csearch_path=entrelinhas") as connection:
        connection.execute("DELETE FROM essay; DELETE FROM prompt")
        for turn, (name, class_name, school, day, theme) in enumerate(WRITTEN):
            connection.execute(
                """WITH p AS (INSERT INTO prompt VALUES (DEFAULT, %s, %s, '', '') RETURNING prompt_id),
                s AS (INSERT INTO student (name) VALUES (%s) RETURNING student_id)
                INSERT INTO essay (essay_file_id, source_key, text, sha256, prompt_id, student_id, class_name,
                    written_on, turn, metadata)
                SELECT 1, '', '', '', prompt_id, student_id, %s, %s, %s,
                    jsonb_build_object('Escola', %s::text) FROM p, s""",
                [str(turn), theme, name, class_name, day or None, turn, school],
            )
    assert_sorted_into_classes(earlier)
    keys = "SELECT bool_and((name_key, school_key) = (class_key(name), school_key(school))) FROM class"
    assert value(earlier, keys)
    assert value(earlier, "SELECT title_key = theme_key(title) FROM prompt")


def test_files_are_matched_to_the_roster_and_the_doubtful_are_left_to_settle(workspace, tmp_path):
    names = ["Ana Maria A. Souza", "gabrielcosta", "Zé Carlos", "Joana", "Rui Tavares", "redacao"]
    folder = write_documents(tmp_path / "in", *(f"{name}.txt" for name in names))
    write(folder / "Joana Prado.txt", f"Nome: Joana Quaresma\n{text_of(1)}")
    shown = enrolled(workspace).ingest_essays(folder, assignment=THEME, dry_run=True)
    assert (len(shown), shown.doubt.count(), count(workspace, "essays", "uploads")) == (7, 5, (0, 0))
    assert len(workspace.ingest_essays(folder, assignment=THEME).attrs["problems"]) == 5
    assert {key: name for key, name in authors(workspace).items() if name} == {
        "Ana Maria A. Souza": ROSTER[0],
        "gabrielcosta": "Gabriel Costa",
    }
    doubts = workspace.students_doubts().set_index("doubt")
    assert sorted(doubts.index) == ["ambiguous", "conflict", "similar", "unlisted", "unnamed"]
    assert "José Carlos Lima" in doubts.candidates["similar"]
    workspace.essays_edit(doubts.essay_id["similar"], student="José Carlos Lima")
    workspace.essays_edit(doubts.essay_id["ambiguous"], student="Joana Prado")
    workspace.essays_edit(doubts.essay_id["unlisted"], new_student="Rui Tavares")
    again = workspace.ingest_essays(folder, assignment=THEME)
    assert (again.unchanged[0], len(again.attrs["problems"])) == (7, 2)
    # The nickname is learnt; a name that two students have is asked about each time.
    week = write_documents(tmp_path / "week", "Zé Carlos 2.txt", "Joana 2.txt")
    workspace.ingest_essays(week, prompt="A crise da água", class_name="3A")
    assert [authors(workspace)[key] for key in ("Zé Carlos 2", "Joana 2")] == ["José Carlos Lima", None]
    assert count(workspace, "students", "classes") == (6, 1)


def test_a_roster_built_from_the_first_upload_takes_newcomers_and_doubts_near_names(workspace, tmp_path):
    inbox = write_documents(tmp_path / "in" / "3A", "Ana Souza.txt", "Ana Souza Lima.txt", "Rui Paz.txt")
    write(inbox / "tema.txt", THEME)
    workspace.source_add("essays", inbox)
    run_sources(workspace)
    write_documents(inbox, "Eva Luz.txt", "Rui Pazz.txt")
    write(inbox / "tema.txt", "A crise da água")
    run_sources(workspace)
    assert sorted(workspace.students_list("3A").name) == ["Ana Souza", "Ana Souza Lima", "Eva Luz", "Rui Paz"]
    assert list(workspace.students_doubts().written_name) == ["Rui Pazz"]
    told = " ".join(value(workspace, "SELECT problems FROM source_runs ORDER BY run_id DESC"))
    assert "'Rui Pazz' resembles" in told
    assert "left under the theme" in told
    assert sorted(workspace.assignments_list().essays) == [2, 3]


def test_a_name_that_only_resembles_a_classmates_is_not_taken_for_it(workspace, tmp_path):
    for week, names in enumerate([["Maria Silva"], ["Maria Silva", "Mário Silva"]]):
        table = [["aluno", "texto"], *([name, text_of((week, name))] for name in names)]
        workspace.ingest_essays(write_table(tmp_path / f"{week}.csv", table), prompt=THEME, class_name="3A")
    assert count(workspace, "students", "doubts") == (2, 0)
    workspace.students_add("3A", "Ana Souza")
    folder = write_documents(tmp_path / "in", "ana.souza@escola.br.txt", "mariana.souza@escola.br.txt")
    workspace.ingest_essays(folder, prompt=THEME, class_name="3A")
    assert [authors(workspace)[each.stem] for each in sorted(folder.iterdir())] == ["Ana Souza", None]


def test_a_sheet_gives_the_rosters_of_several_classes(workspace, tmp_path):
    table = [["Lista"], ["Nº", "Nome", "Sobrenome"], [1, "Joana", "Prado"], [2, "Joana", "Sá"]]
    listed = workspace.students_load(write_xlsx(tmp_path / "a.xlsx", **{"3A": table, "3º B": table[:3]}))
    assert listed[["name", "class_name"]].values.tolist() == [
        ["Joana Prado", "3A"],
        ["Joana Sá", "3A"],
        ["Joana Prado", "3º B"],
    ]
    assert workspace.students_unlist("Joana Prado", "3B").empty
    assert "twice" in workspace.students_add("3B", "Rui Paz\nRui Paz").attrs["problems"][0]
    workspace.remove("class", "3B")
    assert count(workspace, "students", "classes") == (2, 1)


@pytest.mark.parametrize(
    "table",
    [
        [["Nome", "Sobrenome", "Redação"], ["Joana", "Quaresma"], ["Joana", "Prado"]],
        [["Nome", "Sobrenome", "Redação"], ["Joana Quaresma", "Quaresma"], ["Joana Prado", "-"]],
        [
            ["Email", "Nome", "Nome completo", "Escreva sua redação"],
            ["anonymous", "", "Joana Quaresma"],
            ["anonymous", "", "Joana Prado"],
        ],
        [["Nome", "Nome2", "Texto online"], ["Joana", "Joana Quaresma"], ["Joana Prado", "Jo"]],
    ],
)
def test_a_name_may_be_spread_over_columns(workspace, tmp_path, table):
    header, *lines = table
    workspace.ingest_essays(
        write_table(tmp_path / "a.csv", [header, *([*each, text_of(each)] for each in lines)]), prompt=THEME
    )
    assert sorted(authors(workspace).values()) == ["Joana Prado", "Joana Quaresma"]


@pytest.mark.parametrize(
    ("header", "lines", "problem", "stored"),
    [
        (["nota"], [[92], [100]], "scale of 0 to 100", (2, 0)),
        (["nota", "Nota máxima"], [[150, "200,00"]], "scale of 0 to 200", (1, 0)),
        (["nota"], [[80], [600]], None, (2, 2)),
    ],
)
def test_grades_on_another_scale_are_left_out_with_a_word(
    workspace, tmp_path, header, lines, problem, stored
):
    path = write_table(tmp_path / "a.csv", [["texto", *header], *([text_of(each), *each] for each in lines)])
    problems = workspace.ingest_essays(path, prompt=THEME).attrs["problems"]
    assert [problem in each for each in problems] == [True] * bool(problem)
    assert count(workspace, "essays", "human_grades") == stored


def test_a_link_or_a_missing_submission_is_no_essay(workspace, tmp_path):
    table = [
        ["Nome", "Status", "Texto online"],
        ["Ana", "", "https://example.org/open?id=1"],
        ["Bia", "Nenhum envio", ""],
    ]
    problems = workspace.ingest_essays(write_table(tmp_path / "a.csv", table), prompt=THEME).attrs["problems"]
    assert (["link" in each for each in problems], count(workspace, "essays")) == ([True], (0,))


def test_a_roster_is_in_alphabetical_order_whatever_the_accents(workspace):
    workspace.classes_add("3A")
    names = ["Álvaro Luz", "ana Sá", "Azael Paz", "Érica Dias", "Eva Reis"]
    assert workspace.students_add("3A", reversed(names))["name"].tolist() == names
