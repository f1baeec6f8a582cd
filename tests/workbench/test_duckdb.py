import csv
import re
import stat
from datetime import datetime

import duckdb
import openpyxl
import pytest

import entrelinhas
from entrelinhas.errors import InputError, UsageError
from entrelinhas.queries.snapshot import snapshot
from entrelinhas.workspace.essays import scrubbing
from tests.support import ROOT, Shell, rows, value, write
from tests.workbench.support import STUDENTS, names_in

COOKBOOK = (ROOT / "docs" / "cookbook.md").read_text(encoding="utf-8")


def test_duckdb_sees_what_postgres_does_and_joins_a_file(full, tmp_path):
    query = """SELECT essay_id, essays.student, written_on, total, relevance > 0.5 AS ok
        FROM essays JOIN essay_scores USING (essay_id) ORDER BY 1"""
    assert full.sql(query, engine="duckdb").equals(full.sql(query))
    assert full.sql("SELECT DISTINCT len(embedding) FROM windows", engine="duckdb").iloc[0, 0] == 32
    file = write(tmp_path / "turnos.csv", "class_name,shift\n3A,manhã\n")
    joined = f"SELECT shift, count(*) AS n FROM essays JOIN '{file}' USING (class_name) GROUP BY ALL"
    assert Shell(full).json("sql", "--engine", "duckdb", joined) == [{"shift": "manhã", "n": 9}]


@pytest.mark.parametrize(
    "query",
    [
        "COPY books TO 'out.csv'",
        "COPY (PIVOT books ON year) TO 'out.csv'",
        "DELETE FROM books",
        "SELECT 1; SELECT 2",
        "FROM book",
        "SELEC",
        "",
    ],
)
def test_duckdb_only_reads_the_public_relations(workspace, query, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError):
        workspace.sql(query, engine="duckdb")
    assert not (tmp_path / "out.csv").exists()


def test_a_snapshot_does_not_see_later_changes(full, monkeypatch):
    monkeypatch.setattr(scrubbing, "PATIENCE_SECONDS", 0)
    with (
        snapshot(full.session().connection) as taken,
        entrelinhas.open(**full.settings.model_dump()) as other,
    ):
        before = taken.ask("SELECT count(*) FROM essays").values
        other.remove("collection", "default")
        assert taken.ask("SELECT count(*) FROM final_grades").values == before == [(15,)]
    assert value(full, "SELECT count(*) FROM final_grades") == 0


def test_snapshot_exports_have_every_relation(full, tmp_path):
    file = tmp_path / "d'água.duckdb"
    counts = dict(full.export_snapshot(file).itertuples(index=False))
    assert counts == dict(full.export_snapshot(tmp_path / "parquet").itertuples(index=False))
    assert {"essays", "essay_scores", "words", "windows", "similarities", "patterns"} <= set(counts)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    with duckdb.connect(file, read_only=True) as saved:
        for name, count in counts.items():
            assert len(saved.table(name)) == count == value(full, f"SELECT count(*) FROM {name}")
            assert len(saved.read_parquet(str(tmp_path / "parquet" / f"{name}.parquet"))) == count
        assert saved.sql("SELECT DISTINCT metadata ->> 'apelido' FROM essays").fetchall()[0][0] in STUDENTS


def test_no_name_is_left_anywhere_in_a_snapshot_with_pseudonyms(full, tmp_path):
    full.source_add("essays", write(tmp_path / "Berenice Pradera.txt", "Texto."))
    relations = full.export_snapshot(tmp_path / "all.duckdb", pseudonyms=True).relation
    with duckdb.connect(tmp_path / "all.duckdb", read_only=True) as saved:
        leaks = {
            name: names_in(str(saved.sql(f"SELECT r::text FROM {name} r").fetchall())) for name in relations
        }
        assert {name: found for name, found in leaks.items() if found} == {}
        assert saved.sql("SELECT count(DISTINCT student) FROM essays").fetchall() == [(len(STUDENTS),)]
        lengths = "SELECT essay_id, length(text) FROM essays ORDER BY 1"
        assert saved.sql(lengths).fetchall() == rows(full, lengths)


TABLE = """SELECT class_name, 'ação; "x"' || chr(10) || 'y' AS words, -1.5 AS number, written_on,
    '@soma' AS "=head" FROM essays WHERE class_name <> '3A' ORDER BY essay_id LIMIT 1"""


def test_csv_is_as_brazilian_excel_expects(full, tmp_path):
    full.export_table(TABLE, tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    with (tmp_path / "a.csv").open(encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file, delimiter=";")) == [
            ["class_name", "words", "number", "written_on", "'=head"],
            ["'=1+1", 'ação; "x"\ny', "-1,5", "2026-03-10", "'@soma"],
        ]


def test_xlsx_keeps_types_and_has_no_formula(full, tmp_path):
    full.export_table(TABLE, tmp_path / "a.xlsx")
    header, row = openpyxl.load_workbook(tmp_path / "a.xlsx").active.rows
    assert [cell.value for cell in row] == ["=1+1", 'ação; "x"\ny', -1.5, datetime(2026, 3, 10), "@soma"]
    assert "f" not in {cell.data_type for cell in (*header, *row)}


def test_a_query_cannot_reach_names_behind_pseudonyms(full, tmp_path):
    full.export_table(
        "SELECT e, s FROM essays e JOIN students s USING (student_id)", tmp_path / "a.csv", True
    )
    assert names_in((tmp_path / "a.csv").read_text(encoding="utf-8")) == set()


def test_a_failed_export_leaves_the_old_file(workspace, tmp_path):
    file = write(tmp_path / "a.xlsx", "old")
    with pytest.raises(InputError, match="a cell holds"):
        workspace.export_table("SELECT repeat('a', 40000)", file)
    with pytest.raises(InputError, match="no relation 'esays'"):
        workspace.export_table("esays", file)
    with pytest.raises(UsageError):
        workspace.export_snapshot(file)
    assert file.read_text() == "old"


def test_every_recipe_of_the_cookbook_finds_something(full, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "attendance.csv", "email,absences\npradera@escola.example,3\n")
    full.label(int(full.patterns().pattern_id[0]), "Um nome")
    full.mark(1, [0, 0, 0, 0, 0], "Rui")
    recipes = re.findall(r"^### (.+)\n(?:(?!###).*\n)*?```sql\n((?:.*\n)+?)```", COOKBOOK, re.MULTILINE)
    assert len(recipes) == COOKBOOK.count("```sql") >= 20
    engines = {True: "duckdb", False: "postgres"}
    answers = {
        question: full.sql(query, engine=engines["--engine duckdb" in query]) for question, query in recipes
    }
    assert [question for question, answer in answers.items() if answer.empty] == []
    # A new column can make a join that a released manual gave ambiguous.
    for path in (ROOT / "tests" / "releases").glob("*/cookbook.sql"):
        for query in path.read_text(encoding="utf-8").split("-- recipe"):
            assert len(full.sql(query, engine=engines["--engine duckdb" in query]).columns)
