import lzma

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from entrelinhas.analysis.patterns.choices import MOST_NEIGHBOURS, default_pair_count
from entrelinhas.analysis.patterns.pairs import join, screen
from entrelinhas.analysis.patterns.pairs.spread import describe_pairs
from tests import reference
from tests.support import DATA, needs_data

MEASURES = ["cosine", "euclidean", "manhattan"]


def random_vectors(seed, count):
    return np.random.default_rng(seed).normal(size=(count, 8)).astype(np.float32)


@given(
    st.integers(0, 99), st.integers(0, 60), st.integers(1, 400), st.sampled_from(MEASURES), st.integers(3, 70)
)
def test_the_join_finds_the_closest_pairs_whatever_the_block(seed, count, limit, measure, block):
    vectors = random_vectors(seed, count)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(join, "BLOCK", block)
        pairs = join.closest_pairs(vectors, measure, limit)
    values = reference.measured(vectors, measure).reshape(count, count) * (1 if measure == "cosine" else -1)
    expected = np.sort(values[np.triu_indices(count, 1)])[::-1][:limit]
    np.testing.assert_allclose(pairs.closeness, expected, rtol=1e-6)
    np.testing.assert_allclose(values[pairs.first, pairs.second], expected, rtol=1e-6)
    assert (pairs.first < pairs.second).all()


@needs_data
@pytest.mark.parametrize(
    ("measure", "threshold"), [("cosine", 0.9), ("cosine", 0.8), ("euclidean", 10), ("manhattan", 250)]
)
def test_the_thesis_windows_give_the_pairs_of_the_reference(measure, threshold):
    with lzma.open(DATA / "books/thesis-windows/vectors.tsv.xz") as file:
        vectors = np.loadtxt(file, dtype=np.float32)
    pairs = join.closest_pairs(vectors, measure, 10**6, threshold if measure == "cosine" else -threshold)
    expected = np.argwhere(np.triu(reference.similar(vectors, measure, threshold)))
    assert len(expected) > 100
    assert sorted(zip(pairs.first, pairs.second, strict=True)) == [tuple(pair) for pair in expected]


@given(st.integers(2, 10**6))
def test_the_default_keeps_some_pairs_and_grows_in_line_with_the_items(items):
    assert 1 <= default_pair_count(items) <= min(items * (items - 1), items * MOST_NEIGHBOURS) // 2


@pytest.mark.parametrize(("count", "tolerance"), [(40, 1e-5), (600, 0.02)])
def test_the_spread_of_pairs_is_exact_when_small_and_close_when_sampled(count, tolerance):
    vectors = random_vectors(0, count) + 1
    for measure, described in describe_pairs(vectors).items():
        values = reference.measured(vectors, measure)[np.triu_indices(count, 1)]
        found = [described[name] for name in ("mean", "deviation", "q1", "median", "q3")]
        expected = [values.mean(), values.std(), *np.quantile(values, [0.25, 0.5, 0.75])]
        assert found == pytest.approx(expected, rel=tolerance)


@given(
    st.integers(0, 99),
    st.sampled_from(MEASURES[:2]),
    st.sampled_from([0, 3, 300]),
    st.booleans(),
    st.booleans(),
)
def test_screening_in_low_precision_misses_no_pair(seed, measure, offset, with_kernels, with_floor):
    """The offset makes all vectors nearly parallel, as some encoders' are. Each vector is there twice."""
    vectors = np.tile(
        random_vectors(seed, 150) * np.linspace(0.1, 4, 150, dtype=np.float32)[:, None] + offset, (2, 1)
    )
    expected = join.closest_pairs(vectors, measure, 600)
    floor = float(expected.closeness[400]) if with_floor else -np.inf
    with pytest.MonkeyPatch.context() as patch:
        if not with_kernels:
            patch.setattr(screen, "has_kernels", lambda *_: False)
        for module, name, size in (
            (join, "FEWEST_SCREENED", 0),
            (join, "SAMPLE", 40),
            (screen, "ROWS", 128),
            (screen, "COLUMNS", 64),
        ):
            patch.setattr(module, name, size)
        found = join.closest_pairs(vectors, measure, 600, floor)
    np.testing.assert_allclose(
        found.closeness,
        expected.closeness[expected.closeness >= floor],
        atol=1e-4 if offset else 1e-6,
        rtol=1e-6,
    )
