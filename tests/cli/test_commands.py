import csv
import io
import json
import os
import subprocess
import sys

import pytest
import typer
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from entrelinhas.cli import app, output
from entrelinhas.cli.table import Table
from entrelinhas.queries.rows import Rows
from tests.support import ROOT, Shell

HEAVY = (
    "torch",
    "transformers",
    "spacy",
    "sklearn",
    "pandas",
    "sqlalchemy",
    "numpy",
    "huggingface_hub",
    "bs4",
)
AWKWARD = (
    r"SELECT '=1+1' AS a, E'x\ny\x1b[31m' AS a, -2 AS n, 1.50 AS d, NULL AS z, 'NaN'::real AS f, true AS t"
)


def test_each_format_keeps_text_as_text(shell):
    assert shell.json("sql", AWKWARD) == [
        {"a": "=1+1", "a_2": "x\ny\x1b[31m", "n": -2, "d": 1.5, "z": None, "f": None, "t": True}
    ]
    table = list(csv.reader(io.StringIO(shell("sql", AWKWARD, "--format", "csv").stdout)))
    assert table[1] == ["'=1+1", "x\ny\x1b[31m", "-2", "1.5", "", "", "true"]
    assert "\x1b" not in shell("sql", AWKWARD).stdout


def test_columns_of_one_name_each_keep_their_value(workspace):
    assert workspace.sql("SELECT 1 AS a, 2 AS a, 3 AS a_2").to_dict("records") == [
        {"a": 1, "a_3": 2, "a_2": 3}
    ]


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["patterns"], 1, "topic add escravidao"),
        (["patterns", "--size", "4"], 2, "odd number"),
        (["sql", "SELEC 1"], 1, "syntax error"),
        (["sql", "DELETE FROM book"], 1, "--write"),
        (["mine", "missing.txt", "--topic", "escravidao"], 1, "no such file"),
        (["models", "use", "book-encoder", "/no/such/folder"], 1, "neither a folder"),
    ],
)
def test_an_expected_error_is_a_message_and_a_status(shell, arguments, status, message):
    result = shell(*arguments)
    assert (result.returncode, result.stdout) == (status, "")
    assert message in result.stderr
    assert "Traceback" not in result.stderr


def test_help_says_what_it_is_for_and_describes_each_command_in_a_section():
    shown = CliRunner().invoke(app, ["--help"]).output
    assert shown.index("Grade ENEM essays") < shown.index("Getting started") < shown.index("Close reading")
    for name, command in typer.main.get_command(app).commands.items():
        assert f" {name} " in shown
        assert command.help, name


def test_queries_import_no_heavy_library(mined):
    script = f"""
import sys
from entrelinhas.cli import app
for line in ["status", "scores", "patterns", "patterns --centres", "concordance escravo", "distribution"]:
    assert not app(line.split(), standalone_mode=False), line
print([name for name in {HEAVY} if name in sys.modules], file=sys.stderr)
"""
    result = subprocess.run(
        [sys.executable, "-c", script], env=Shell(mined).environment, cwd=ROOT, capture_output=True
    )
    assert result.stderr.splitlines()[-1] == b"[]"


def test_the_book_commands_pass_their_arguments_on(mined, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(os, "environ", Shell(mined).environment)

    def run(line):
        assert not app([*line.split(), "--format", "json"], standalone_mode=False)
        return json.loads(capsys.readouterr().out)

    family = run("patterns escravidao --measure euclidean --share 0.1 --group escravo --limit 1")[0]
    member = run(f"members {family['pattern_id']}")[0]
    assert member["text"] == family["example"]
    assert run("books edit 1 --set país=BR --year 1871")[0]["metadata"] == {"país": "BR"}
    for line in (
        f"slots {family['pattern_id']}",
        f"similar {member['window_id']} --threshold 0",
        f"compare {member['sentence_id']}",
        f"around {member['occurrence_id']}",
        f"topic exclude --occurrence {member['occurrence_id']}",
        f"topic include --occurrence {member['occurrence_id']}",
        "topic senses --group senhor",
        "topic suggest --limit 3",
        "occurrences --sense senhor:1",
        "collocates --group senhor --span 2 --function-words",
        "distribution --by país --patterns",
        "books cluster",
        "books list --where year=1871",
        "statistics books",
        "statistics pairs --unit word",
        "statistics groups --same-pos",
        "analysis save a --size 5",
        "analysis list",
        f"analysis export a -o {tmp_path}/a.md --language en",
        f"export projector -o {tmp_path} --unit sentence",
        "topic prune",
    ):
        assert run(line), line


def test_a_table_wraps_to_the_terminal_and_says_when_it_is_cut_short(monkeypatch, capsys):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "40")
    output.show(Rows(["n", "text"], [(number, "palavra " * 9) for number in range(3)]), "table", preview=2)
    printed = capsys.readouterr()
    assert max(map(len, printed.out.splitlines())) <= 40
    assert printed.out.count("palavra") == 18
    assert "first 2 rows" in printed.err


def test_a_narrow_window_keeps_the_errors_and_shows_one_row_downwards(monkeypatch, capsys):
    monkeypatch.setenv("COLUMNS", "50")
    names, row = (
        ["stage", "pending", "workers", "per_minute", "errors"],
        ("grade", 7, 1, 60, "disk full " * 5),
    )
    output.show(Rows(names, [row, row]), "table")
    printed = capsys.readouterr()
    assert printed.out.split()[:4] == ["stage", "pending", "workers", "errors"]
    assert "No room for per_minute." in printed.err
    output.show(Rows(names, [row]), "table")
    printed = capsys.readouterr()
    assert ["per_minute", "60"] in map(str.split, printed.out.splitlines())
    assert not printed.err


@given(
    st.lists(st.tuples(*[st.none() | st.integers() | st.text("ab \n", max_size=90)] * 5)),
    st.integers(20, 200),
)
def test_a_table_fits_its_room_and_names_every_value_that_it_drops(values, room):
    names = ["a", "b", "example", "c", "d"]
    table = Table.fitted(names, values, room)
    assert all(len(line) <= room for line in table.lines())
    accounted = {column.name for column in table.shown} | set(table.dropped)
    assert accounted >= {name for row in values for name, value in zip(names, row, strict=True) if value}


def test_a_narrow_concordance_keeps_one_line_around_each_word():
    row = ("longe " * 9 + "o pobre", "escravo", "fugiu" + " longe" * 9)
    _, _, line = Table.fitted(["before", "form", "after"], [row], 60).lines()
    assert (line[0], line[-1]) == ("…", "…")
    assert "o pobre  escravo  fugiu" in line
