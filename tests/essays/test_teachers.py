from types import SimpleNamespace

import pytest

from entrelinhas.errors import InputError, UsageError
from entrelinhas.workers.models import calibration
from tests.essays.school import write_class, write_essays
from tests.support import rows, value


def test_a_human_grade_stands_over_an_annulment_and_is_never_overwritten(school, tmp_path):
    path = write_essays(tmp_path / "short.jsonl", [{"id": 1, "essay": "Curta demais."}])
    school.grade(path, prompt="Vacinas e hospitais")
    assert rows(school, "SELECT total, source, annulled FROM final_grades") == [(0, "model", "too_short")]
    school.mark(1, [40, 40, 40, 40, 0], "Ana")
    school.mark(1, 200, "Ana")
    school.grade(path, prompt="Vacinas e hospitais")
    assert rows(school, "SELECT total, source, grader, annulled FROM final_grades") == [
        (200, "human", "Ana", None)
    ]
    assert rows(school, "SELECT total, is_latest FROM human_grades ORDER BY 1") == [(160, False), (200, True)]
    assert value(school, "SELECT total FROM essay_scores") == 0


@pytest.mark.parametrize(
    ("other", "disagree"),
    [
        ([120] * 5, False),
        ([200, 140, 120, 120, 120], False),
        ([160, 160, 160, 120, 120], True),
        ([20, 200, 140, 120, 120], True),
    ],
)
def test_two_graders_disagree_by_ineps_rule(workspace, tmp_path, other, disagree):
    workspace.ingest_essays(write_essays(tmp_path / "one.jsonl", [{"essay": "Texto."}]), prompt="Tema")
    workspace.mark(1, 0, "Ana")
    workspace.mark(1, [120] * 5, "Ana")
    workspace.mark(1, other, "Bia")
    assert len(workspace.disagreements()) == disagree


@pytest.mark.parametrize(
    ("grades", "grader"), [([1040], "Ana"), ([120] * 4, "Ana"), ([121] * 5, "Ana"), ([600], " ")]
)
def test_an_impossible_grade_is_refused(workspace, grades, grader):
    with pytest.raises(UsageError):
        workspace.mark(1, grades, grader)


def test_calibration_moves_old_and_new_essays_alike_and_can_be_undone(graded, tmp_path):
    before = graded.scores().total.tolist()
    assert "model" in set(graded.disagreements().other_grader)
    fit = graded.calibrate().iloc[0]
    assert fit.bias_before > 150
    assert abs(fit.bias_after) < 20
    later = graded.grade(write_class(tmp_path / "later.jsonl"), collection="later")
    assert later.total.tolist() == graded.scores("default").total.tolist() != before
    graded.calibrate(reset=True)
    assert graded.scores("default").total.tolist() == before


def test_undo_goes_back_one_calibration_at_a_time(graded, tmp_path):
    graded.ingest_essays(write_class(tmp_path / "class.jsonl", harshness=80, grader="Bia"))
    steps = []
    for grader in ("Ana", "Bia"):
        steps.append(graded.scores().total.tolist())
        graded.calibrate(grader=grader, dry_run=True)
        assert graded.scores().total.tolist() == steps[-1]
        graded.calibrate(grader=grader)
    while steps:
        assert graded.calibrate(undo=True).changed[0] > 0
        assert graded.scores().total.tolist() == steps.pop()


def test_calibration_is_measured_on_essays_that_it_was_not_fitted_on(graded, monkeypatch):
    samples, fit_scale = [], calibration.fit_scale

    def recorded(estimates, human, **options):
        samples.append({tuple(each) for each in estimates})
        # A scale that gives zero to the essays that it has seen, and full marks to the others.
        seen, scale = samples[-1], fit_scale(estimates, human, **options)
        grade = lambda marks, ceilings: [0 if tuple(marks) in seen else 200] * 5  # noqa: E731
        return SimpleNamespace(**vars(scale), grade=grade)

    monkeypatch.setattr(calibration, "fit_scale", recorded)
    graded.mark(1, [40] * 5, "Ana", verdict="tangent")
    measured = graded.calibrate(dry_run=True).iloc[0]
    human = value(graded, "SELECT avg(total)::float8 FROM human_grades WHERE essay_id > 1")
    assert (measured.essays, measured.bias_after) == (39, pytest.approx(1000 - human))


def test_a_collections_calibration_leaves_the_others_alone(graded, tmp_path):
    before = graded.grade(write_class(tmp_path / "other.jsonl"), collection="other").total.tolist()
    assert graded.calibrate("default").changed[0] > 30
    assert graded.scores("other").total.tolist() == before


def test_calibration_follows_the_grader_to_another_precision_and_back(graded):
    first, before = value(graded, "SELECT active_model('grader')"), graded.scores().total
    graded.calibrate()
    calibrated = graded.scores().total
    graded.models_use("grader", "shipped", "int8")
    graded.work()
    assert (graded.scores().total - calibrated).abs().mean() < 20 < (before - calibrated).mean()
    graded.calibrate(reset=True)
    graded.models_use("grader", "shipped", "float")
    assert value(graded, "SELECT active_model('grader')") == first
    assert graded.scores().total.equals(before)


def test_a_switch_to_another_grader_fits_the_calibration_again(graded):
    graded.calibrate()
    graded.train_off_topic(epochs=0, activate=True)
    calibrated = graded.scores()
    graded.work()
    assert graded.scores().total.equals(calibrated.total)
    assert not graded.scores().model_id.equals(calibrated.model_id)


def test_calibration_says_how_many_grades_it_needs(school, tmp_path):
    school.grade(write_class(tmp_path / "few.jsonl", subjects=1, each=5))
    with pytest.raises(InputError, match=r"at least 20 .* It found 5\."):
        school.calibrate()


def test_evaluate_measures_the_model_the_people_and_the_baseline(graded, tmp_path):
    graded.ingest_essays(write_class(tmp_path / "class.jsonl", harshness=80, grader="Bia"))
    found = graded.evaluate(by="shift").set_index(["section", "subject", "measure"])
    errors = rows(graded, "SELECT s.total - h.total FROM essay_scores s JOIN human_grades h USING (essay_id)")
    bias = found.loc["model", "total", "bias"]
    assert bias.low < bias.value == pytest.approx(sum(error for (error,) in errors) / 80)
    assert found.value["humans", "total", "mean_error"] == 200
    assert found.value["humans", "c1", "adjacent"] == 1
    assert found.value["length", "total", "qwk"] > 0.7
    assert found.n["metadata", "A", "bias"] == 40
    assert found.value["flags", "annulled", "false_negatives"] == value(
        graded, "SELECT count(*) FROM human_grades WHERE total = 0"
    )
    assert ("perplexity", "90% confidence", "threshold") in found.index
    assert {"band", "prompt"} < set(found.index.get_level_values("section"))


def test_evaluate_can_leave_out_the_prompts_that_the_model_has_seen(graded, caplog):
    assert graded.evaluate(sections="model").n[0] == 40
    assert "20 of these 40" in caplog.text
    assert graded.evaluate(sections="model", unseen=True).n[0] == 20


def test_evaluate_scores_what_is_pending_and_needs_a_human_grade(school, tmp_path):
    with pytest.raises(InputError, match="human grade"):
        school.evaluate()
    school.ingest_essays(write_class(tmp_path / "one.jsonl", subjects=1, each=1))
    assert set(school.evaluate().n) == {1}
