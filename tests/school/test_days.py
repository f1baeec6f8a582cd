from datetime import date

from tests.essays.school import write_essays
from tests.support import rows

THEME = "O desperdício de alimentos no Brasil"


def test_an_undated_essay_counts_on_its_assignments_day(workspace, tmp_path):
    workspace.classes_add("3º A")
    given = workspace.assignments_add(THEME, "3º A", "2026-03-02")
    essay = {"essay": "A comida que sobra na feira falta na mesa de muita gente.", "student": "Ana Prado"}
    path = write_essays(tmp_path / "late.jsonl", [essay])
    workspace.ingest_essays(path, assignment=int(given.assignment_id[0]), class_name="3º A")
    assert rows(workspace, "SELECT day FROM student_progress") == [(date(2026, 3, 2),)]
