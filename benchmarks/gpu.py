"""Checks the encoder and the pooling on a GPU, and times it with random weights of BERT large's shape.

python -m benchmarks.gpu        (needs only torch, transformers and numpy)
"""

import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
import transformers
from tokenizers.implementations import BertWordPieceTokenizer
from torch.nn.utils.rnn import pad_sequence

from benchmarks.support import seconds
from entrelinhas.analysis.encoder.checkpoint import find
from entrelinhas.analysis.encoder.encoder import Encoder
from entrelinhas.analysis.encoder.hardware import pick_device
from entrelinhas.analysis.encoder.words import embed_words
from entrelinhas.analysis.patterns.pooling import pool_items
from entrelinhas.analysis.patterns.windows import Targets

LARGE = {"hidden_size": 1024, "num_hidden_layers": 24, "num_attention_heads": 16, "intermediate_size": 4096}
VOCABULARY = 29_794
DEVICE = pick_device()


def random_model(folder, shape):
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "a", *(f"w{n}" for n in range(VOCABULARY - 6))]
    BertWordPieceTokenizer({token: n for n, token in enumerate(tokens)}).save(str(folder / "tokenizer.json"))
    torch.manual_seed(0)
    model = transformers.BertForMaskedLM(transformers.BertConfig(vocab_size=VOCABULARY, **shape))
    model.save_pretrained(folder)
    return model.to(DEVICE).eval()


def random_sentences(count):
    """With the lengths of a novel's sentences: a median of 27 subwords, and a long tail."""
    random = np.random.default_rng(0)
    return [
        random.integers(6, VOCABULARY, length)
        for length in random.lognormal(3.3, 0.8, count).clip(1, 500).astype(int)
    ]


@torch.no_grad()
def check(model, encoder, sentences, least=0.999):
    masks = [np.arange(len(ids)) % 6 == 0 for ids in sentences]
    cosines, gaps = [], []
    for ids, mask, reading in zip(
        sentences, masks, encoder.read(sentences, [encoder.network.depth], masks), strict=True
    ):
        output = model(
            torch.tensor([[2, *np.where(mask, 4, ids), 3]], device=DEVICE), output_hidden_states=True
        )
        cosines.append(torch.cosine_similarity(reading.states[0].float(), output.hidden_states[-1][0, 1:-1]))
        surprisal = -output.logits[0, 1:-1].log_softmax(1)[np.arange(len(ids)), ids]
        gaps.append((reading.surprisal - surprisal)[mask].abs())
    cosine, gap = torch.cat(cosines).mean(), torch.cat(gaps).mean()
    name = encoder.dtype if encoder.checkpoint.precision == "float" else encoder.checkpoint.precision
    print(f"{name} against transformers in fp32: token cosine {cosine:.5f}, surprisal within {gap:.3f}")
    assert cosine >= least


def check_pooling(encoder):
    """Words of two subwords each, and the items around the middle one, against the same on the CPU."""
    text, spans = "w11 w12 " * 25, np.arange(25)[:, None] * 8 + [0, 7]
    targets = Targets(*np.array([[12], [13], [0], [25]]))
    on_cpu = Encoder(encoder.checkpoint, "cpu", torch.float32)
    found, expected = (embed_words(each, [text], [spans], [2])[0] for each in (encoder, on_cpu))
    for pooling in ("mean", "concat"):
        pairs = zip(pool_items(found, targets, pooling), pool_items(expected, targets, pooling), strict=True)
        cosine = min(torch.cosine_similarity(a.float().cpu(), b.float()).min() for (_, a), (_, b) in pairs)
        print(f"Pooling by {pooling} against the CPU: cosine {cosine:.5f}")
        assert cosine >= 0.999


def check_everything(model, checkpoint, sentences):
    check(model, Encoder(checkpoint, dtype=torch.float32), sentences)
    # As in a workspace that was begun on a CPU.
    check(model, Encoder(replace(checkpoint, precision="int8")), sentences, least=0.995)
    encoder = Encoder(checkpoint)
    check(model, encoder, sentences)
    check(model, encoder, [ids[:60] for ids in sentences])
    check_pooling(encoder)


@torch.no_grad()
def run_padded(model, batches):
    for ids, mask in batches:
        model(input_ids=ids.to(DEVICE, non_blocking=True), attention_mask=mask.to(DEVICE, non_blocking=True))


def padded(sentences, size):
    framed = [torch.tensor([2, *ids, 3]) for ids in sorted(sentences, key=len, reverse=True)]
    batches = [
        pad_sequence(framed[start : start + size], batch_first=True) for start in range(0, len(framed), size)
    ]
    return [(ids.pin_memory(), (ids > 0).long().pin_memory()) for ids in batches]


def main():
    sentences = random_sentences(20_000)
    tokens = sum(len(ids) + 2 for ids in sentences)

    def rate(function, *arguments):
        return tokens / seconds(lambda: (function(*arguments), torch.cuda.synchronize()), 3)

    with tempfile.TemporaryDirectory() as folder:
        model = random_model(Path(folder), LARGE)
        encoder = Encoder(find(folder))
        print(
            torch.cuda.get_device_name(), "torch", torch.__version__, "transformers", transformers.__version__
        )
        check_everything(model, find(folder), sentences[:200])
        ours = rate(encoder.read, sentences, [24])
        peers = {
            size: rate(run_padded, model.bert.bfloat16(), padded(sentences, size))
            for size in (128, 256, 512, 1024)
        }
    print("transformers, bf16, sorted, by batch size:", {size: round(each) for size, each in peers.items()})
    print(f"Entrelinhas: {ours:,.0f} tokens/s, {ours / max(peers.values()):.2f}x the best")


if __name__ == "__main__":
    main()
