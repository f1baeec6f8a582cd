import json

import pytest
from scipy import stats

from entrelinhas.errors import InputError, UsageError
from entrelinhas.workspace.essays.reports import essay_figures
from entrelinhas.workspace.essays.selection import find_selection
from tests.support import Shell
from tests.workbench.support import MARKUP, names_in, read_report, table_after

GRADES = (
    "SELECT * FROM final_grades JOIN (SELECT essay_id, prompt_id, written_on FROM essays) e USING (essay_id)"
)


def margin(values):
    return stats.t.ppf(0.975, len(values) - 1) * stats.sem(values)


def test_figures_match_a_separate_computation(full):
    grades = full.sql(GRADES)
    grades["gap"] = grades.total - grades.groupby("prompt_id").total.transform("mean")
    chosen = grades[grades.class_name == "3A"]
    with essay_figures(full.session(), find_selection(full.session(), class_name="3a")) as figures:
        (summary,) = figures["summary"]
        assert (summary["graded"], summary["by_people"], summary["students"]) == (9, 6, 3)
        assert summary["mean"] == pytest.approx(chosen.total.mean())
        assert summary["margin"] == pytest.approx(margin(chosen.total))
        assert f"c{summary['weakest']}" == chosen[["c1", "c2", "c3", "c4", "c5"]].mean().idxmin() == "c4"
        for row, (_, month) in zip(figures["progress"], chosen.groupby("written_on"), strict=True):
            assert (row["essays"], row["above_theme"]) == (3, pytest.approx(month.gap.mean()))
            assert row["above_margin"] == pytest.approx(margin(month.gap))
        for row in figures["by_competence"]:
            counts = chosen[f"c{row['competence']}"].value_counts()
            assert {level: row[f"level_{level}"] for level in counts.index} == counts.to_dict()


def test_the_report_lists_what_to_review_until_a_person_grades_it(full, tmp_path):
    file = tmp_path / "essays.html"
    assert Shell(full).json("report", "essays", "-o", file)[0]["file"] == str(file)
    report = read_report(file)
    listed = table_after(report, "Para revisar primeiro")[1:]
    ((number, name),) = [row[:2] for row in listed if row[-1] == "anulada: em branco"]
    assert name == "Zuleica Xavier"
    annulled = ["anulada" in row[-1] for row in listed]
    assert annulled == sorted(annulled, reverse=True)
    assert [row[:2] for row in table_after(report, "Por turma")[1:]] == [["3A", "9"], ["=1+1", "6"]]
    assert (
        full.sql("SELECT left(fingerprint, 12) FROM models WHERE role = 'grader'").iloc[0, 0]
        in report.footer.text
    )

    full.mark(int(number), [40] * 5, "Rui")
    full.report_essays(file, language="en")
    assert "annulled: blank" not in read_report(file).text
    assert "By competence" in read_report(file).text


def test_each_sheet_has_the_whole_text_marked_and_names_no_classmate(full, tmp_path):
    full.report_essays(tmp_path / "a.html", class_name="3A", sheets=True)
    report = read_report(tmp_path / "a.html")
    sheets, texts = report.select(".sheet"), {"".join(text.split()) for text in full.sql("TABLE essays").text}
    assert len(sheets) == 9
    for sheet in sheets:
        assert names_in(str(sheet)) == set(sheet.h1.text.split())
        for label in sheet.select("sup"):
            label.decompose()
        assert "".join(sheet.article.text.split()) in texts
    assert "Além disso" in {mark.text for mark in report.select("article mark.connective")}
    assert MARKUP in report.text
    assert report.select("img, script") == []


def test_a_students_report_names_nobody_else(full, tmp_path):
    for sheets in (False, True):
        full.report_essays(tmp_path / "a.html", student="quental@escola.example", sheets=sheets)
        assert names_in(str(read_report(tmp_path / "a.html"))) == {"Otávio", "Quental"}


@pytest.mark.parametrize(
    "options", [{}, {"class_name": "3A"}, {"student": "Berenice Pradera", "sheets": True}]
)
def test_pseudonyms_leave_no_name(full, tmp_path, options):
    full.report_essays(tmp_path / "a.html", pseudonyms=True, **options)
    markup = str(read_report(tmp_path / "a.html"))
    assert names_in(markup) == set()
    assert "aluno-" in markup


def test_bad_choices_are_refused(full, tmp_path):
    with pytest.raises(UsageError, match="--class or --student"):
        full.report_essays(tmp_path / "a.html", sheets=True)
    with pytest.raises(InputError, match="no class '9Z'"):
        full.report_essays(tmp_path / "a.html", class_name="9Z")
    with pytest.raises(UsageError, match="must end in"):
        full.report_essays(tmp_path / "a.pdf")
    assert list(tmp_path.glob("a.*")) == []


def test_the_model_report_has_what_evaluate_computes_and_the_curves(full, tmp_path):
    full.mark(1, [40] * 5, "Rui")
    training = (
        "INSERT INTO training (kind, model_id, finished_at) VALUES ('grader', active_model('grader'), now())"
    )
    full.sql(training, write=True)
    epochs = """INSERT INTO training_epoch (training_id, epoch, metrics)
        SELECT training_id, n, jsonb_build_object('validation_loss', 1.0 / n)
        FROM training, generate_series(1, 2) n"""
    full.sql(epochs, write=True)
    full.report_model(tmp_path / "a.html", by="grader", language="en")
    report, measures = read_report(tmp_path / "a.html"), full.evaluate(by="grader")

    measured = measures.set_index(["section", "subject", "measure"]).value
    total = table_after(report, "The model against people")[-1]
    assert total[:2] == ["Total", "11"]
    assert total[2].startswith(f"{measured['model', 'total', 'qwk']:.2f}".replace("-", "−"))
    assert [row[0] for row in table_after(report, "Error by grader")[1:]] == ["Helena", "Rui"]
    assert len(report.select("table:not(.matrix)")) >= measures.section.nunique() == 8
    cells = report.select(".matrix")[0].select("td")
    assert sum(int(cell.text) for cell in cells if cell.text.strip() != "·") == 11
    assert json.loads(report.select("[data-chart]")[-1]["data-chart"])["data"][0]["y"] == [1, 0.5]
    assert names_in(str(report)) == set()
