"""Subwords per second on the CPU, from text to the last layer, beside sentence-transformers and OpenVINO.

python -m benchmarks.encoder
"""

import os
from functools import partial

# OpenVINO sends usage statistics unless it finds this.
os.environ["CI"] = "true"

import openvino
import torch
from sentence_transformers import SentenceTransformer
from transformers import AutoModel, AutoTokenizer

from benchmarks.support import novel_sentences, seconds
from entrelinhas.analysis.encoder.checkpoint import MULTILINGUAL_BERT, find
from entrelinhas.analysis.encoder.encoder import Encoder

SENTENCES = novel_sentences("memorias-postumas-de-bras-cubas.txt", 400)
checkpoint = find(MULTILINGUAL_BERT)
folder = str(checkpoint.folder)
tokenizer = AutoTokenizer.from_pretrained(folder)
tokens = sum(map(len, tokenizer(SENTENCES).input_ids))


def rate(encode, repeats=2):
    encode(SENTENCES[:16])
    return tokens / seconds(partial(encode, SENTENCES), repeats)


def with_entrelinhas(encoder, sentences):
    encoder.read([each.ids for each in encoder.tokenizer.split(sentences)], [encoder.network.depth])


def with_openvino(model, size, sentences):
    ordered = sorted(tokenizer(sentences).input_ids, key=len)
    for start in range(0, len(ordered), size):
        model(dict(tokenizer.pad({"input_ids": ordered[start : start + size]}, return_tensors="np")))


ours = rate(partial(with_entrelinhas, Encoder(checkpoint, "cpu")))
peers = {
    "sentence-transformers, defaults": rate(SentenceTransformer(folder, device="cpu").encode, 1),
    "sentence-transformers, bf16": rate(
        SentenceTransformer(folder, device="cpu", model_kwargs={"dtype": torch.bfloat16}).encode
    ),
}
example = dict(tokenizer(SENTENCES[:2], padding=True, return_token_type_ids=False, return_tensors="pt"))
compiled = openvino.compile_model(
    openvino.convert_model(AutoModel.from_pretrained(folder), example_input=example), "CPU"
)
peers |= {
    f"OpenVINO, sorted, {size} a batch": rate(partial(with_openvino, compiled, size)) for size in (8, 16)
}
print(f"Entrelinhas: {ours:,.0f} subwords/s")
for name, peer in peers.items():
    print(f"{name}: {peer:,.0f} ({ours / peer:.2f}x)")
