import json
import re

import numpy as np
import pytest

from entrelinhas.analysis.patterns import choices
from entrelinhas.errors import InputError, UsageError
from tests import reference
from tests.support import STORY, rows, value, write

CHAPTERS = STORY.read_text(encoding="utf-8").split("CAPÍTULO")[1:]


def chapter_files(folder):
    return [write(folder / f"{number}.txt", text) for number, text in enumerate(CHAPTERS)]


def stored(workspace, size):
    found = rows(
        workspace, "SELECT window_id, embedding::text FROM windows WHERE size = %s ORDER BY 1", [size]
    )
    return [id_ for id_, _ in found], np.array([json.loads(vector) for _, vector in found])


def results(workspace):
    """Everything that mining makes, by natural key."""
    place = "(SELECT sha256 FROM books WHERE book_id = o.book_id) || o.start_offset"
    return [
        rows(workspace, f"{query} ORDER BY 1, 2, 3")
        for query in (
            f"SELECT {place}, word_group, sense FROM occurrences o",
            f"SELECT {place}, size, embedding::text FROM windows JOIN occurrences o USING (occurrence_id)",
            "SELECT size, threshold, stored_pairs FROM graphs WHERE item_count > 1",
            f"""SELECT size, rank, {place}, template, longest_template, similarity FROM patterns
            JOIN pattern_members USING (pattern_id) JOIN occurrences o USING (occurrence_id)""",
        )
    ]


def test_a_window_exists_exactly_where_the_sentence_has_all_its_tokens(mined):
    expected = rows(
        mined,
        """SELECT occurrence_id, size, string_agg(w.form, ' ' ORDER BY w.position)
        FROM occurrences o, generate_series(3, 21, 2) size, words w
        WHERE w.sentence_id = o.sentence_id AND abs(w.position - o.position) <= size / 2
        GROUP BY 1, 2 HAVING count(*) = size ORDER BY 1, 2""",
    )
    assert len(expected) > 50
    assert rows(mined, "SELECT occurrence_id, size, text FROM windows ORDER BY 1, 2") == expected


def test_stored_pairs_and_similar_windows_equal_the_reference(mined):
    ids, vectors = stored(mined, 3)
    cosines = reference.measured(vectors, "cosine")
    pairs = rows(mined, "SELECT s.* FROM similarities s JOIN windows USING (window_id) WHERE size = 3")
    assert len(pairs) == len(ids) * (len(ids) - 1)
    assert [each for _, _, each in pairs] == pytest.approx(
        [cosines[ids.index(a), ids.index(b)] for a, b, _ in pairs], abs=1e-3
    )
    threshold = reference.threshold_near(vectors, "cosine", 0.4)
    expected = {ids[other] for other in np.flatnonzero(reference.similar(vectors, "cosine", threshold)[0])}
    assert {
        id_ for id_, _ in rows(mined, "SELECT * FROM similar_windows(%s, %s)", [ids[0], threshold])
    } == expected
    assert set(mined.similar(ids[0], threshold=threshold).window_id) == expected


def test_loading_in_steps_embeds_only_what_is_new_and_ends_as_loading_at_once(open_workspace, tmp_path):
    first, *others = chapter_files(tmp_path)
    at_once, in_steps = open_workspace(), open_workspace()
    at_once.mine([first, *others], "t", words=["a=escravo,escrava,escravos", "b=senhor,senhora"])
    in_steps.mine(others[::-1], "t", words={"a": ["escravo", "escrava", "escravos"]})
    before = set(rows(in_steps, "SELECT window_id, text FROM windows"))
    in_steps.ingest_books(first)
    in_steps.topic_add("t", "b=senhor,senhora")
    done = in_steps.work().set_index("stage").done
    new_sentences = value(
        in_steps,
        """SELECT count(DISTINCT sentence_id) FROM occurrences
        WHERE word_group = 'b' OR book_id = (SELECT max(book_id) FROM books)""",
    )
    assert (done["tag"], done["embed"]) == (1, new_sentences)
    assert before < set(rows(in_steps, "SELECT window_id, text FROM windows"))
    assert all(results(at_once))
    assert results(in_steps) == results(at_once)
    assert in_steps.work().empty


def test_identical_sentences_past_the_storage_limit_are_still_counted_exactly(workspace, tmp_path):
    book = write(tmp_path / "eco.txt", "O escravo saiu.\n" * 70)
    centres = workspace.mine(book, "escravidao", centres=True, threshold=0.999)
    assert centres.neighbours.tolist() == [69] * 70
    assert value(workspace, "SELECT count(*) FROM similarities") <= 50 * 70
    assert workspace.patterns(threshold=0.999).support.tolist() == [70]


