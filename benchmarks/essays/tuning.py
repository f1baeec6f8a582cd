"""Times fine-tuning on this machine's best device: python -m benchmarks.essays.tuning

The encoder has XLM-R base's shape and random weights, and the essays are random words, so nothing is
downloaded. A mark follows the share of one word in the essay, which the loss must learn.
"""

import tempfile
import time
from pathlib import Path

import numpy as np
import torch
from tokenizers.implementations import BertWordPieceTokenizer
from transformers import XLMRobertaConfig, XLMRobertaModel

from entrelinhas.analysis.encoder.checkpoint import find
from entrelinhas.analysis.encoder.hardware import pick_device
from entrelinhas.analysis.essays.essay import Essay
from entrelinhas.analysis.essays.estimate import tuned
from entrelinhas.analysis.essays.estimate.networks import Example
from entrelinhas.analysis.essays.text.draft import prepare
from entrelinhas.analysis.essays.training import plan
from entrelinhas.analysis.essays.training.tasks import Grading, Labelled, Matching
from entrelinhas.analysis.essays.training.trainer import Trainer

WORDS = [f"w{number}" for number in range(2000)]
PROMPTS, LENGTH = 20, 450


def save_encoder(folder: Path) -> None:
    config = XLMRobertaConfig(vocab_size=250_002, max_position_embeddings=514, type_vocab_size=1)
    XLMRobertaModel(config).save_pretrained(folder)
    tokens = ["[UNK]", "[PAD]", "[CLS]", "[SEP]", "[MASK]", *WORDS]
    BertWordPieceTokenizer({token: at for at, token in enumerate(tokens)}).save(
        str(folder / "tokenizer.json")
    )


def made_up(kind: str, count: int) -> list[Labelled]:
    random = np.random.default_rng(0)
    themes = [WORDS[1 + at % PROMPTS] for at in range(count)]
    rows = []
    for theme, part in zip(themes, plan.divide(themes, (), 0), strict=True):
        level = int(random.integers(1, 6))
        words = random.permutation(
            [WORDS[0]] * 10 * level + [theme] * 30 + [*random.choice(WORDS[50:], LENGTH)]
        )
        draft = prepare(Essay(" ".join(words[:LENGTH]), None, theme, "", ""))
        rows.append(
            Labelled(Example(draft, [120] * 5, [40 * level] * 5 if kind == plan.GRADER else [1]), part, 600)
        )
    return rows


def run(kind: str, folder: Path, device: torch.device) -> None:
    on_cpu = device.type == "cpu"
    rows, options = made_up(kind, 40 if on_cpu else 800), plan.Options()
    task = Grading(rows) if kind == plan.GRADER else Matching(rows, 0, lambda _: 0)
    encoder, checkpoint = find(str(folder / "encoder")), Path(tempfile.mkdtemp(dir=folder))
    validation, held_out = task.examples(plan.VALIDATION), task.examples(plan.HELD_OUT)
    # The first run is dropped after one epoch, and the second resumes from its checkpoint.
    for last in (1, None):
        network = tuned.build(kind, encoder, plan.LAYERS_ON_CPU if on_cpu else None, device)
        epochs = Trainer(network, options, checkpoint).run(
            lambda at: task.examples(plan.TRAINING, at), validation
        )
        clock = time.perf_counter()
        for epoch, losses, _ in epochs:
            print(f"{kind}, epoch {epoch}: {time.perf_counter() - clock:.1f} s, {losses}", flush=True)
            clock = time.perf_counter()
            if epoch == last:
                break
    card, outputs = task.card(validation, network.predict(validation)), network.predict(held_out)
    tuned.save(tuned.Tuned(network, card), encoder, folder / kind)
    reloaded = tuned.load(kind, folder / kind, device).network.predict(held_out)
    print(
        f"{kind}, {len(task.examples(plan.TRAINING))} training examples: "
        f"{task.measure(held_out, outputs, card)}; "
        f"reloaded within {np.abs(reloaded - outputs).max():.1g}; "
        f"{(folder / kind / tuned.WEIGHTS).stat().st_size >> 20} MB"
    )
    if device.type == "cuda":
        print(f"Peak memory {torch.cuda.max_memory_allocated() / 2**30:.1f} GiB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        torch.manual_seed(0)
        save_encoder(Path(scratch, "encoder"))
        for each in (plan.GRADER, plan.OFF_TOPIC):
            run(each, Path(scratch), pick_device())
