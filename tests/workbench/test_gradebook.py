"""The gradebook, students' progress and the filters, in SQL, Python, the CLI and the API."""

import csv
import io
from datetime import date
from urllib.parse import unquote

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from entrelinhas.errors import InputError
from entrelinhas.queries.essays.selection import Selection
from entrelinhas.queries.gradebook.entries import entries
from entrelinhas.reports import charts
from entrelinhas.reports.gradebook import wording
from entrelinhas.reports.gradebook.file_names import file_name
from tests.essays.school import SUBJECTS, compose
from tests.service_support import write_table
from tests.support import Shell, rows, value
from tests.workbench.support import names_in, read_report, table_after
from tests.workbench.term import NORTH, SOUTH, THEMES, class_of, essay_of


def pairs(frame, *columns):
    return list(frame[list(columns)].itertuples(index=False, name=None))


def test_a_student_is_missing_only_from_what_their_class_was_given(term):
    assert pairs(term.gradebook(missing=True), "student", "assignment") == [
        ("Berenice Pradera", THEMES[1]),
        ("Zuleica Xavier", THEMES[2]),
    ]
    book = term.gradebook("3A", school="escola norte")
    assert book.student.unique().tolist() == ["Álvaro Nunes", "Berenice Pradera", "Zuleica Xavier"]
    assert book.total[:4].tolist() == [400, 600, 800, 1000]
    assert book.source[3:6].fillna("").tolist() == ["human", "", "model"]
    assert value(term, "SELECT count(essay_id) FROM gradebook") == value(term, "SELECT count(*) FROM essays")


def test_a_rewrite_takes_its_drafts_place_and_an_ungraded_essay_is_not_missing(term, tmp_path):
    lines = [("aluno", "turma", "escola", "data", "tema", "redação")]
    for name, at in (("Álvaro Nunes", 0), ("Berenice Pradera", 1), ("", 2)):
        lines.append((name, "3A", NORTH, f"2026-0{at + 3}-15", THEMES[at], compose(SUBJECTS[at], 9)[0].text))
    draft_id = essay_of(term, "Álvaro Nunes", 0)
    term.ingest_essays(write_table(tmp_path / "late.csv", lines))
    book = term.gradebook("3A", school=NORTH)
    assert book.status.tolist() == ["pending", *["graded"] * 3, "pending", *["graded"] * 3, "missing"]
    term.rewrites_link(draft_id, int(book.essay_id[0]))
    assert term.gradebook("3A", school=NORTH).essay_id[0] == draft_id


def test_a_student_who_left_keeps_their_grades_and_nobody_misses_what_is_still_to_come(term):
    left = (
        "UPDATE roster r SET has_left = true FROM student s WHERE s.student_id = r.student_id AND name = %s"
    )
    term.sql(left, ["Zuleica Xavier"], write=True)
    assert term.gradebook().query("student == 'Zuleica Xavier'").total.tolist() == [600, 600]
    term.sql("UPDATE assignment SET assigned_on = current_date + 1", write=True)
    assert set(term.gradebook().status) == {"graded", "upcoming"}


def test_progress_follows_her_grades_verdicts_and_marks(term):
    steps = term.progress("alvaro nunes")
    assert pairs(steps, "c3", "total", "marks") == [(80, 400, 3), (120, 600, 2), (160, 800, 1)]
    assert steps.class_mean[:2].tolist() == pytest.approx([2000 / 3, 600])
    last = essay_of(term, "Álvaro Nunes", 2)
    term.marks_dismiss(int(term.marks_list(last).mark_id[0]))
    term.marks_add(last, "Há 0", "crase")
    term.mark(last, None, "Helena", verdict="off_topic")
    assert pairs(term.progress("Álvaro Nunes", errors=True), "kind", "marks", "by_essay") == [
        ("spelling", 5, [3, 2, 0]),
        ("crase", 1, [0, 0, 1]),
    ]
    assert pairs(term.progress("Álvaro Nunes"), "total", "annulled")[-1] == (0, "off_topic")
    assert rows(term, "SELECT total, annulled FROM gradebook WHERE essay_id = %s", [last]) == [
        (0, "off_topic")
    ]


