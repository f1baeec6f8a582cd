"""A new release is imitated by changing the tagger's hash, and how it spells one word."""

import pytest

import entrelinhas
from entrelinhas.analysis.language import tagger
from entrelinhas.analysis.language.spelling import modernise
from entrelinhas.workers.models import taggers
from entrelinhas.workers.stages import families, tag
from tests.support import rows, value, write

SPELLINGS = """SELECT DISTINCT title, modern FROM words JOIN sentences USING (sentence_id)
    JOIN books USING (book_id) WHERE form = 'engenho' ORDER BY title"""
MEMBERS = """SELECT template, start_offset FROM patterns JOIN pattern_members USING (pattern_id)
    JOIN occurrence USING (occurrence_id) ORDER BY size, rank, start_offset"""


@pytest.fixture
def released(mined, monkeypatch):
    for module in (tagger, taggers):
        monkeypatch.setattr(module, "release_hash", lambda: "the next release")
    monkeypatch.setattr(tag, "modernise", lambda form: modernise(form).replace("engenho", "usina"))
    return mined


def test_a_new_release_tags_new_books_and_leaves_the_old(released, tmp_path):
    sentences = rows(released, "SELECT sentence_id FROM sentences ORDER BY 1")
    released.mine(write(tmp_path / "Outro.txt", "O engenho parou ao meio-dia."))
    assert rows(released, "SELECT sentence_id FROM sentences WHERE book_id = 1 ORDER BY 1") == sentences
    assert rows(released, SPELLINGS) == [("A Carta do Engenho", "engenho"), ("Outro", "usina")]
    assert released.models_upgrade(check=True).state.tolist() == ["current", "outdated"]


def test_retagging_shows_the_old_results_until_the_new_are_complete(released, monkeypatch):
    released.label(released.patterns().pattern_id[0], "A fuga")
    before, seen, process = rows(released, MEMBERS), [], families.process

    def look_meanwhile(context, ids):
        with entrelinhas.open(**released.settings.model_dump()) as other:
            seen.append((rows(other, MEMBERS), rows(other, SPELLINGS)[0][1], other.patterns().name[0]))
        process(context, ids)

    monkeypatch.setattr(families, "process", look_meanwhile)
    report = released.models_upgrade(wait=True).report[1]
    assert seen[0] == seen[-1] == (before, "engenho", "A fuga")
    assert rows(released, MEMBERS) == before
    assert released.patterns().name[0] == "A fuga"
    assert rows(released, SPELLINGS) == [("A Carta do Engenho", "usina")]
    assert len(released.concordance("usina")) > 0 == len(released.concordance("engenho"))
    assert report.startswith("Books tagged again: 1.")
    assert value(released, "SELECT count(*) FROM backlog") == 0


def test_a_retagging_that_fails_loses_nothing(released, monkeypatch):
    before = rows(released, MEMBERS)
    monkeypatch.setattr(families, "process", lambda *_: 1 / 0)
    assert "set aside" in released.models_upgrade(wait=True).attrs["problems"][0]
    assert rows(released, MEMBERS) == before
    assert rows(released, SPELLINGS) == [("A Carta do Engenho", "engenho")]