def test_a_book_added_to_more_pairs_than_are_stored_ends_as_loading_at_once(open_workspace, tmp_path):
    words = sorted(set(re.findall(r"\b[a-z]{4,}\b", CHAPTERS[0])))[:20]
    lines = [f"Ali {one} escravo {other}." for one in words for other in words[:6]]
    # The lines that come twice make ties.
    old = write(tmp_path / "velho.txt", "\n".join(lines[3:] + lines[3::2]))
    new = write(tmp_path / "novo.txt", "\n".join(lines[:4]))
    at_once, in_steps = open_workspace(), open_workspace()
    at_once.mine([old, new], "escravidao")
    in_steps.mine(old, "escravidao")
    in_steps.mine(new)
    assert results(in_steps) == results(at_once)
    assert value(in_steps, "SELECT floor > -1 AND threshold >= floor FROM graphs WHERE size = 3")


def test_a_topic_that_never_occurs_gives_no_rows(mined):
    mined.topic_add("mar", "oceano")
    assert mined.patterns("mar").empty
    assert mined.patterns("mar", centres=True).empty
    assert mined.distribution("mar").empty
    with pytest.raises(UsageError, match="escravidao, mar"):
        mined.patterns()


def test_members_slots_and_support_agree(mined):
    families = mined.patterns()
    assert not families.empty
    for family in families.itertuples():
        members, slots = mined.members(family.pattern_id), mined.slots(family.pattern_id)
        assert (len(members), members.text[0]) == (family.support, family.example)
        assert family.wording == members.wording[0]
        assert members.reaches_longest.sum() == family.longest_support
        assert slots[slots.slot.abs() <= 1].groupby("slot").members.sum().tolist() == [family.support] * 3


@pytest.mark.parametrize(
    "options", [{}, {"size": 5}, {"unit": "word"}, {"unit": "sentence"}, {"where": "speech=no"}], ids=str
)
def test_a_template_is_a_query_that_finds_its_members_and_its_count(mined, options):
    mined.topic_add("t", ["a=escravo,escrava,escravos,senhor,minha senhora", "b=a,de,que"])
    mined.work()
    families = mined.patterns("t", share=0.3, **options)
    assert len(families) > 1
    places = "SELECT sentence_id, position FROM occurrences WHERE occurrence_id = ANY(%s)"
    for family in families.itertuples():
        hits, members = (
            mined.search(family.query, where=options.get("where")),
            mined.members(family.pattern_id),
        )
        assert len(hits) == family.matches
        assert "…" in family.template or len(mined.search(family.template)) >= family.matches
        found = {
            (hit.sentence_id, hit.position + at) for hit in hits.itertuples() for at in range(hit.length)
        }
        assert set(rows(mined, places, [members.occurrence_id.tolist()])) <= found
        split = "SELECT word_group, support FROM pattern_groups WHERE pattern_id = %s"
        assert dict(rows(mined, split, [family.pattern_id])) == members.word_group.value_counts().to_dict()


def test_typography_makes_no_pattern(workspace, tmp_path):
    lines = [
        "— Já vai — gritou a pobre escrava — que o senhor chama.",
        "— Ai — gemeu a pobre escrava — que dor!",
    ]
    text = "\n".join(f"{line} {end}" for line in lines for end in ("Calou-se.", "Saiu."))
    books = [
        write(tmp_path / "um.txt", text),
        write(tmp_path / "dois.txt", "Era noite.\n" + text.replace("—", "--")),
    ]
    families = workspace.mine(books, "t", words=["a=escrava"]).set_index("template")
    assert families[["support", "matches", "books"]].to_dict("index") == {
        "pobre escrava": {"support": 8, "matches": 8, "books": 2}
    }
    assert workspace.search('"escrava" []', by="word").value.tolist() == ["escrava —"]


def test_a_phrase_is_read_in_its_sentence_if_the_corpus_has_it_and_alone_if_not(mined):
    window_id = value(mined, "SELECT window_id FROM windows WHERE text = 'O escravo baixou'")
    assert mined.similar("o escravo baixou").equals(mined.similar(window_id))
    typed = mined.similar("o escravo nunca mais voltou", limit=4)
    assert [len(text.split()) for text in typed.text] == [5] * 4
    assert typed.similarity.is_monotonic_decreasing


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"size": 4}, "odd number"),
        ({"threshold": 2}, "from -1 to 1"),
        ({"threshold": float("nan")}, "from -1 to 1"),
        ({"threshold": 0.5, "share": 0.1}, "not both"),
        ({"unit": "sentence", "same_pos": True}, "align"),
        ({"layer": 5}, "from 0 to 4"),
        ({"group": "feitor"}, "Choose from: branco"),
        ({"where": "author=Ninguém"}, "Choose from: Modelo"),
    ],
)
def test_a_wrong_option_is_explained(mined, options, message):
    with pytest.raises(InputError, match=message):
        mined.patterns(**options)


@pytest.mark.parametrize("options", [{"threshold": -1}, {"share": 0.9}])
def test_too_many_pairs_for_families_are_refused_before_any_job(mined, monkeypatch, options):
    monkeypatch.setattr(choices, "MOST_PAIRS", 100)
    with pytest.raises(UsageError, match="more than 100 pairs"):
        mined.patterns(**options)
    assert value(mined, "SELECT count(*) FROM minings WHERE NOT is_default") == 0
    assert not mined.patterns(share=0.1).empty
