"""A new release is imitated by shipping another tiny grader, or the same one with other rules."""

import json
import shutil

import pytest

import entrelinhas
from entrelinhas.analysis.essays import release
from entrelinhas.analysis.essays.grader import Grader
from entrelinhas.errors import ModelError
from tests.essays.school import save_tiny_grader, write_class
from tests.support import rows, value

SHOWN = "SELECT essay_id, total, model_id FROM essay_scores WHERE collection = 'default' ORDER BY essay_id"
ACTIVE = "SELECT active_model('grader')"


@pytest.fixture(scope="session")
def harsher_grader(tmp_path_factory, tiny_bert):
    return save_tiny_grader(tmp_path_factory.mktemp("harsher"), tiny_bert, shift=-20)


@pytest.fixture
def new_weights(harsher_grader, monkeypatch):
    return lambda: monkeypatch.setattr(release, "SHIPPED", harsher_grader)


@pytest.fixture
def new_rules(tmp_path, monkeypatch):
    def install(old="TANGENT = 2.0", new="TANGENT = 2.5"):
        package = tmp_path / f"rules {len(list(tmp_path.iterdir()))}"
        shutil.copytree(release.PACKAGE, package, ignore=shutil.ignore_patterns("shipped", "__pycache__"))
        rules = package / "checks" / "rules.py"
        source = rules.read_text(encoding="utf-8")
        assert old in source
        rules.write_text(source.replace(old, new), encoding="utf-8")
        monkeypatch.setattr(release, "PACKAGE", package)

    return install


def grade_again(workspace, tmp_path):
    """The same forty texts, as new essays that no person has graded."""
    path = write_class(tmp_path / "again.jsonl")
    records = [json.loads(line) for line in path.read_text().splitlines()]
    path.write_text(
        "\n".join(json.dumps({"essay": each["essay"], "prompt": each["prompt"]}) for each in records)
    )
    return workspace.grade(path, collection="again")


def standing(workspace):
    return workspace.models_upgrade(check=True).set_index("role").loc["grader"]


def test_a_graders_identity_follows_its_rules_and_not_their_comments(new_rules):
    released = release.release_hash()
    new_rules("# Pairs give the threshold", "# Each pair gives the threshold")
    assert release.release_hash() == released
    new_rules()
    assert release.release_hash() != released


def test_weights_that_were_fitted_on_other_features_or_encoders_are_refused(
    tiny_grader, tmp_path, monkeypatch
):
    monkeypatch.setattr(release, "SHIPPED", shutil.copytree(tiny_grader, tmp_path / "grader"))
    path = release.SHIPPED / release.CARD
    card = json.loads(path.read_bytes())
    path.write_text(json.dumps(card | {"features": ["syllables", *card["features"][1:]]}))
    with pytest.raises(ModelError, match=r"other features \(syllables, words\)"):
        Grader()
    card["encoders"]["meaning"]["fingerprint"] = "0" * 64
    path.write_text(json.dumps(card))
    with pytest.raises(ModelError, match="not those that the model was trained on"):
        Grader()


def test_a_new_release_grades_new_essays_and_leaves_the_old_grades(graded, new_weights, tmp_path, caplog):
    before, explained = rows(graded, SHOWN), graded.explain(1)
    graded.status()
    assert "models upgrade" not in caplog.text
    new_weights()
    again = grade_again(graded, tmp_path)
    graded.work()
    assert rows(graded, SHOWN) == before
    assert graded.explain(1).equals(explained)
    assert set(again.model_id) == {value(graded, ACTIVE)} != {before[0][2]}
    assert again.total.mean() < graded.scores("default").total.mean() - 60
    graded.status()
    assert "`entrelinhas models upgrade`" in caplog.text


def test_new_essays_keep_a_calibrated_schools_severity(graded, new_weights, tmp_path):
    graded.calibrate()
    before = rows(graded, SHOWN)
    new_weights()
    again = grade_again(graded, tmp_path)
    assert rows(graded, SHOWN) == before
    assert again.total.mean() == pytest.approx(graded.scores("default").total.mean(), abs=10)


