"""A workspace that the first release filled with its real models, in the hands of this release's."""

import pytest

from tests.support import EXAMPLES, rows, value
from tests.upgrade_support import upgraded

__all__ = ["upgraded"]

SHOWN = "SELECT essay_id, total, model_id FROM essay_scores WHERE collection <> 'novas' ORDER BY essay_id"


def test_its_grades_and_evidence_are_shown_with_an_offer_to_upgrade(upgraded, caplog):
    assert len(upgraded.scores()) == 39
    assert {"Nota", "Regras", "Proposta"} < set(upgraded.explain(1).section)
    assert upgraded.status().query("pending > 0").stage.tolist() == ["index"]
    assert "from an earlier grader and tagger" in caplog.text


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
