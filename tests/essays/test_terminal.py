from entrelinhas.cli.output import show
from tests.essays.school import SUBJECTS, compose, write_essays
from tests.support import Shell


def test_explain_reads_as_a_marked_essay_that_fits_the_window(school, tmp_path):
    essay = compose(SUBJECTS[0], 0)[0]
    text = f"{essay.text} Porém a obrigassão é de todos."
    school.grade(write_essays(tmp_path / "one.jsonl", [{"essay": text, "prompt": essay.prompt_title}]))
    shell = Shell(school)
    shell.environment["COLUMNS"] = "72"
    printed = shell("explain", 1).stdout
    assert max(map(len, printed.splitlines())) <= 72
    assert "Porém[]¹ a [obrigassão]² é de todos." in " ".join(printed.split())
    assert "2. Ortografia: obrigassão → obrigação" in printed


def test_a_teachers_lists_fit_a_narrow_window(graded, monkeypatch, capsys):
    monkeypatch.setenv("COLUMNS", "80")
    graded.present = lambda rows: rows
    for rows in (graded.scores(), graded.disagreements(), graded.marks_list(1), graded.mark(1, 600, "Ana")):
        show(rows, "table")
        assert "No room" not in capsys.readouterr().err
    assert graded.disagreements(limit=1).values == graded.disagreements().values[:1]


def test_explain_gives_the_teachers_competences_and_an_annulment_once(school, tmp_path):
    essay = compose(SUBJECTS[0], 0)[0]
    records = [{"essay": text, "prompt": essay.prompt_title} for text in (essay.text, "Não sei.")]
    whole, short = school.grade(write_essays(tmp_path / "two.jsonl", records)).essay_id
    school.mark(whole, [160, 160, 120, 160, 40], "Ana")
    assert school.explain(whole).finding.str.contains("160, 160, 120, 160, 40").sum() == 1
    assert school.explain(short).finding.str.contains("foi anulada").sum() == 1