def test_an_upgrade_shows_the_old_grades_until_all_are_ready_and_says_what_moved(graded, new_weights):
    before = rows(graded, SHOWN)
    new_weights()
    assert graded.models_upgrade().state.tolist() == ["upgrading", "current"]
    graded.work(stages="publish")
    graded.work(stages="regrade")
    assert value(graded, "SELECT count(*) FROM essay_score_history") == 80
    assert rows(graded, SHOWN) == before
    graded.work()
    after = rows(graded, SHOWN)
    assert {model_id for *_, model_id in after} == {value(graded, ACTIVE)}
    moves = [new[1] - old[1] for old, new in zip(before, after, strict=True)]
    outcome = value(graded, "SELECT outcome FROM model_upgrades")
    assert (outcome["essays"], outcome["changed"]) == (40, sum(map(bool, moves)))
    assert (outcome["mean_change"], outcome["largest_change"]) == (
        round(sum(moves) / 40),
        max(map(abs, moves)),
    )
    assert graded.models_upgrade().state.tolist() == ["current", "current"]
    assert standing(graded).report.startswith("Essays graded again: 40.")
    replaced = "SELECT essay_id, total, model_id FROM essay_score_history WHERE replaced_in = 1 ORDER BY 1"
    assert rows(graded, replaced) == before
    assert graded.models().release.tolist() == ["earlier", "current"]
    graded.models_activate(before[0][2])
    assert rows(graded, SHOWN) == before
    assert standing(graded).state == "outdated"


def test_an_upgrade_refits_the_calibration_on_the_same_persons_grades(graded, new_weights, tmp_path):
    graded.ingest_essays(write_class(tmp_path / "class.jsonl", harshness=0, grader="Bia"))
    graded.calibrate(grader="Ana")
    new_weights()
    graded.models_upgrade(wait=True)
    fitted = "SELECT grader, essays, is_carried FROM calibrations WHERE model_id = active_model('grader')"
    assert rows(graded, fitted) == [("Ana", 40, False)]
    assert (
        abs(graded.evaluate(grader="Ana").query("subject == 'total' and measure == 'bias'").value.iloc[0])
        < 10
    )


def test_an_essay_that_fails_in_an_upgrade_keeps_its_grade(graded, new_weights, monkeypatch):
    before, grade = rows(graded, SHOWN), Grader.grade
    poison = value(graded, "SELECT text FROM essays WHERE essay_id = 7")

    def fail_on_one(grader, essays):
        if any(essay.text == poison for essay in essays):
            raise ValueError("odd essay")
        return grade(grader, essays)

    new_weights()
    monkeypatch.setattr(Grader, "grade", fail_on_one)
    assert graded.models_upgrade(wait=True).state[0] == "outdated"
    assert set(rows(graded, SHOWN)) & set(before) == {before[6]}
    assert "keep their earlier grade: 1" in standing(graded).report


def test_a_trained_grader_keeps_its_weights_under_new_rules(graded, new_rules, tmp_path):
    graded.train_grader(epochs=1, activate=True)
    graded.work()
    trained = value(graded, ACTIVE)
    new_rules()
    again = grade_again(graded, tmp_path)
    assert again.total.tolist() == graded.scores("default").total.tolist()
    assert set(again.model_id) != {trained}
    graded.models_upgrade(wait=True)
    assert len(graded.train_list()) == 1
    graded.models_activate(trained)
    assert {model_id for *_, model_id in rows(graded, SHOWN)} == {trained}
    assert value(graded, ACTIVE) == again.model_id[0]


def test_a_trained_grader_whose_base_is_gone_is_trained_again(graded, new_weights, tmp_path, caplog):
    graded.train_grader(epochs=1, activate=True)
    graded.work()
    severity = graded.scores().total.mean()
    new_weights()
    assert grade_again(graded, tmp_path).total.mean() == pytest.approx(severity, abs=15)
    assert "trains it again" in caplog.text
    graded.models_upgrade(wait=True)
    jobs = graded.train_list()
    assert jobs.state.tolist() == ["finished"] * 2
    assert set(graded.scores().model_id) == {jobs.model_id[1]}
    assert graded.scores().total.mean() == pytest.approx(severity, abs=30)
    assert "was trained again" in standing(graded).report


def test_an_older_installation_does_not_take_the_workspace_back(
    graded, tiny_grader, new_weights, tmp_path, monkeypatch
):
    new_weights()
    graded.models_upgrade(wait=True)
    monkeypatch.setattr(release, "SHIPPED", tiny_grader)
    with (
        entrelinhas.open(**graded.settings.model_dump()) as older,
        pytest.raises(ModelError, match="newer grader"),
    ):
        grade_again(older, tmp_path)


def test_calibrating_between_releases_moves_the_old_grades_and_the_new(graded, new_weights, tmp_path):
    new_weights()
    grade_again(graded, tmp_path)
    graded.calibrate()
    human = value(graded, "SELECT avg(total)::float8 FROM human_grades")
    assert graded.scores().groupby("collection").total.mean().tolist() == pytest.approx([human] * 2, abs=10)
