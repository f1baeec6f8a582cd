import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from entrelinhas.analysis.encoder import int8
from entrelinhas.analysis.encoder.checkpoint import MULTILINGUAL_BERT, find
from entrelinhas.analysis.encoder.encoder import Encoder
from entrelinhas.analysis.encoder.hardware import has_onednn
from entrelinhas.analysis.encoder.int8 import Int8Linear
from entrelinhas.analysis.encoder.precision import fastest_precision, is_faithful
from entrelinhas.errors import ModelError
from tests.support import STORY, save_tiny_model

PARAGRAPHS = [line for line in STORY.read_text(encoding="utf-8").splitlines() if line]
KERNELS = [each for each in int8.LARGEST_WEIGHT if int8.has_kernels(torch.device("cpu"), each)]
needs_integers = pytest.mark.skipif(not KERNELS, reason="needs an x86 CPU")


def quantised(name, precision="int7"):
    return Encoder(replace(find(str(name)), precision=precision), "cpu")


def layer_with_outliers(seed):
    torch.manual_seed(seed)
    weight, bias, states = torch.randn(48, 128), torch.randn(48), torch.randn(200, 128)
    states[:, 3] = 40 + 30 * states[:, 3]
    return weight, bias, states


@needs_integers
@given(st.integers(0, 1000), st.sampled_from(KERNELS or ["int7"]))
def test_an_outlying_channel_does_not_spoil_the_product(seed, precision):
    weight, bias, states = layer_with_outliers(seed)
    linear = Int8Linear(weight.clone(), bias, precision)
    linear(states[:100])
    expected = states[100:] @ weight.T + bias
    assert (linear(states[100:]) - expected).norm() < 0.015 * expected.norm()


@pytest.fixture(scope="module")
def long_bert(tmp_path_factory):
    return save_tiny_model(tmp_path_factory.mktemp("long-bert"), "bert", max_position_embeddings=200)


@needs_integers
def test_a_text_reads_the_same_whatever_came_before_it_or_beside_it(long_bert):
    together, alone = quantised(long_bert, "int7"), quantised(long_bert, "int7")
    sequences = [each.ids for each in together.tokenizer.split(PARAGRAPHS[:12])]
    masks = [np.arange(len(ids)) % 4 == 1 for ids in sequences]
    alone.read(sequences[-1:], [1])
    for ids, mask, reading in zip(sequences, masks, together.read(sequences, [4], masks), strict=True):
        (expected,) = alone.read([ids], [4], [mask])
        assert torch.equal(reading.states, expected.states)
        torch.testing.assert_close(reading.surprisal, expected.surprisal, equal_nan=True)


@needs_integers
def test_integers_follow_floating_point_in_states_and_surprisal(long_bert):
    exact, rounded = Encoder(find(str(long_bert)), "cpu", torch.float32), quantised(long_bert)
    sequences = [each.ids for each in exact.tokenizer.split(PARAGRAPHS[:12])]
    masks = [np.arange(len(ids)) % 4 == 1 for ids in sequences]
    found, expected = (each.read_joined(sequences, [4], masks) for each in (rounded, exact))
    assert not torch.equal(found.states, expected.states)
    assert torch.cosine_similarity(found.states, expected.states, 2).min() > 0.999
    torch.testing.assert_close(found.surprisal, expected.surprisal, atol=0.05, rtol=0, equal_nan=True)


@pytest.mark.parametrize("missing", ["int8.OPERATORS", "hardware.ONEDNN_OPERATORS"])
def test_a_device_or_a_torch_without_the_kernels_runs_in_floating_point(tiny_bert, monkeypatch, missing):
    monkeypatch.setattr(f"entrelinhas.analysis.encoder.{missing}", ("aten.since_removed",))
    monkeypatch.setattr(int8, "has_kernels", int8.has_kernels.__wrapped__)
    joining, exact = quantised(tiny_bert), Encoder(find(str(tiny_bert)), "cpu")
    assert (joining.precision, joining.checkpoint.precision) == ("float", "int7")
    assert torch.equal(*(each.read_joined(exact.sample("check"), [2]).states for each in (joining, exact)))


def test_a_vocabulary_only_leaves_out_the_odds_of_the_rest(tiny_bert):
    checkpoint = find(str(tiny_bert))
    size = checkpoint.config["vocab_size"]
    whole, halved, bare = (
        Encoder(checkpoint, "cpu", torch.float32, vocabulary=np.arange(0, size, step))
        for step in (1, 2, size)
    )
    sequences = whole.sample("check")
    masks = [np.arange(len(ids)) % 3 == 1 for ids in sequences]
    full, half, least = (
        each.read_joined(sequences, [1], masks).surprisal[np.concatenate(masks)]
        for each in (whole, halved, bare)
    )
    # A random model spreads its odds evenly: over all, over half, or over one subword and the answer.
    assert (full - half).mean() == pytest.approx(np.log(2), abs=0.05)
    assert least.mean() == pytest.approx(np.log(2), abs=0.1)


def test_narrow_models_stay_in_floating_point_and_other_architectures_must(tiny_bert, tmp_path):
    assert fastest_precision(find(str(tiny_bert)), "cpu") == "float"
    with pytest.raises(ModelError, match="Choose float"):
        quantised(save_tiny_model(tmp_path, "electra"))


@pytest.mark.skipif(not has_onednn(torch.device("cpu")), reason="needs an x86 CPU")
def test_a_cpu_with_only_avx2_gets_neither_bf16_nor_overflowing_sums():
    script = (
        "import torch; from entrelinhas.analysis.encoder import hardware, int8; cpu = torch.device('cpu'); "
        "print(hardware.pick_dtype(cpu), int8.has_kernels(cpu, 'int8'), int8.has_kernels(cpu, 'int7'))"
    )
    environment = os.environ | {"ONEDNN_MAX_CPU_ISA": "AVX2"}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert printed.split() == ["torch.float32", "False", "True"]


@pytest.mark.pretrained
@pytest.mark.parametrize("precision", ["int8", "int7"])
def test_multilingual_bert_is_faithful_in_integers(precision):
    assert is_faithful(quantised(MULTILINGUAL_BERT, precision), 6)
