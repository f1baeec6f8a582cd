import zipfile
from pathlib import Path

import psycopg
import pytest

import entrelinhas
from entrelinhas.errors import InputError
from entrelinhas.workspace.essays import scrubbing
from tests.service_support import THEME, essay_text, run_sources, story_part, write_essays, write_table
from tests.support import STORY, rows, value, write


def everything(workspace, tmp_path):
    """The bytes of every table."""
    workspace.db_backup(tmp_path / "all.zip", replace=True)
    with zipfile.ZipFile(tmp_path / "all.zip") as archive:
        return b"".join(map(archive.read, archive.namelist())).lower()


def test_a_removed_student_leaves_no_trace_and_stays_removed(workspace, tmp_path):
    inbox = write(tmp_path / "in" / "Zuleide Xavier.txt", "Segredo um.").parent
    write(inbox / "zuleide_xavier (2).docx", "Danificado, e citado entre os problemas.")
    workspace.source_add("essays", inbox)
    for text in ("Segredo dois.", "Segredo três."):
        table = [
            ["aluno", "tema", "texto", "nota"],
            ["Zuleide Xavier", THEME, text, 600],
            ["Rui", THEME, "Fica.", 400],
        ]
        write_table(inbox / "a.csv", table)
        run_sources(workspace)
    assert b"zuleide" in everything(workspace, tmp_path)
    assert workspace.remove("student", "zuleide xavier").essays[0] == 2
    (inbox / "a.csv").rename(inbox / "b.csv")
    (inbox / "zuleide_xavier (2).docx").unlink()
    run_sources(workspace)
    workspace.ingest_essays(inbox, collection="other")
    left = everything(workspace, tmp_path)
    assert (b"zuleide" in left, b"segredo" in left, b"fica." in left) == (False, False, True)
    assert workspace.ingest_essays(inbox, force=True).added[0] == 2


def test_no_file_of_the_workspace_keeps_a_removed_student(tmp_path):
    def files_with(word):
        files = filter(Path.is_file, (tmp_path / "home").rglob("*"))
        return [each.name for each in files if word in each.read_bytes().lower()]

    table = [
        ["aluno", "tema", "texto"],
        ["Zuleide", THEME, "Zuleide guarda um segredo."],
        ["Rui", THEME, "Fica."],
    ]
    path = write_table(tmp_path / "a.csv", table)
    with entrelinhas.open(tmp_path / "home") as workspace:
        try:
            workspace.ingest_essays(path)
            workspace.sql("ANALYZE", write=True)
            workspace.remove("student", "Zuleide")
            assert workspace.ingest_essays(path).unchanged[0] == 1
        finally:
            workspace.db_stop()
        assert (files_with(b"zuleide"), bool(files_with(b"fica."))) == ([], True)


def test_an_open_transaction_delays_only_the_rewriting(workspace, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(scrubbing, "PATIENCE_SECONDS", 0.1)
    workspace.ingest_essays(write_essays(tmp_path / "a.csv", [1]))
    with psycopg.connect(workspace.settings.database_url) as other:
        other.execute("SELECT pg_current_xact_id()")
        assert workspace.remove("essay", 1).essays[0] == 1
    assert "free space" in caplog.text


def test_a_removed_essay_stays_out_even_when_edited(workspace, tmp_path):
    workspace.ingest_essays(path := write_essays(tmp_path / "a.csv", [1, 2]))
    workspace.remove("essay", 1)
    write(path, path.read_text("utf-8").replace("cidade 1", "vila 1"))
    assert workspace.ingest_essays(path).attrs["problems"] == []
    assert rows(workspace, "SELECT source_key FROM essays") == [("2",)]


def test_the_command_erases_a_collection_only_when_told_to(shell, workspace, tmp_path):
    for name in ("um", "dois"):
        workspace.ingest_essays(write_essays(tmp_path / "a.csv", range(3)), collection=name)

    def refuse(what):
        raise InputError(what)

    with pytest.raises(InputError, match="3 essays"):
        workspace.remove("collection", "um", confirm=refuse)
    assert shell.json("remove", "collection", "um", "--yes")[0]["essays"] == 3
    assert rows(workspace, "SELECT collection, count(*) FROM essays GROUP BY 1") == [("dois", 3)]


def test_namesakes_are_not_erased_together(workspace, tmp_path):
    table = [["aluno", "turma", "texto"], *(["Ana", name, essay_text(name)] for name in ("3A", "3B"))]
    workspace.ingest_essays(write_table(tmp_path / "a.csv", table), prompt=THEME)
    with pytest.raises(InputError, match=r"id=1.*id=2"):
        workspace.remove("student", "Ana")
    workspace.remove("student", "id=2")
    assert rows(workspace, "SELECT class_name FROM essays") == [("3A",)]


def test_removing_a_book_gives_the_results_of_never_having_had_it(mined, tmp_path):
    before = mined.patterns(limit=0).drop(columns="pattern_id")
    mined.mine(extra := write(tmp_path / "extra.txt", story_part(0).replace("o ", "o velho ")))
    mined.remove("book", 2)
    assert mined.ingest_books(extra).added[0] == 0
    assert mined.patterns(limit=0).drop(columns="pattern_id").equals(before)


def test_a_book_that_a_saved_analysis_quotes_goes_only_with_that_analysis(mined, tmp_path):
    mined.analysis_save("tese")
    with pytest.raises(InputError, match=r"tese.*--analyses"):
        mined.remove("book", "A Carta do Engenho")
    mined.remove("book", "A Carta do Engenho", analyses=True)
    assert value(mined, "SELECT count(*) FROM analysis") == 0
    assert max(STORY.read_text("utf-8").split("."), key=len).strip().lower().encode() not in everything(
        mined, tmp_path
    )
