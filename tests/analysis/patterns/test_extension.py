import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from entrelinhas.analysis.patterns.pairs import extension
from entrelinhas.analysis.patterns.pairs.extension import Known, extended_pairs
from entrelinhas.analysis.patterns.pairs.join import Pairs, closest_pairs


def earlier_join(vectors, measure, new, floor):
    was_compared = ~np.isin(np.arange(len(vectors)), new)
    old = np.flatnonzero(was_compared).astype(np.int32)
    pairs = closest_pairs(vectors[old], measure, 10**5, floor)
    return Known(Pairs(old[pairs.first], old[pairs.second], pairs.closeness), was_compared, floor)


@given(
    st.integers(0, 99),
    st.sampled_from(["cosine", "euclidean", "manhattan"]),
    st.sets(st.integers(0, 99), max_size=6),
    st.sampled_from([-np.inf, -3.0, -1.0, 0.5, 0.9]),
    st.integers(1, 6000),
)
def test_an_extended_join_equals_a_whole_one(seed, measure, new, floor, limit):
    vectors = np.random.default_rng(seed).integers(1, 6, size=(100, 4)).astype(np.float32)
    extended = extended_pairs(vectors, measure, limit, earlier_join(vectors, measure, list(new), floor))
    assert np.array_equal(extended, closest_pairs(vectors, measure, limit))


def test_old_items_are_not_compared_again(monkeypatch):
    vectors = np.random.default_rng(0).normal(size=(100, 3)).astype(np.float32)
    monkeypatch.setattr(extension, "BLOCK", 3)
    monkeypatch.setattr(extension, "closest_pairs", lambda *_: pytest.fail("the whole join ran"))
    extended = extended_pairs(vectors, "cosine", 500, earlier_join(vectors, "cosine", [0, 7, 8, 99], 0.5))
    assert np.array_equal(extended, closest_pairs(vectors, "cosine", 500))
