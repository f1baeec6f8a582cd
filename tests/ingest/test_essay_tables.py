import json
import shutil
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyarrow import Table, parquet

from entrelinhas.errors import InputError, UsageError
from entrelinhas.ingest import file
from entrelinhas.ingest.essays.dates import as_date, find_order
from entrelinhas.ingest.essays.layout import LAYOUT
from entrelinhas.ingest.tables import read_table
from entrelinhas.ingest.values import as_integer
from tests.ingest.makers import write_ods, write_xlsx
from tests.service_support import THEME, essay_text, write_table
from tests.support import DATA, needs_data, rows, value, write

HEADER = ["Aluno", "Turma", "Data", "Tema", "Redação", "Nota", "Escola"]
TABLE = [
    ["Ana Conceição", "3º A", "01/02/2024", THEME, essay_text(1), "640,0", "Sul"],
    ["João Sá", "3º B", "15/02/2024", THEME, f'Ele disse: "não; basta".\n{essay_text(2)}', "1.000", "Sul"],
]
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in TABLE]
STORED = """
    SELECT student, class_name, written_on, p.title, e.text, total, metadata ->> 'Escola'
    FROM essays e JOIN prompts p USING (prompt_id) LEFT JOIN human_grades USING (essay_id) ORDER BY 1
"""


def write_parquet(path):
    parquet.write_table(Table.from_pylist(RECORDS), path)


TITLED = [
    ["Redações de fevereiro"],
    [],
    HEADER,
    TABLE[0],
    [""] * 7,
    TABLE[1],
    [],
    ["Média", *[""] * 4, "820"],
]
WORKBOOKS = {"a.xlsx": write_xlsx, "a.ods": write_ods}
WRITERS = {
    "plain.csv": lambda path: write_table(path, [HEADER, *TABLE]),
    "EXCEL.CSV": lambda path: write_table(path, TITLED, "cp1252", delimiter=";"),
    "bom.csv": lambda path: write_table(path, [["sep=;"], HEADER, *TABLE], "utf-8-sig", delimiter=";"),
    "unicode.tsv": lambda path: write_table(path, [HEADER, *TABLE], "utf-16", delimiter="\t"),
    "book.xlsx": lambda path: write_xlsx(path, Leia=[["Instruções"]], Notas=TITLED),
    "book.ods": lambda path: write_ods(path, Leia=[["Instruções"]], Notas=TITLED),
    # TITLED as xlwt wrote it, with its dates and grades as typed cells.
    "book.xls": lambda path: shutil.copy(Path(__file__).with_name("titled.xls"), path),
    "array.json": lambda path: write(path, json.dumps({"redações": RECORDS})),
    "lines.jsonl": lambda path: write(path, "\n\n".join(map(json.dumps, RECORDS)), "utf-8-sig"),
    "array.jsonl": lambda path: write(path, json.dumps(RECORDS, indent=1)),
    "lines.json": lambda path: write(path, "\n".join(map(json.dumps, RECORDS))),
    "table.parquet": write_parquet,
}


@pytest.mark.parametrize("name", WRITERS)
def test_every_format_gives_the_same_essays(workspace, tmp_path, name):
    WRITERS[name](tmp_path / name)
    assert workspace.ingest_essays(tmp_path / name).attrs["problems"] == []
    assert rows(workspace, STORED) == [
        ("Ana Conceição", "3º A", date(2024, 2, 1), THEME, TABLE[0][4], 640, "Sul"),
        ("João Sá", "3º B", date(2024, 2, 15), THEME, TABLE[1][4], 1000, "Sul"),
    ]


@pytest.mark.parametrize(
    ("header", "field"),
    [
        ("REDACAO", "text"),
        ("Escreva sua redação aqui:", "text"),
        ("Escreva um texto dissertativo de até 30 linhas", "text"),
        ("Qual é o tema da redação?", "prompt"),
        ("Título da redação (opcional)", "title"),
        ("Nome completo", "student"),
        ("Endereço de e-mail", "email"),
        ("Carimbo de data/hora", "date"),
        ("Competência IV", "c4"),
        ("Nome do professor", None),
        ("Comentário sobre a redação", None),
    ],
)
def test_headers_are_read_as_people_word_them(header, field):
    assert LAYOUT.assign(["id", header]).get(header) == field


