import pytest

from entrelinhas.errors import InputError
from tests.support import STORY, rows, write

PLACES = """
    SELECT b.sha256, o.start_offset
    FROM all_pattern_members JOIN occurrences o USING (occurrence_id) JOIN books b USING (book_id)
    WHERE pattern_id = %s
"""


def test_labels_stay_with_their_passages_when_another_book_is_mined(mined, tmp_path):
    named, hidden = map(int, mined.patterns().pattern_id[:2])
    places = {each: set(rows(mined, PLACES, [each])) for each in (named, hidden)}
    mined.label(named, "O senhor manda")
    mined.label(hidden, hidden=True)

    other = "No porto, um velho escravo vendia peixe.\nLonge dali, certa senhora bordava sem pressa."
    after = mined.mine(write(tmp_path / "outro.txt", other))

    (renamed,) = after[after.name == "O senhor manda"].pattern_id
    (still_hidden,) = mined.patterns(hidden=True).pattern_id
    assert renamed != named
    assert still_hidden not in set(after.pattern_id)
    assert places[named] & set(rows(mined, PLACES, [int(renamed)]))
    assert places[hidden] & set(rows(mined, PLACES, [int(still_hidden)]))


def test_each_part_of_a_label_changes_alone(mined):
    first = int(mined.patterns().pattern_id[0])
    mined.label(first, "Um nome")
    mined.label(first, hidden=True)
    assert rows(mined, "SELECT * FROM pattern_labels WHERE pattern_id = %s", [first]) == [
        (first, "Um nome", True)
    ]
    mined.label(first, "", hidden=False)
    assert mined.patterns().name.isna().all()
    assert mined.patterns(hidden=True).empty


def test_a_label_does_not_pass_to_a_family_that_shares_little_with_it(mined):
    largest = mined.patterns(threshold=-1).sort_values("support").iloc[-1]
    mined.label(int(largest.pattern_id), hidden=True)
    assert len(mined.patterns(threshold=-1, hidden=True)) == 1
    assert (mined.patterns(hidden=True).support >= 0.15 * largest.support).all()


def test_an_unknown_family_is_refused(mined):
    with pytest.raises(InputError, match="no pattern"):
        mined.label(10**6, "Nada")


def test_nothing_is_anchored_to_the_old_offsets_of_a_corrected_book(workspace, tmp_path):
    text = STORY.read_text(encoding="utf-8")
    pattern_id = workspace.mine(write(tmp_path / "carta.txt", text), "escravidao").pattern_id[0]
    workspace.ingest_books(write(tmp_path / "carta.txt", text.replace("engenho", "velho engenho", 1)))
    with pytest.raises(InputError, match="was corrected"):
        workspace.label(pattern_id, "A fuga")
    with pytest.raises(InputError, match="was corrected"):
        workspace.topic_exclude(occurrences=1)