@pytest.mark.parametrize(
    ("options", "count"),
    [
        ({"school": "norte"}, 8),
        ({"class_name": "3° a", "school": SOUTH}, 2),
        ({"class_name": "3B", "assignment": THEMES[0]}, 1),
        ({"assignment": THEMES[2].upper()}, 2),
        ({"student": "Zuleica Xavier", "school": SOUTH}, 0),
    ],
)
def test_scores_reports_and_sheets_choose_the_same_essays(term, tmp_path, options, count):
    assert len(term.scores(**options)) == count
    term.report_essays(tmp_path / "a.html", sheets="school" not in options or len(options) > 1, **options)
    report = read_report(tmp_path / "a.html")
    assert (
        int(report.select_one(".stat b").text) if report.select(".stat") else len(report("article"))
    ) == count


def test_classes_of_one_name_stay_apart(term, tmp_path):
    with pytest.raises(InputError, match="Several schools"):
        term.scores(class_name="3A")
    with pytest.raises(InputError, match=f"Choose from: {NORTH}, {SOUTH}"):
        term.gradebook(school="Leste")
    term.report_essays(tmp_path / "a.html")
    assert [row[:2] for row in table_after(read_report(tmp_path / "a.html"), "Por turma")[1:]] == [
        [f"3º A · {NORTH}", "7"],
        [f"3º A · {SOUTH}", "2"],
        [f"3º B · {NORTH}", "1"],
    ]


def test_the_terminal_shows_a_few_columns_of_the_first_scores(graded):
    shell = Shell(graded)
    table = shell("scores")
    header, _, *lines = table.stdout.splitlines()
    assert header.split()[:9] == [
        "essay_id",
        "source_key",
        "c1",
        "c2",
        "c3",
        "c4",
        "c5",
        "total",
        "final_total",
    ]
    assert ("perplexity" not in header, len(lines)) == (True, 25)
    assert "--limit 0" in table.stderr
    whole = shell.json("scores")
    assert (len(whole), "perplexity" in whole[0]) == (40, True)


def test_the_command_line_writes_the_gradebook_for_excel(term, tmp_path):
    Shell(term).json("export", "gradebook", "--class", "3A", "--school", NORTH, "-o", tmp_path / "a.xlsx")
    header, alvaro, berenice, zuleica = openpyxl.load_workbook(tmp_path / "a.xlsx").active.values
    assert header[:4] == ("Estudante", "Turma", "Escola", f"{THEMES[0]} (10/03/2026)")
    assert header[-3:] == ("Média", "Não entregues", "Notas que são estimativas do modelo")
    assert alvaro == ("Álvaro Nunes", "3º A", NORTH, 400, 600, 800, 600, 0, 0)
    assert (berenice[4], berenice[-1]) == ("não entregou", 1)
    assert zuleica[-4:] == ("não entregou", 600, 1, 0)


def test_the_api_gives_the_gradebook_and_a_students_progress(term, serve):
    site = serve(term)
    (absent,) = site.api("gradebook", class_id=class_of(term, "3º A", NORTH), missing=True, offset=1).json()
    assert (absent["student"], absent["status"], absent["total"]) == ("Zuleica Xavier", "missing", None)
    progress = site.api(f"students/{absent['student_id']}/progress").json()
    assert ([each["total"] for each in progress["essays"]], progress["missing"]) == ([600, 600], [absent])
    assert [each["total"] for each in site.api("gradebook", school=SOUTH).json()] == [200, 400]
    assert site.api("students/999/progress").status_code == 404