def test_an_option_maps_other_headers(workspace, tmp_path):
    path = write_table(tmp_path / "a.csv", [["Quem", "Resposta 1", "Nota"], ["Ana", essay_text(1), "8,5"]])
    assert "--column" in workspace.ingest_essays(path, prompt=THEME).attrs["problems"][0]
    columns = {"redação": "resposta 1", "student": "Quem"}
    assert "scale" in workspace.ingest_essays(path, prompt=THEME, columns=columns).attrs["problems"][0]
    workspace.ingest_essays(path, prompt=THEME, columns=columns | {"total": ""})
    assert rows(workspace, "SELECT student, metadata FROM essays") == [("Ana", {"Nota": "8,5"})]
    with pytest.raises(UsageError, match="no field"):
        workspace.ingest_essays(path, columns={"colour": "Quem"})


def test_each_sheet_may_number_its_essays_from_one(workspace, tmp_path):
    sheets = {name: [["id", "texto"], [1, essay_text(name)]] for name in ("A", "B")}
    workspace.ingest_essays(write_xlsx(tmp_path / "a.xlsx", **sheets), prompt=THEME)
    assert rows(workspace, "SELECT source_key, metadata ->> 'sheet' FROM essays ORDER BY 1") == [
        ("1", "A"),
        ("B/1", "B"),
    ]


def test_the_paragraphs_of_a_broken_cell_do_not_pass_for_essays(workspace, tmp_path):
    path = write(tmp_path / "a.csv", 'texto,id\n"Disse "não" e saiu.\nOutro.\nFim.",1\nBoa.,2')
    problems = workspace.ingest_essays(path, prompt=THEME).attrs["problems"]
    assert "line 3: up to line 4" in problems[1]
    assert rows(workspace, "SELECT text FROM essays") == [("Boa.",)]


@pytest.mark.parametrize("name", WORKBOOKS)
def test_a_merged_cell_belongs_to_each_of_its_rows(workspace, tmp_path, name):
    table = [["Redações"], [], ["texto", "turma"], ["Um.", "3A"], ["Dois."], ["Três."]]
    workspace.ingest_essays(WORKBOOKS[name](tmp_path / name, merged="B4:B5", A=table), prompt=THEME)
    assert value(workspace, "SELECT array_agg(class_name ORDER BY essay_id) FROM essays") == [
        "3A",
        "3A",
        None,
    ]


def test_the_layout_of_essay_br(workspace, tmp_path):
    write_table(tmp_path / "prompts.csv", [["id", "description"], [60, str([THEME, "Texto de apoio."])]])
    row = [60, "Lixo", str(essay_text(1).split("\n")), "[120, 80, 120, 160, 40]", 520]
    workspace.ingest_essays(
        write_table(tmp_path / "e.csv", [["prompt", "title", "essay", "competence", "score"], row])
    )
    assert rows(workspace, STORED)[0][3:6] == (THEME, essay_text(1), 520)


def test_the_layout_of_aes_enem_keeps_every_graders_marks(workspace, tmp_path):
    header = "id,id_prompt,prompt,supporting_text,essay_title,essay_text,grades,essay_year,reference"
    table = [
        [
            "1.html",
            "o-lixo",
            THEME,
            "Apoio.",
            "Lixo",
            essay_text(1),
            f"[{mark} 80 80 80 80 {320 + mark}]",
            2019,
            who,
        ]
        for who, mark in (("grader_a", 40), ("grader_b", 120))
    ]
    assert workspace.ingest_essays(write_table(tmp_path / "e.csv", [header.split(","), *table])).added[0] == 1
    assert rows(workspace, "SELECT grader, total FROM human_grades ORDER BY 1") == [
        ("grader_a", 360),
        ("grader_b", 440),
    ]
    assert value(workspace, "SELECT supporting_text FROM prompts") == "Apoio."


@needs_data
def test_the_thesis_files_load_as_they_are(workspace):
    result = workspace.ingest_essays(DATA / "essays" / "thesis" / "redacoes.csv")
    assert (result.added[0], result.problems[0]) == (385, 0)
    assert value(workspace, "SELECT count(*) FROM essays WHERE text LIKE '[''%%' OR prompt_id IS NULL") == 0


