import pytest

from entrelinhas.errors import InputError
from tests.support import STORY, rows, write
from tests.workbench.support import read_report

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


def widest(workspace, **options):
    return int(workspace.patterns(threshold=-1, **options).sort_values("support").pattern_id.iloc[-1])


def inside_the_widest(workspace):
    """The default family that has most passages in it."""
    wide = set(rows(workspace, PLACES, [widest(workspace)]))
    ids = map(int, workspace.patterns().pattern_id)
    narrow = max(ids, key=lambda each: len(wide & set(rows(workspace, PLACES, [each]))))
    assert set(rows(workspace, PLACES, [narrow])) < wide
    return narrow


def test_naming_a_wider_family_keeps_the_name_of_the_one_inside(mined, tmp_path):
    mined.label(narrow := inside_the_widest(mined), "Estreita")
    mined.label(widest(mined), "Larga")
    assert mined.patterns().set_index("pattern_id").name[narrow] == "Estreita"
    assert mined.patterns(threshold=-1).set_index("pattern_id").name[widest(mined)] == "Larga"

    mined.report_patterns(report := tmp_path / "a.html", projections="pca", threshold=-1)
    (changed,) = read_report(report).select(".named .family")
    assert changed.h3.text == "Estreita"
    assert len(changed.select(".quoted")) == len(rows(mined, PLACES, [narrow]))
    assert "reúne agora" in changed.select_one(".note").text


def test_hiding_spreads_neither_to_a_wider_family_nor_to_a_narrower(mined):
    narrow, wide = inside_the_widest(mined), widest(mined)
    mined.label(narrow, hidden=True)
    assert mined.patterns(threshold=-1, hidden=True).empty
    mined.label(wide, hidden=True)
    mined.label(wide, hidden=False)
    assert list(mined.patterns(hidden=True).pattern_id) == [narrow]
    mined.label(wide, hidden=True)
    mined.label(narrow, hidden=False)
    assert mined.patterns(hidden=True).empty


def test_a_name_stays_with_its_passages_where_they_form_no_family(mined, tmp_path):
    first = mined.patterns().iloc[0]
    mined.label(int(first.pattern_id), "Pobre escrava")
    mined.report_patterns(report := tmp_path / "a.html", projections="pca", threshold=1)
    named = read_report(report).select_one(".named")
    assert first.template in named.text
    assert "nenhum deles está numa família" in named.text
    assert len(named.select(".quoted")) == first.support
