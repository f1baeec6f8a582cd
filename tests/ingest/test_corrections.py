"""What a scholar has attached to passages outlives a correction of the book's file."""

import re

import pytest

from tests.support import STORY, rows, value, write

TEXT = STORY.read_text(encoding="utf-8")


def correct(workspace, text):
    path = write(workspace.settings.home.with_name("story.txt"), text)
    workspace.sql("UPDATE book SET source = %s", [str(path)], write=True)
    assert workspace.ingest_books(path).updated[0] == 1
    workspace.work()


def rule_on_everything(workspace):
    query = "INSERT INTO ruling SELECT topic_id, book_id, start_offset, position % 2 = 0 FROM occurrence"
    workspace.sql(query, write=True)


def rulings(workspace):
    query = "SELECT form, is_excluded FROM ruling LEFT JOIN occurrence USING (book_id, start_offset)"
    return rows(workspace, f"{query} ORDER BY start_offset")


def test_names_and_hidden_marks_stay_with_their_families(mined):
    families = mined.patterns()
    mined.label(int(families.pattern_id[0]), "O senhor manda")
    mined.label(int(families.pattern_id[1]), hidden=True)
    for first_line in ("Um prefácio.", "Um prefácio mais longo."):
        correct(mined, f"{first_line}\n\n{TEXT}")
        assert mined.patterns().query("name == 'O senhor manda'").template.tolist() == [families.template[0]]
        assert mined.patterns(hidden=True).template.tolist() == [families.template[1]]


@pytest.mark.parametrize(
    "mistyped",
    [r"(?<=escravo )(\w)", r"(\w)(?= \w+ escravo|.?escravo)|(?<=escravo )\w"],
    ids=["after", "on both sides"],
)
def test_a_typo_beside_a_word_does_not_detach_its_ruling(mined, mistyped):
    rule_on_everything(mined)
    before = rulings(mined)
    correct(mined, re.sub(mistyped, r"\g<0>x", TEXT))
    assert rulings(mined) == before


def test_an_excluded_sense_stays_excluded(mined):
    excluded = "SELECT form FROM all_occurrences WHERE is_excluded ORDER BY start_offset"
    mined.topic_exclude(senses="escravo:1")
    mined.work()
    before = rows(mined, excluded)
    correct(mined, re.sub(r"(?i)(escrav\w+\W+)(\w)", r"\1x\2", TEXT))
    assert rows(mined, excluded) == before != []


def test_rulings_follow_a_refrain_and_a_moved_paragraph(mined):
    refrain = "Cantavam todos, à noite, na porta da capela: o escravo espera, e a noite passa devagar no rio."
    moved = "Muito longe dali, numa praia deserta do norte, um velho senhor contava as ondas uma por uma."
    correct(mined, f"{moved}\n\n{refrain}\n\n{TEXT}\n\n{refrain}\n\n{refrain}")
    rule_on_everything(mined)
    first, *others = rulings(mined)
    correct(mined, f"{refrain}\n\n{TEXT}\n\n{refrain}\n\n{refrain}\n\n{moved}")
    assert rulings(mined) == [*others, first]


def test_the_ruling_on_a_rewritten_passage_lapses(mined):
    correct(mined, f"{TEXT}\n\nNaquela tarde de chuva grossa, o escravo fechou as janelas do sobrado.")
    rule_on_everything(mined)
    correct(mined, f"{TEXT}\n\nQuando amanheceu sobre a vila, o escravo já tinha ido muito longe.")
    assert value(mined, "SELECT count(*) FROM ruling") == value(mined, "SELECT count(*) - 1 FROM occurrence")
