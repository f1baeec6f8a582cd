import json
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from safetensors.torch import load_file
from transformers import AutoModelForMaskedLM, AutoTokenizer

from entrelinhas.analysis.encoder.checkpoint import MULTILINGUAL_BERT, XLM_ROBERTA, find
from entrelinhas.analysis.encoder.encoder import Encoder
from entrelinhas.analysis.encoder.network import TransformersNetwork
from entrelinhas.analysis.encoder.pieces import cut
from entrelinhas.analysis.encoder.words import embed_words
from entrelinhas.errors import MachineError, ModelError
from tests.support import STORY, save_tiny_model

PARAGRAPHS = [line for line in STORY.read_text(encoding="utf-8").splitlines() if line]
SHORT = [line for line in PARAGRAPHS if len(line) < 50]


def reference(model, encoder, ids):
    framed = np.r_[encoder.tokenizer.prefix, ids, encoder.tokenizer.suffix]
    with torch.no_grad():
        return model(torch.tensor(framed)[None], output_hidden_states=True)


@pytest.mark.parametrize("kind", ["bert", "xlm-roberta", "electra"])
def test_states_and_surprisal_equal_those_of_transformers(tmp_path, kind):
    folder = save_tiny_model(tmp_path, kind)
    encoder = Encoder(find(str(folder)), "cpu", torch.float32)
    model = AutoModelForMaskedLM.from_pretrained(folder)
    assert isinstance(encoder.network, TransformersNetwork) == (kind == "electra")
    sequences = [each.ids for each in encoder.tokenizer.split(SHORT)]
    masks = [np.arange(len(ids)) % 4 == 1 for ids in sequences]
    for ids, mask, reading in zip(sequences, masks, encoder.read(sequences, [0, 2, 4], masks), strict=True):
        expected = reference(model, encoder, np.where(mask, encoder.tokenizer.mask_id, ids))
        states = torch.cat([expected.hidden_states[layer][:, 1:-1] for layer in (0, 2, 4)])
        surprisal = -expected.logits[0, 1:-1].log_softmax(1)[np.arange(len(ids)), ids]
        torch.testing.assert_close(reading.states, states, atol=1e-4, rtol=0)
        torch.testing.assert_close(reading.surprisal[mask], surprisal[mask], atol=1e-4, rtol=0)
        assert reading.surprisal[~mask].isnan().all()


@pytest.mark.pretrained
@pytest.mark.parametrize("name", [MULTILINGUAL_BERT, XLM_ROBERTA])
def test_real_models_in_floating_point_follow_transformers_in_fp32(name):
    checkpoint = find(name)
    encoder, model = Encoder(checkpoint), AutoModelForMaskedLM.from_pretrained(checkpoint.folder).base_model
    texts = PARAGRAPHS[2:14]
    sequences = [each.ids for each in encoder.tokenizer.split(texts)]
    own = AutoTokenizer.from_pretrained(checkpoint.folder)(texts, add_special_tokens=False).input_ids
    assert [ids.tolist() for ids in sequences] == own
    found = torch.cat([reading.states[0] for reading in encoder.read(sequences, [12])]).float().cpu()
    expected = torch.cat([reference(model, encoder, ids).hidden_states[12][0, 1:-1] for ids in sequences])
    assert torch.cosine_similarity(found, expected).mean() >= 0.999


@pytest.fixture(scope="module")
def encoder(tiny_bert):
    return Encoder(find(str(tiny_bert)), "cpu", torch.float32)


@given(st.integers(0, 5000), st.integers(8, 600))
def test_pieces_fit_the_model_and_keep_each_token_once(length, capacity):
    pieces = cut(length, capacity)
    assert [at for piece in pieces for at in range(piece.keep_start, piece.keep_stop)] == list(range(length))
    assert all(p.start <= p.keep_start and p.keep_stop <= p.stop <= p.start + capacity for p in pieces)


