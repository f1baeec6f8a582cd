import re

import pytest

from entrelinhas.analysis.essays.grader import Grader
from entrelinhas.errors import InputError, ModelError
from entrelinhas.workspace.books.patterns import figures
from tests.support import value, write


def test_evaluating_leaves_a_set_aside_essay_alone(full, serve, monkeypatch):
    for statement in (
        "DELETE FROM score WHERE essay_id = 1",
        "UPDATE essay SET is_pending = true WHERE essay_id = 1",
        "INSERT INTO failure (stage, subject_id, attempts, is_set_aside) VALUES ('grade', 1, 3, true)",
    ):
        full.sql(statement, write=True)
    monkeypatch.setattr(Grader, "__init__", lambda *_: pytest.fail("the grader was loaded"))
    assert full.evaluate(sections="model").n[0] == 9
    page = serve(full).get("reports/model")
    assert (page.status_code, "<table" in page.text) == (200, True)


def test_the_server_queues_the_scores_that_a_page_lacks(full, serve, monkeypatch):
    full.models_use("grader", "shipped", "int7")
    with monkeypatch.context() as patch:
        patch.setattr(Grader, "__init__", lambda *_: pytest.fail("the grader was loaded"))
        site = serve(full)
        assert "data-busy" in site.get("reports/model").text
    full.work()
    assert "<table" in site.get("reports/model").text


def test_a_failed_statement_is_logged_and_is_not_called_an_outage(full, serve, caplog):
    full.sql("ALTER TABLE topic RENAME TO gone", write=True)
    page = serve(full).get("")
    assert (page.status_code, "dados não responde" in page.text) == (500, False)
    assert 'UndefinedTable: relation "topic" does not exist' in caplog.text


def test_a_models_fault_is_logged_and_shown_as_itself(full, serve, caplog, monkeypatch):
    def fail(*_):
        raise ModelError("The encoder is damaged.")

    monkeypatch.setattr(figures, "subcorpus", fail)
    page = serve(full).get("files/corpus")
    assert (page.status_code, "The encoder is damaged." in page.text) == (500, True)
    assert "The encoder is damaged." in caplog.text


def test_to_review_is_the_same_in_commands_and_pages(full, serve):
    site, flagged = serve(full), full.scores(review=True).essay_id.tolist()
    full.mark(flagged[0], 400, "Helena")
    assert full.scores(review=True).essay_id.tolist() == flagged[1:]
    listed = site.get("essays", review=True).text
    assert [id_ for id_ in range(1, 16) if re.search(rf'"essays/{id_}["?]', listed)] == flagged[1:]
    assert value(full, "SELECT needs_review FROM essay_scores WHERE essay_id = %s", [flagged[0]])


def test_the_problems_of_a_failed_call_do_not_reach_the_next(mined, tmp_path):
    with pytest.raises(InputError, match="no column"):
        mined.mine(write(tmp_path / "broken.epub", "no book"), where="colour=blue")
    assert mined.books_list().attrs["problems"] == []


def test_the_pages_offer_an_upgrade_and_report_it(full, serve):
    site = serve(full)
    assert "models/upgrade" not in site.get("").text
    full.sql(
        "UPDATE model SET settings = settings - 'release', fingerprint = 'earlier' WHERE role = 'grader'",
        write=True,
    )
    assert 'action="models/upgrade/grader"' in site.get("essays").text
    assert "atualização em curso" in site.post("models/upgrade/grader").text
    full.work()
    assert "Redações corrigidas de novo: 15. Notas que mudaram: 0." in site.get("models").text
