"""Rebuilds the corrector: python -m entrelinhas.analysis.essays.corrector.training DATA"""

import argparse
import json
import logging
from collections import deque
from copy import deepcopy
from pathlib import Path

import torch
from safetensors.torch import save_file

from entrelinhas.analysis.encoder.checkpoint import XLM_ROBERTA, find
from entrelinhas.analysis.encoder.encoder import Encoder
from entrelinhas.analysis.essays.corrector.corrector import (
    ENCODER,
    SHIPPED,
    THRESHOLDS,
    WEIGHTS,
    Corrector,
    base_of,
)
from entrelinhas.analysis.essays.corrector.marks import Kind
from entrelinhas.analysis.essays.corrector.network import Network
from entrelinhas.analysis.essays.corrector.options import Proposer
from entrelinhas.analysis.essays.corrector.training import corpus, thresholds, treebanks, uol
from entrelinhas.analysis.essays.corrector.training.faults import Faults
from entrelinhas.analysis.essays.corrector.training.fitting import Trainer
from entrelinhas.analysis.essays.corrector.training.planting import Planter
from entrelinhas.analysis.essays.corrector.words.lexicon import Lexicon

log = logging.getLogger(__name__)

ROUNDS, AVERAGED = 16, 8


def train(data: Path, hunspell: Path, folder: Path, device: str | None) -> None:
    examples = corpus.prepare(data, hunspell, folder)
    proposer, classes = Proposer(Lexicon.load(folder)), treebanks.word_classes(data)
    sources = corpus.sources(examples, proposer, Faults(proposer, classes))
    encoder = Encoder(find(XLM_ROBERTA), device)
    torch.manual_seed(0)
    network = Network(encoder)
    trainer = Trainer(network, encoder.tokenizer, proposer, Planter(proposer, classes))
    states: deque[dict[str, torch.Tensor]] = deque(maxlen=AVERAGED)
    for number in range(ROUNDS):
        log.info("Round %d of %d: loss %.4f", number + 1, ROUNDS, trainer.run_round(sources, number, ROUNDS))
        states.append(deepcopy(network.state_dict()))
    # The mean of the last rounds does better than any one of them.
    mean = {name: torch.stack([state[name].float() for state in states]).mean(0).half() for name in states[0]}
    save_file(mean, folder / WEIGHTS)
    pin = encoder.checkpoint.pin._asdict()
    (folder / ENCODER).write_text(json.dumps(pin, indent=2) + "\n", encoding="utf-8")


def set_thresholds(data: Path, folder: Path, device: str | None) -> None:
    path, essays = folder / THRESHOLDS, uol.essays(data, "dev")
    path.write_text(json.dumps(dict.fromkeys(Kind, 0)), encoding="utf-8")
    corrector = Corrector(Encoder(base_of(folder), device), folder)
    marks = corrector.correct([essay["essay"] for essay in essays])
    path.write_text(json.dumps(thresholds.choose(essays, marks), indent=2) + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds essays/ and treebanks/")
    parser.add_argument("--hunspell", type=Path, default=Path("/usr/share/hunspell/pt_BR"))
    parser.add_argument("--output", type=Path, default=SHIPPED)
    parser.add_argument("--device")
    arguments = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    arguments.output.mkdir(parents=True, exist_ok=True)
    train(arguments.data, arguments.hunspell, arguments.output, arguments.device)
    set_thresholds(arguments.data, arguments.output, arguments.device)


if __name__ == "__main__":
    main()