def test_a_text_longer_than_the_model_is_read_to_its_end(encoder, tiny_bert):
    (ids, _), *_ = encoder.tokenizer.split([" ".join(PARAGRAPHS[:6])])
    last = cut(len(ids), encoder.network.max_length - 2)[-1]
    assert last.start > 100
    (reading,) = encoder.read([ids], [4])
    expected = reference(AutoModelForMaskedLM.from_pretrained(tiny_bert), encoder, ids[last.start :])
    torch.testing.assert_close(reading.states[0, -5:], expected.hidden_states[4][0, -6:-1], atol=1e-4, rtol=0)


def test_a_word_is_the_mean_of_its_subwords(encoder):
    text = "O escravo kwyk."
    (words,) = embed_words(encoder, [text], [np.array([[0, 1], [2, 9], [10, 14], [14, 15]])], [2])
    (reading,) = encoder.read([encoder.tokenizer.split([text])[0].ids], [2])
    states = reading.states[0].numpy()
    np.testing.assert_allclose(words, [states[0], states[1], states[2:6].mean(0), states[6]], atol=1e-6)


def test_characters_that_the_tokenizer_drops_still_get_a_vector(encoder):
    vectors = embed_words(
        encoder, ["\ufffd", "a \ufffd"], [np.array([[0, 1]]), np.array([[0, 1], [2, 3]])], [1]
    )
    assert vectors.shape == (1, 3, 32)
    assert vectors.norm(dim=-1).min() > 0


def test_batches_run_side_by_side_give_the_same_and_leave_torchs_threads_alone(encoder):
    sequences, threads = [each.ids for each in encoder.tokenizer.split(PARAGRAPHS)], torch.get_num_threads()
    alone = torch.cat([encoder.read_joined([ids], [4]).states for ids in sequences], 1)
    torch.set_num_threads(3)
    try:
        torch.testing.assert_close(encoder.read_joined(sequences, [4]).states, alone, atol=1e-5, rtol=0)
        with ThreadPoolExecutor(1) as later:
            assert torch.get_num_threads() == later.submit(torch.get_num_threads).result() == 3
    finally:
        torch.set_num_threads(threads)


def test_a_special_token_in_the_text_is_only_text(encoder):
    assert encoder.tokenizer.mask_id not in encoder.tokenizer.split(["o [MASK] saiu"])[0].ids


def test_an_old_checkpoint_with_only_a_bin_file_and_a_word_list_loads(encoder, tiny_bert, tmp_path):
    weights = load_file(tiny_bert / "model.safetensors")
    legacy = {
        name.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta"): w
        for name, w in weights.items()
    }
    torch.save(legacy, tmp_path / "pytorch_model.bin")
    vocabulary = json.loads((tiny_bert / "tokenizer.json").read_bytes())["model"]["vocab"]
    (tmp_path / "vocab.txt").write_text("\n".join(sorted(vocabulary, key=vocabulary.get)), encoding="utf-8")
    (tmp_path / "tokenizer_config.json").write_text('{"do_lower_case": false}')
    (tmp_path / "config.json").write_bytes((tiny_bert / "config.json").read_bytes())
    arguments = [PARAGRAPHS[2]], [np.array([[0, 2], [3, 10], [200, 204]])], [3]
    old = Encoder(find(str(tmp_path)), "cpu", torch.float32)
    np.testing.assert_array_equal(embed_words(old, *arguments)[0], embed_words(encoder, *arguments)[0])


def test_damaged_weights_and_an_unknown_device_are_named(tiny_bert, tmp_path):
    for name in ("config.json", "tokenizer.json"):
        (tmp_path / name).write_bytes((tiny_bert / name).read_bytes())
    (tmp_path / "model.safetensors").write_bytes(b"half a download")
    with pytest.raises(ModelError, match="cannot be loaded"):
        Encoder(find(str(tmp_path)))
    with pytest.raises(MachineError, match="Try cpu"):
        Encoder(find(str(tiny_bert)), "abacus")