def test_bad_rows_are_named_by_line_and_the_others_load(shell, workspace, tmp_path):
    lines = [
        "id,texto,nota",
        '1,"Duas\nlinhas.",600',
        "2,Boa.,ótimo",
        '3,"Aberta.,600',
        "4,Boa.,600",
        "5,a,b,c,d",
    ]
    path = write(
        tmp_path / "a.csv", "\n".join([*lines, "4,Outra.,600", f"6,{'a' * 50_001},600", '7,"Fim.",0'])
    )
    result = shell("ingest", "essays", path, "--prompt", THEME)
    assert result.returncode == 1
    for line, cause in {4: "ótimo", 5: "quotation", 7: "5 cells", 8: "id '4'", 9: "50,000"}.items():
        assert any(f"line {line}:" in each and cause in each for each in result.stderr.splitlines())
    assert rows(workspace, "SELECT source_key FROM essays ORDER BY 1") == [("1",), ("2",), ("4",), ("7",)]


@pytest.mark.parametrize(
    "suffix", [".xlsx", ".xls", ".ods", ".parquet", ".json", ".docx", ".odt", ".pdf", ".zip", ".csv", ".doc"]
)
def test_a_damaged_file_is_named_and_the_next_one_loads(workspace, tmp_path, suffix):
    (tmp_path / f"a{suffix}").write_bytes(b"PK\3\4" + bytes(range(256)))
    WRITERS["plain.csv"](tmp_path / "b.csv")
    result = workspace.ingest_essays(tmp_path)
    assert result.added[0] == 2
    assert [f"a{suffix}: " in problem for problem in result.attrs["problems"]] == [True]


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Carimbo de data/hora", ["01/02/24 10:30:00"]),
        ("Timestamp", ["2024/02/01 10:30:00 AM GMT-3"]),
        ("date", ["01/02/2024", "15/02/2024"]),
        ("data", ["2/1/2024", "2/15/2024"]),
        ("data", ["1º de fevereiro de 2024"]),
        ("data", ["Feb 1, 2024"]),
        ("data", ["45323"]),
    ],
)
def test_a_date_is_read_however_it_is_written(header, cells):
    assert as_date(cells[0], find_order(cells, header)) == date(2024, 2, 1)


@pytest.mark.parametrize(
    "cell", ["1890", "1890,0", "1.890", "1,890", "1 890", "1.890,00", "1.89E+03", "1.890E+03", 1890.0]
)
def test_a_whole_number_is_read_however_it_is_written(cell):
    assert as_integer(cell, "year", 2999) == 1890


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx", "a.jsonl"])
def test_a_failed_export_is_called_empty(name, tmp_path):
    with pytest.raises(InputError, match="it is empty"):
        next(read_table(file.local_file(write(tmp_path / name, "")), LAYOUT, []))


def test_an_ambiguous_date_is_not_guessed(workspace, tmp_path, caplog):
    workspace.ingest_essays(write(tmp_path / "a.csv", "date,text\n01/02/2024,Um texto."), prompt=THEME)
    assert rows(workspace, "SELECT written_on, metadata FROM essays") == [(None, {"date": "01/02/2024"})]
    assert "unclear" in caplog.text


@pytest.mark.parametrize("name", WORKBOOKS)
def test_a_workbook_with_a_far_cell_is_refused_before_it_fills_the_memory(workspace, tmp_path, name):
    path = WORKBOOKS[name](tmp_path / name, stray="ALL90000", A=[["texto"], ["Um."]])
    assert "reaches ALL90000" in workspace.ingest_essays(path).attrs["problems"][0]


@pytest.mark.parametrize(("name", "megabytes"), [("a.json", 512), ("a.xlsx", 1024), ("a.csv", 2048)])
def test_a_file_past_its_limit_is_refused_unopened(name, megabytes):
    too_large = file.File(name, (name,), (megabytes << 20) + 1, "", open=pytest.fail)
    with pytest.raises(InputError, match=f"the limit is {megabytes << 20:,}"):
        next(read_table(too_large, LAYOUT, []))


@given(
    st.lists(st.text('aé ,;\t"\n=', max_size=20).map("é{}".format), min_size=1, max_size=5),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-8-sig", "cp1252", "utf-16"]),
)
def test_any_cell_survives_any_separator_and_encoding(tmp_path_factory, texts, delimiter, encoding):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    write_table(path, [("id", "redação"), *enumerate(texts)], encoding, delimiter=delimiter)
    assert [each.fields["text"] for each in read_table(file.local_file(path), LAYOUT, [])] == texts


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_the_encoding_of_a_long_file_is_told_from_its_start(tmp_path, monkeypatch, encoding):
    path = write(tmp_path / "a.csv", "ação é\n" * 50, encoding)
    for size in range(8, 20):
        monkeypatch.setattr(file, "MEGABYTE", size)
        assert set(file.local_file(path).read_lines()) == {"ação é\n"}
