import numpy as np
import torch
from hypothesis import given
from hypothesis import strategies as st
from pgvector import HalfVector

from entrelinhas.analysis.patterns.pooling import pool_items
from entrelinhas.analysis.patterns.windows import Targets
from entrelinhas.schema.bulk import pack

# The tokens of a sentence before its target, in it and after it.
SHAPES = st.lists(
    st.tuples(st.integers(0, 12), st.integers(1, 3), st.integers(0, 12)), min_size=1, max_size=5
)


@given(SHAPES, st.sampled_from(["mean", "concat"]))
def test_items_are_those_of_each_sentence_taken_alone(shapes, pooling):
    edges = np.cumsum([0, *np.ravel(shapes)])
    targets = Targets(edges[1::3], edges[2::3], edges[:-1:3], edges[3::3])
    words = torch.randn(edges[-1], 4, generator=torch.Generator().manual_seed(0))
    names = [str(number) for number in range(len(words))]
    for size, found in pool_items(words, targets, pooling):
        vectors, descriptions, reach = [], [], size // 2
        for start, stop, first, last in zip(*targets, strict=True):
            if size == 0:
                vectors.append(words[first:last].mean(0))
            elif first <= start - reach and stop + reach <= last:
                before, after = range(start - reach, start), range(stop, stop + reach)
                slots = torch.stack([*words[before], words[start:stop].mean(0), *words[after]])
                vectors.append(slots.mean(0) if pooling == "mean" or size == 1 else slots[[0, -1]].ravel())
                frame = " ".join(map(str, [*before, start, *after]))
                descriptions.append((" ".join(names[start - reach : stop + reach]), frame))
        assert len(found) == len(vectors) == len(targets.having(size))
        torch.testing.assert_close(list(found), [each.half() for each in vectors], atol=2e-3, rtol=0)
        assert size == 0 or targets.describe(size, names, names) == descriptions


def test_vectors_are_packed_as_pgvector_packs_them():
    vectors = np.random.default_rng(0).normal(size=(3, 300)).astype(np.float16)
    assert pack(vectors) == [HalfVector(vector).to_binary() for vector in vectors]
    assert pack(vectors[:0]) == []
