"""Subwords per second on the CPU, from text to the last layer, and fidelity, beside other runtimes.

python -m benchmarks.encoder [--alone]

With ONEDNN_MAX_CPU_ISA=AVX2 and ATEN_CPU_CAPABILITY=avx2, Entrelinhas and OpenVINO run as on a CPU that has
only AVX2. ONNX Runtime has no such switch.
"""

import os
import sys
import tempfile
from dataclasses import replace
from functools import partial

# OpenVINO and NNCF send usage statistics unless they find this.
os.environ["CI"] = "true"

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from benchmarks.support import kept_neighbours, novel_sentences, seconds
from entrelinhas.analysis.encoder.checkpoint import MULTILINGUAL_BERT, find
from entrelinhas.analysis.encoder.encoder import Encoder
from entrelinhas.analysis.encoder.precision import fastest_precision

SENTENCES = novel_sentences("memorias-postumas-de-bras-cubas.txt", 400)
CALIBRATION = novel_sentences("ursula.txt", 64)
BATCH_SIZES = (4, 8, 16, 32)
ROUNDS = 3
INPUTS = ["input_ids", "attention_mask"]
checkpoint = find(MULTILINGUAL_BERT)
tokenizer = AutoTokenizer.from_pretrained(checkpoint.folder)


class LastLayer(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.model = AutoModel.from_pretrained(checkpoint.folder)

    def forward(self, input_ids, attention_mask):
        return self.model(input_ids=input_ids, attention_mask=attention_mask).last_hidden_state


def padded(ids):
    return dict(tokenizer.pad({"input_ids": ids}, return_tensors="np"))


def in_sorted_batches(run, size, sentences):
    ids, states = tokenizer(sentences).input_ids, {}
    order = np.argsort([len(each) for each in ids])
    for batch in np.split(order, range(size, len(order), size)):
        states |= zip(batch, run(padded([ids[at] for at in batch])), strict=True)
    return np.concatenate([states[at][1 : len(each) - 1] for at, each in enumerate(ids)])


def at_each_size(run):
    return {f", {size} a batch": partial(in_sorted_batches, run, size) for size in BATCH_SIZES}


def entrelinhas_in(precision):
    encoder = Encoder(replace(checkpoint, precision=precision), "cpu")

    def encode(sentences):
        ids = [each.ids for each in encoder.tokenizer.split(sentences)]
        return encoder.read_joined(ids, [encoder.network.depth]).states[0].float().numpy()

    return {"": encode}


def sentence_transformer(**options):
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(str(checkpoint.folder), device="cpu", model_kwargs=options)

    def encode(sentences):
        found = model.encode(sentences, output_value="token_embeddings")
        return torch.cat([each[1:-1] for each in found]).float().numpy()

    return {"": encode}


def peers(model, folder):
    import nncf
    import onnxruntime
    import openvino
    from onnxruntime.quantization import quantize_dynamic

    def with_openvino(graph):
        compiled = openvino.compile_model(graph, "CPU")
        return at_each_size(lambda batch: compiled(batch)[0])

    def with_onnx(path):
        session = onnxruntime.InferenceSession(path)
        return at_each_size(lambda batch: session.run(None, batch)[0])

    batches = [padded([ids]) for ids in tokenizer(CALIBRATION).input_ids]
    example = {name: torch.tensor(each) for name, each in padded(tokenizer(SENTENCES[:2]).input_ids).items()}
    graph = openvino.convert_model(model, example_input=example)
    yield "OpenVINO", with_openvino(graph)
    graph = nncf.quantize(graph, nncf.Dataset(batches), model_type=nncf.ModelType.TRANSFORMER, subset_size=64)
    yield "OpenVINO, NNCF's int8", with_openvino(graph)
    axes = {name: {0: "batch", 1: "length"} for name in INPUTS}
    torch.onnx.export(
        model, (example,), f"{folder}/float", input_names=INPUTS, dynamic_axes=axes, dynamo=False
    )
    yield "ONNX Runtime", with_onnx(f"{folder}/float")
    quantize_dynamic(f"{folder}/float", f"{folder}/int8", per_channel=True)
    yield "ONNX Runtime, dynamic int8", with_onnx(f"{folder}/int8")
    yield "sentence-transformers, defaults", sentence_transformer()
    yield "sentence-transformers, bf16", sentence_transformer(dtype=torch.bfloat16)


def windows(states):
    return states[: len(states) // 3 * 3].reshape(-1, 3, states.shape[1]).mean(1)


def fastest(name, variants):
    """On a quarter of the sentences."""
    label = min(variants, key=lambda label: seconds(partial(variants[label], SENTENCES[::4]), 2))
    return name + label, partial(variants[label], SENTENCES)


def measure(encoders, expected):
    """They take turns, so that a slow minute of the machine falls on all alike."""
    found = {name: encode() for name, encode in encoders.items()}
    rounds = [[seconds(encode) for encode in encoders.values()] for _ in range(ROUNDS)]
    subwords = sum(map(len, tokenizer(SENTENCES).input_ids))
    print("| | Subwords/s | Mean token cosine with fp32 | Ten nearest windows kept |\n|---|---|---|---|")
    for (name, states), time in zip(found.items(), np.median(rounds, 0), strict=True):
        cosine = torch.cosine_similarity(torch.from_numpy(states), torch.from_numpy(expected)).mean()
        kept = kept_neighbours(windows(states), windows(expected))
        print(f"| {name} | {subwords / time:,.0f} | {cosine:.4f} | {kept:.1%} |")


@torch.no_grad()
def main():
    model = LastLayer().eval()
    expected = in_sorted_batches(
        lambda batch: model(*map(torch.tensor, batch.values())).numpy(), 8, SENTENCES
    )
    precisions = dict.fromkeys([fastest_precision(checkpoint, "cpu"), "float"])
    runtimes = [(f"Entrelinhas, {each}", entrelinhas_in(each)) for each in precisions]
    with tempfile.TemporaryDirectory() as folder:
        if "--alone" not in sys.argv:
            runtimes += peers(model, folder)
        measure(dict(fastest(*each) for each in runtimes), expected)


if __name__ == "__main__":
    main()
