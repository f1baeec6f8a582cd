"""A fine-tuned network as a folder: its learned weights, and where its encoder comes from."""

import json
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save_file

from entrelinhas.analysis.encoder.checkpoint import Checkpoint, find
from entrelinhas.analysis.essays.estimate.backbone import Backbone
from entrelinhas.analysis.essays.estimate.networks import GraderNetwork, Network, TopicNetwork, learned
from entrelinhas.analysis.essays.training.plan import GRADER

WEIGHTS, CARD, ENCODER = "learned.safetensors", "card.json", "encoder"


@dataclass(frozen=True)
class Tuned:
    network: Network
    card: dict[str, Any]
    """Its `themes`, and what validation set: a grader's `margin`, or a topic model's `threshold`."""


def build(kind: str, encoder: Checkpoint, top_layers: int | None, device: torch.device) -> Network:
    backbone = Backbone(encoder, top_layers)
    return (GraderNetwork(backbone) if kind == GRADER else TopicNetwork(backbone)).to(device).eval()


def save(tuned: Tuned, encoder: Checkpoint, folder: Path) -> None:
    """An encoder from the hub is named by its revision. One from a folder is copied, for other hosts."""
    folder.mkdir(parents=True)
    if encoder.revision is None:
        (folder / ENCODER).mkdir()
        for path in filter(Path.is_file, encoder.folder.iterdir()):
            shutil.copyfile(path, folder / ENCODER / path.name)
    save_file(learned(tuned.network), folder / WEIGHTS)
    card = tuned.card | {"encoder": encoder.name, "revision": encoder.revision}
    (folder / CARD).write_text(json.dumps(card), encoding="utf-8")


def load(kind: str, folder: Path, device: torch.device) -> Tuned:
    card = json.loads((folder / CARD).read_bytes())
    encoder = find(card["encoder"], card["revision"]) if card["revision"] else find(str(folder / ENCODER))
    network = build(kind, encoder, 0, device)
    network.load_state_dict(load_file(folder / WEIGHTS), strict=False)
    return Tuned(network, card)
