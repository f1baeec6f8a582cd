"""Every unit, measure and pooling against brute force, from word vectors that the test makes itself."""

import numpy as np
import pytest

import entrelinhas
from entrelinhas.analysis.encoder.checkpoint import find
from entrelinhas.analysis.encoder.encoder import Encoder
from entrelinhas.analysis.encoder.words import embed_words
from tests import reference
from tests.support import STORY, rows, write

CONFIGURATIONS = [
    {"unit": "word"},
    {"unit": "sentence"},
    {"size": 3},
    {"size": 5, "layer": 4},
    {"size": 3, "layer": "last4", "same_pos": True},
    {"size": 5, "pooling": "concat"},
]


@pytest.fixture(scope="module")
def corpus(databases, tiny_bert, tmp_path_factory):
    """Enough occurrences that not every pair is stored."""
    folder = tmp_path_factory.mktemp("method")
    other = write(folder / "outro.txt", "A velha saiu com a moça.\nO coronel chamou o escravo e a escrava.")
    with entrelinhas.open(folder, databases.create(), book_encoder=str(tiny_bert)) as workspace:
        workspace.mine([STORY, other], "t", words=["a=escravo,escrava,senhor", "b=a,de"])
        yield workspace


def expected_items(workspace, tiny_bert, unit="window", size=1, layer=2, pooling="mean", same_pos=False):
    """Occurrence ids, vectors, and which pairs may be compared."""
    encoder, found, seen = Encoder(find(str(tiny_bert))), [], set()
    for id_, sentence_id, at, text, spans, tags in rows(
        workspace,
        """SELECT occurrence_id, sentence_id, o.position, s.text,
            array_agg(ARRAY[w.start_offset, w.start_offset + length(w.form)] ORDER BY w.position),
            array_agg(pos ORDER BY w.position)
        FROM occurrences o JOIN sentences s USING (sentence_id) JOIN words w USING (sentence_id)
        GROUP BY 1, 2, 3, 4 ORDER BY 2, 3""",
    ):
        words = (
            embed_words(encoder, [text], [np.array(spans)], [1, 2, 3, 4] if layer == "last4" else [layer])
            .numpy()
            .mean(0)
        )
        span = slice(None) if unit == "sentence" else slice(at - size // 2, at + size // 2 + 1)
        if sentence_id not in seen if unit == "sentence" else len(words[span]) == size and span.start >= 0:
            found.append(
                (id_, words[span].mean(0) if pooling == "mean" else words[span].ravel(), str(tags[span]))
            )
        seen.add(sentence_id)
    ids, vectors, frames = map(np.array, zip(*found, strict=True))
    return ids, vectors.astype(np.float16), (frames[:, None] == frames) | (not same_pos)


@pytest.mark.parametrize("options", CONFIGURATIONS, ids=str)
def test_centres_and_neighbours_equal_brute_force(corpus, tiny_bert, options):
    ids, vectors, comparable = expected_items(corpus, tiny_bert, **options)
    for measure in ("cosine", "euclidean", "manhattan"):
        # The first is above the floor of the stored pairs, and the second mostly below it.
        for share in (0.05, 0.95):
            threshold = reference.threshold_near(vectors, measure, share)
            counts = (reference.similar(vectors, measure, threshold) & comparable).sum(1)
            centres = corpus.patterns(centres=True, measure=measure, threshold=threshold, **options)
            assert dict(zip(centres.occurrence_id, centres.neighbours, strict=True)) == {
                id_: count for id_, count in zip(ids, counts, strict=True) if count
            }
            assert centres.neighbours.is_monotonic_decreasing
        nearest = corpus.similar(
            centres.window_id[0], measure=measure, limit=0, same_pos="same_pos" in options
        )
        place = {id_: number for number, id_ in enumerate(ids)}
        expected = reference.measured(vectors, measure)[place[centres.occurrence_id[0]]]
        assert nearest.iloc[:, 1].tolist() == pytest.approx(
            expected[nearest.occurrence_id.map(place)], abs=2e-3
        )


@pytest.mark.parametrize("share", [0.02, 0.95])
def test_a_share_keeps_that_share_of_the_pairs_for_centres_and_families_alike(corpus, share):
    ((items, stored),) = rows(
        corpus, "SELECT item_count, stored_pairs FROM graphs WHERE is_default AND size = 3"
    )
    pairs = items * (items - 1) // 2
    assert 0.02 * pairs < stored <= 25 * items < 0.95 * pairs
    centres = corpus.patterns(centres=True, share=share)
    assert centres.neighbours.sum() / 2 == pytest.approx(share * pairs, abs=1)
    assert corpus.patterns(share=share).threshold[0] == pytest.approx(centres.threshold[0], abs=1e-6)


def test_a_subcorpus_is_mined_as_if_its_books_were_alone(corpus, workspace):
    alone = workspace.mine(STORY, "t", words=["a=escravo,escrava,senhor", "b=a,de"]).drop(
        columns="pattern_id"
    )
    assert corpus.patterns(where=f"book={STORY.stem}").drop(columns="pattern_id").equals(alone)


def test_with_same_pos_every_slot_of_a_family_has_one_tag(corpus):
    families = corpus.patterns(same_pos=True, share=0.3)
    assert not families.empty
    for pattern_id in families.pattern_id:
        slots = corpus.slots(pattern_id)
        assert slots[slots.slot.abs() <= 1].groupby("slot").pos.nunique().tolist() == [1, 1, 1]


def test_group_statistics_equal_brute_force(corpus, tiny_bert):
    ids, vectors, _ = expected_items(corpus, tiny_bert, size=3)
    threshold = reference.threshold_near(vectors, "cosine", 0.1)
    in_group = np.isin(ids, corpus.occurrences(group="a").occurrence_id)
    pairs = reference.similar(vectors, "cosine", threshold) & in_group[:, None]
    found = corpus.statistics_groups(threshold=threshold).iloc[0]
    assert (found.word_group, found.pairs) == ("a", pairs.sum())
    spread = corpus.statistics_pairs().set_index("measure")
    for measure in ("cosine", "euclidean", "manhattan"):
        values = reference.measured(vectors, measure)
        assert found[measure] == pytest.approx(values[pairs].mean(), rel=1e-3)
        assert spread["median"][measure] == pytest.approx(
            np.median(values[np.triu_indices(len(ids), 1)]), rel=1e-3
        )


def test_pruning_leaves_only_the_default_results(mined):
    default = mined.patterns()
    mined.patterns(layer=1, measure="euclidean", share=0.2)
    assert mined.patterns().equals(default)
    mined.topic_prune()
    assert rows(mined, "SELECT DISTINCT is_default FROM spaces UNION SELECT is_default FROM minings") == [
        (True,)
    ]
    assert mined.patterns().equals(default)
