"""What Windows does differently, imitated here. Its Postgres is tested in schema/test_embedded.py."""

import ctypes
import mimetypes
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
import typer.core

from entrelinhas import cli
from entrelinhas.errors import InputError
from entrelinhas.files import replacing
from entrelinhas.schema import programs
from tests.workbench.support import Site


def test_scripts_are_served_as_scripts_whatever_the_registry_calls_them(workspace):
    mimetypes.add_type("text/plain", ".js")
    with Site(workspace) as site:
        assert site.get("static/web/workbench.js").headers["Content-Type"].startswith("text/javascript")


def test_arguments_reach_a_command_as_typed(workspace, tmp_path, monkeypatch, capfd):
    (tmp_path / "SELECT 2 x 3 AS n").touch()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(typer.core, "os", SimpleNamespace(name="nt", environ={}))
    monkeypatch.setattr(cli.logging.getLogger("entrelinhas"), "handlers", [])
    place = ["--database-url", workspace.settings.database_url]
    monkeypatch.setattr(sys, "argv", ["entrelinhas", *place, "sql", "SELECT 2 * 3 AS n", "--format", "csv"])
    with pytest.raises(SystemExit):
        cli.main()
    assert capfd.readouterr().out == "n\n6\n"


def test_a_file_that_excel_has_open_is_named_and_kept(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Access is denied")

    (path := tmp_path / "notas.xlsx").write_bytes(b"old")
    monkeypatch.setattr(Path, "replace", refuse)
    with pytest.raises(InputError, match=r"notas\.xlsx .* close it"), replacing(path) as draft:
        draft.write_bytes(b"new")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]


def test_postgres_is_given_the_short_name_of_a_folder_with_accents(monkeypatch):
    def shorten(name, buffer, _size):
        buffer.value = name.replace("João", "JOO~1")
        return len(buffer.value)

    windll = SimpleNamespace(kernel32=SimpleNamespace(GetShortPathNameW=shorten))
    monkeypatch.setattr(ctypes, "windll", windll, raising=False)
    monkeypatch.setattr(programs, "sys", SimpleNamespace(platform="win32"))
    assert programs.in_ascii(Path("Users/João/AppData")) == Path("Users/JOO~1/AppData")
