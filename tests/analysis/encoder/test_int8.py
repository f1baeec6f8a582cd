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


def quantised(name, precision="int8"):
    return Encoder(replace(find(str(name)), precision=precision), "cpu")


def layer_with_outliers(seed):
    torch.manual_seed(seed)
    weight, bias, states = torch.randn(48, 128), torch.randn(48), torch.randn(200, 128)
    states[:, 3] = 40 + 30 * states[:, 3]
    return weight, bias, states


@given(st.integers(0, 1000), st.sampled_from(["int8", "int7"]))
def test_an_outlying_channel_does_not_spoil_the_product(seed, precision):
    weight, bias, states = layer_with_outliers(seed)
    linear = Int8Linear(weight, bias, precision)
    linear(states[:100])
    expected = states[100:] @ weight.T + bias
    assert (linear(states[100:]) - expected).norm() < 0.015 * expected.norm()


@pytest.mark.parametrize("precision", ["int8", "int7"])
def test_a_device_without_the_kernels_rounds_in_the_same_way(monkeypatch, precision):
    weight, bias, states = layer_with_outliers(0)
    native = Int8Linear(weight, bias, precision)(states)
    monkeypatch.setattr(int8, "has_kernels", lambda *_: False)
    portable = Int8Linear(weight, bias, precision)(states)
    assert (portable - native).norm() < 0.1 * (native - states @ weight.T - bias).norm()


@pytest.fixture(scope="module")
def long_bert(tmp_path_factory):
    return save_tiny_model(tmp_path_factory.mktemp("long-bert"), "bert", max_position_embeddings=200)


@pytest.mark.skipif(not int8.has_kernels(torch.device("cpu"), "int7"), reason="needs an x86 CPU")
def test_a_text_reads_the_same_whatever_came_before_it_or_beside_it(long_bert):
    together, alone = quantised(long_bert, "int7"), quantised(long_bert, "int7")
    sequences = [each.ids for each in together.tokenizer.split(PARAGRAPHS[:12])]
    masks = [np.arange(len(ids)) % 4 == 1 for ids in sequences]
    alone.read(sequences[-1:], [1])
    for ids, mask, reading in zip(sequences, masks, together.read(sequences, [4], masks), strict=True):
        (expected,) = alone.read([ids], [4], [mask])
        assert torch.equal(reading.states, expected.states)
        torch.testing.assert_close(reading.surprisal, expected.surprisal, equal_nan=True)


def test_integers_follow_floating_point_in_states_and_surprisal(long_bert):
    exact, rounded = Encoder(find(str(long_bert)), "cpu", torch.float32), quantised(long_bert)
    sequences = [each.ids for each in exact.tokenizer.split(PARAGRAPHS[:12])]
    masks = [np.arange(len(ids)) % 4 == 1 for ids in sequences]
    found, expected = (each.read_joined(sequences, [4], masks) for each in (rounded, exact))
    assert not torch.equal(found.states, expected.states)
    assert torch.cosine_similarity(found.states, expected.states, 2).min() > 0.999
    torch.testing.assert_close(found.surprisal, expected.surprisal, atol=0.05, rtol=0, equal_nan=True)


def test_a_device_without_the_kernels_is_told_how_to_switch(tiny_bert, monkeypatch, caplog):
    monkeypatch.setattr("entrelinhas.analysis.encoder.encoder.has_kernels", lambda *_: False)
    quantised(tiny_bert)
    assert "--precision float" in caplog.text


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