def test_every_spreadsheet_of_the_pages_is_in_portuguese_and_rounded(term, serve):
    site, class_id = serve(term, with_worker=True), class_of(term, "3º A", NORTH)
    term.mark(essay_of(term, "Zuleica Xavier", 0), None, "Helena", verdict="off_topic")
    tables = {}
    for at, (figure, title) in enumerate(wording.TABLES.items()):
        response = site.get(f"tables/{'essays' if at < 10 else 'model'}/{figure}.csv", class_id=class_id)
        assert f"''{title.translated('pt')}" in unquote(response.headers["content-disposition"])
        tables[figure] = list(csv.reader(io.StringIO(response.content.decode("utf-8-sig")), delimiter=";"))
        cells = [cell for row in tables[figure] for cell in row]
        assert [cell for cell in cells if "_" in cell or cell in ("human", "model", "week", "spelling")] == []
        decimals = [len(tail) for cell in cells if (tail := cell.partition(",")[2]).isdigit()]
        assert max(decimals, default=0) <= (1 if at < 10 else 3), figure
    assert tables["by_student"][0][:3] == ["Estudante", "Redações", "C1"]
    assert tables["essay_grades"][-2][-3:] == ["professor(a)", "fuga ao tema", "fuga ao tema"]
    grades = openpyxl.load_workbook(io.BytesIO(site.get("tables/essays/essay_grades.xlsx").content)).active
    assert grades["D2"].value.date() == date(2026, 3, 10)


def test_a_pseudonym_hides_the_name_of_the_file_and_of_the_filter(term, serve):
    site, student_id = (
        serve(term),
        value(term, "SELECT student_id FROM students WHERE name = 'Zuleica Xavier'"),
    )
    for path in ("sheets.zip", "tables/essays/essay_grades.csv", "sheets", "reports/essays"):
        response = site.get(path, student_id=student_id, pseudonyms=True)
        assert response.ok
        assert names_in(response.text + response.headers.get("content-disposition", "")) == set()


@given(st.lists(st.text() | st.none(), max_size=5))
def test_any_parts_make_a_name_that_a_folder_accepts(parts):
    name = file_name(*parts)
    assert 0 < len(name.encode()) <= 200
    assert not set(name) & set('\\/:*?"<>|\0\n')
    assert name == name.strip(". ")


@given(st.lists(st.integers(0, 10**6), min_size=1))
def test_the_axis_of_a_count_has_a_few_whole_ticks(counts):
    chart = charts.bars(
        [{"at": at, "count": each} for at, each in enumerate(counts)], "at", "count", ("", "")
    )
    step = chart["layout"]["yaxis"]["dtick"]
    assert isinstance(step, int)
    assert min(2, max(counts)) <= max(counts) // step <= 6


def test_the_api_gives_each_theme_as_an_object_with_its_parts(term, serve):
    first = serve(term).api("themes").json()[0]
    assert first | {"parts": " | ".join(first["parts"])} == term.theme_list().iloc[0].to_dict()


def test_a_page_of_the_gradebook_is_that_part_of_the_whole(term):
    term.essays_edit(essay_of(term, "Otávio Quental", 0), class_name="")
    connection = term.session().connection
    for missing in (False, True):
        whole = entries(connection, Selection(), missing=missing)
        assert len(whole) == value(
            term, "SELECT count(*) FROM gradebook WHERE status = 'missing' OR NOT %s", [missing]
        )
        assert missing or whole[-1].class_id is None
        for start in range(len(whole)):
            assert entries(connection, Selection(), 2, missing, start) == whole[start : start + 2]
        for own in whole:
            assert own in entries(connection, Selection(student_id=own.student_id), missing=missing)


def test_no_file_is_called_as_windows_calls_a_device():
    assert [*map(file_name, ("Aux", "con", "Nul. Lima", "Conceição"))] == [
        "_Aux",
        "_con",
        "_Nul. Lima",
        "Conceição",
    ]
