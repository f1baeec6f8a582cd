import math
from collections import Counter
from itertools import groupby

import pytest

import entrelinhas
from entrelinhas.errors import UsageError
from tests.support import STORY, value, write

CHAPTERS = STORY.read_text(encoding="utf-8").split("CAPÍTULO")[1:]
REFRAIN = "\nA pobre escrava chorava muito.\n— A pobre escrava canta — disse Maria."
WORDS = """
    SELECT w.*, title, word_place(sentence_id, w.position) <@ speech_places() AS is_said
    FROM words w JOIN sentences USING (sentence_id) JOIN books USING (book_id)
    ORDER BY sentence_id, w.position
"""


def load(workspace, folder):
    workspace.ingest_books(
        [
            write(folder / f"l{number}.txt", CHAPTERS[number] + REFRAIN * (1 + 3 * number))
            for number in range(3)
        ]
    )
    workspace.work()


@pytest.fixture(scope="module")
def library(databases, tmp_path_factory):
    with entrelinhas.open(database_url=databases.create()) as workspace:
        load(workspace, tmp_path_factory.mktemp("library"))
        yield workspace


def by_hand(workspace, is_chosen, size, attribute):
    counts = Counter()
    for _, words in groupby(workspace.sql(WORDS).itertuples(), lambda word: word.sentence_id):
        sentence = list(words)
        for run in zip(*(sentence[start:] for start in range(size)), strict=False):
            if is_chosen(run[0]) and all(word.is_word for word in run):
                counts[" ".join(getattr(word, attribute).lower() for word in run)] += 1
    return counts


@pytest.mark.parametrize(
    ("focus", "is_chosen"),
    [
        ("book=l1", lambda word: word.title == "l1"),
        ("speech=yes", lambda word: word.is_said),
        (["book=l2", "speech=no"], lambda word: word.title == "l2" and not word.is_said),
    ],
)
@pytest.mark.parametrize(
    ("size", "lemmas", "fewest"), [(1, False, 1), (2, True, 5), (3, False, 5), (2, False, 2)]
)
def test_counts_equal_brute_force(library, focus, is_chosen, size, lemmas, fewest):
    attribute = "lemma" if lemmas else "modern"
    inside = by_hand(library, is_chosen, size, attribute)
    outside = by_hand(library, lambda word: not is_chosen(word), size, attribute)
    found = library.keywords(focus=focus, size=size, lemmas=lemmas, min_count=fewest)
    assert len(found)
    assert {row.phrase: (row.focus_count, row.reference_count) for row in found.itertuples()} == {
        phrase: (inside[phrase], outside[phrase])
        for phrase, uses in (inside + outside).items()
        if uses >= fewest
    }
    assert found.log_likelihood.is_monotonic_decreasing


def test_part_of_a_book_is_counted_from_its_words_and_the_rest_from_the_store(library):
    found = library.keywords(focus="speaker=Maria", size=2).set_index("phrase").loc["pobre escrava"]
    assert (found.focus_count, found.reference_count) == (12, 12)


def test_the_measures_follow_their_formulas(library):
    row = library.keywords(focus="book=l2", reference="book=l0").set_index("phrase").loc["chorava"]
    sizes = [
        value(library, "SELECT word_count FROM books WHERE title = %s", [title]) for title in ("l2", "l0")
    ]
    assert (row.focus_count, row.reference_count) == (7, 1)
    expected = [8 * size / sum(sizes) for size in sizes]
    assert row.log_likelihood == pytest.approx(
        2 * (7 * math.log(7 / expected[0]) + math.log(1 / expected[1]))
    )
    assert row.log_ratio == pytest.approx(math.log2(7 / sizes[0] * sizes[1]))


def test_names_can_be_left_out_and_wrong_options_are_explained(library):
    every, nameless = (set(library.keywords(focus="book=l2", names=names).phrase) for names in (True, False))
    assert "maria" in every - nameless
    assert "escrava" in nameless
    with pytest.raises(UsageError, match="from 1 to 10"):
        library.keywords(focus="book=l2", size=0)


def test_a_removed_book_leaves_no_phrase_behind(workspace, tmp_path):
    load(workspace, tmp_path)
    workspace.remove("book", "l2")
    found = workspace.keywords(focus="book=l1").set_index("phrase").loc["chorava"]
    assert (found.focus_count, found.reference_count) == (4, 1)
    stored = "SELECT l1_distance(uses, '{}/1000000000') FROM phrase WHERE text = 'chorava'"
    assert value(workspace, stored) == 5
