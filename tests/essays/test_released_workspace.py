"""A workspace that the first release filled with its real models, in the hands of this release's."""

import psycopg
import pytest

from tests.essays.school import write_class
from tests.support import EXAMPLES, rows, value
from tests.upgrade_support import install_release, upgraded

__all__ = ["upgraded"]

SHOWN = "SELECT essay_id, total, model_id FROM essay_scores WHERE collection <> 'novas' ORDER BY essay_id"


def test_its_grades_and_evidence_are_shown_with_an_offer_to_upgrade(upgraded, caplog):
    assert len(upgraded.scores()) == 39
    assert {"Nota", "Regras", "Proposta"} < set(upgraded.explain(1).section)
    assert upgraded.status().query("pending > 0").stage.tolist() == ["copies", "narrate", "index"]
    assert "from an earlier grader and tagger" in caplog.text


@pytest.mark.parametrize("has_its_base", [True, False])
def test_a_grader_trained_under_it_goes_on_while_its_base_is_shipped(
    graded, open_workspace, tiny_grader, tmp_path, has_its_base
):
    graded.train_grader(epochs=0, activate=True)
    graded.work()
    # That release kept a copy of the shipped weights among a trained grader's files.
    base = (tiny_grader / "model.safetensors").read_bytes() if has_its_base else b"other weights"
    files = [*rows(graded, "SELECT path, part, data FROM model_file"), ("model.safetensors", 0, base)]
    earlier = open_workspace(copy_of="dbname=template0")
    with psycopg.connect(earlier.settings.database_url) as connection:
        connection.execute("CREATE EXTENSION vector; CREATE SCHEMA entrelinhas")
    install_release(earlier.settings.database_url, "0001")
    with psycopg.connect(earlier.settings.database_url, options="-csearch_path=entrelinhas") as connection:
        connection.execute("""DELETE FROM calibration; UPDATE model SET state = 'idle' WHERE role = 'grader';
            INSERT INTO model (role, state, name, fingerprint, base_model_id, settings)
            VALUES ('grader', 'active', 'training 1', 'its files', 3, '{"precision": "float"}')""")
        store = "INSERT INTO model_file VALUES ((SELECT max(model_id) FROM model), %s, %s, %s)"
        connection.cursor().executemany(store, files)
    again = earlier.grade(write_class(tmp_path / "again.jsonl"), collection="novas")
    assert (again.total.tolist() == graded.scores().total.tolist()) == has_its_base
    names = earlier.models().set_index("model_id").name
    assert names[again.model_id[0]] == ("training 1" if has_its_base else "shipped")


@pytest.mark.pretrained
def test_it_is_upgraded_only_when_asked_and_keeps_what_people_added(upgraded):
    before, named = (
        rows(upgraded, SHOWN),
        rows(upgraded, "SELECT name, is_hidden FROM pattern_labels ORDER BY 1"),
    )
    upgraded.grade(EXAMPLES / "essays.jsonl", EXAMPLES / "prompts.jsonl", collection="novas")
    assert rows(upgraded, SHOWN) == before
    assert upgraded.models_upgrade(wait=True).state.tolist() == ["current", "current"]
    assert value(upgraded, "SELECT count(DISTINCT model_id) FROM essay_scores") == 1
    refitted = "SELECT count(*) FROM calibrations WHERE model_id = active_model('grader') AND NOT is_carried"
    assert value(upgraded, refitted) == 1
    assert rows(upgraded, "SELECT name, is_hidden FROM pattern_labels ORDER BY 1") == named
    assert value(upgraded, "SELECT count(*) FROM all_occurrences WHERE is_excluded") == 1
