import shutil
import subprocess
import sys

import pytest

import entrelinhas
from entrelinhas.errors import InputError
from tests.essays.school import write_class
from tests.support import ROOT, rows, save_tiny_model, value

ACTIVE = "SELECT active_model('grader')"
EPOCHS = "SELECT epoch, metrics FROM training_epochs WHERE training_id = %s ORDER BY epoch"


def outcome(workspace):
    return workspace.train_list().outcome.iloc[-1]


def test_a_better_grader_becomes_active_and_can_be_rolled_back(graded):
    shipped, before = value(graded, ACTIVE), graded.scores().total.tolist()
    graded.train_grader(epochs=1)
    graded.work()
    result = outcome(graded)
    assert result["activated"]
    assert result["trained"]["mean_error"] < result["active"]["mean_error"] / 2
    assert graded.scores().total.mean() < sum(before) / 40 - 100
    assert value(graded, "SELECT count(*) FROM essay_score_history") == 80
    assert graded.evaluate(sections="model", unseen=True).n[0] == result["held_out_essays"]
    graded.models_activate(shipped)
    assert graded.scores().total.tolist() == before


def test_a_worse_model_stays_idle_unless_the_user_insists(graded):
    shipped = value(graded, ACTIVE)
    graded.train_off_topic(epochs=1)
    graded.work()
    result = outcome(graded)
    assert result["trained"]["balanced_accuracy"] <= result["active"]["balanced_accuracy"]
    assert value(graded, ACTIVE) == shipped
    assert graded.evaluate(graded.train_list().model_id[0], sections="model").n[0] == 40
    before = graded.scores()
    graded.train_off_topic(epochs=0, activate=True)
    graded.work()
    after = graded.scores()
    assert after.relevance.tolist() != before.relevance.tolist()
    assert after.total.tolist() == before.total.tolist()


def test_fine_tuning_teaches_a_random_encoder_to_match_prompts(school, tmp_path):
    school.ingest_essays(write_class(tmp_path / "class.jsonl", subjects=6, each=6))
    school.train_off_topic(epochs=4, learning_rate=3e-3, top_layers=4, batch_size=8)
    school.work()
    losses = [metrics["training_loss"] for _, metrics in rows(school, EPOCHS, [1])[1:]]
    assert losses[-1] < 0.75 * losses[0]


def test_another_host_loads_a_model_trained_on_any_encoder(graded, tmp_path):
    encoder = save_tiny_model(tmp_path / "electra", "electra", embedding_size=32)
    graded.train_off_topic(epochs=0, activate=True)
    graded.train_grader(epochs=1, encoder=str(encoder), activate=True)
    graded.work()
    shutil.rmtree(encoder)
    with entrelinhas.open(tmp_path / "other-host", graded.settings.database_url) as other:
        again = other.grade(write_class(tmp_path / "again.jsonl"), collection="again")
    columns = ["total", "relevance"]
    assert again[columns].equals(graded.scores("default")[columns])
    (folder,) = (tmp_path / "other-host" / "models").iterdir()
    assert {"grader", "off-topic"} == {path.name for path in folder.iterdir()}


def test_a_killed_job_resumes_and_ends_as_an_unbroken_one_does(graded, shell, tiny_grader, monkeypatch):
    setup = f"""
import os, pathlib, entrelinhas
from entrelinhas.workers.runtime import helper
from entrelinhas.workers.training.job import Job
from tests.essays.school import use_tiny_grader
use_tiny_grader(pathlib.Path({str(tiny_grader)!r}))
"""
    # The killed job is a suspect, which a helper process resumes.
    monkeypatch.setattr(
        "entrelinhas.workers.runtime.child.COMMAND", [sys.executable, "-c", f"{setup}helper.main()"]
    )
    script = f"""{setup}
record = Job.record_epoch
Job.record_epoch = lambda job, epoch, metrics: os._exit(9) if epoch == 2 else record(job, epoch, metrics)
entrelinhas.open().work()
"""
    options = {"epochs": 3, "learning_rate": 1e-3, "activate": False}
    graded.train_grader(**options)
    assert subprocess.run([sys.executable, "-c", script], env=shell.environment, cwd=ROOT).returncode == 9
    recorded = "SELECT created_at FROM training_epochs WHERE training_id = 1 AND epoch < 2 ORDER BY epoch"
    before = rows(graded, recorded)
    assert len(before) == 2
    graded.train_grader(**options)
    graded.work()
    assert rows(graded, recorded) == before
    assert rows(graded, EPOCHS, [1]) == rows(graded, EPOCHS, [2])
    assert graded.train_list().outcome[0] == graded.train_list().outcome[1]


def test_too_few_labels_are_refused_with_the_number_needed(workspace, tmp_path):
    workspace.ingest_essays(write_class(tmp_path / "class.jsonl", subjects=2, each=4))
    with pytest.raises(
        InputError, match=r"at least 30 essays .* 3 prompts or more\. It found 8 usable, on 2"
    ):
        workspace.train_grader()


def test_a_job_with_a_bad_encoder_is_set_aside(graded, tmp_path):
    (tmp_path / "empty").mkdir()
    graded.train_grader(encoder=str(tmp_path / "empty"))
    assert "not a complete model" in graded.work().attrs["problems"][0]
    assert graded.train_list().state[0] == "failed"


def test_a_batch_overtaken_by_an_activation_is_graded_again(graded, tmp_path, monkeypatch):
    from entrelinhas.analysis.essays.grader import Grader

    graded.train_grader(epochs=0, activate=False)
    graded.work()
    trained, grade = int(graded.train_list().model_id[0]), Grader.grade

    def activate_meanwhile(grader, essays):
        with entrelinhas.open(tmp_path, graded.settings.database_url) as other:
            other.models_activate(trained)
        return grade(grader, essays)

    monkeypatch.setattr(Grader, "grade", activate_meanwhile)
    assert len(graded.grade(write_class(tmp_path / "late.jsonl", subjects=1, each=2), collection="late")) == 2
