"""Chooses between floating point and integers for an encoder: integers where they are faster and faithful."""

from dataclasses import replace

import torch

from entrelinhas.analysis.encoder import int8, packed
from entrelinhas.analysis.encoder.checkpoint import Checkpoint
from entrelinhas.analysis.encoder.encoder import Encoder
from entrelinhas.analysis.encoder.hardware import cpu_has, pick_device

# The narrower a network, the less of its time goes to the products that integers speed up.
NARROWEST = 768
LEAST_COSINE = 0.995
# With the mean vector taken out. Around this, a window keeps 95% of its ten nearest neighbours.
LEAST_CENTRED_COSINE = 0.998


def fastest_precision(checkpoint: Checkpoint, device: str | None) -> str:
    """A CPU with AMX multiplies bf16 so fast that integers may gain nothing."""
    chosen = pick_device(device)
    is_suitable = packed.is_supported(checkpoint) and checkpoint.config.get("hidden_size", 0) >= NARROWEST
    if not is_suitable or cpu_has("amx_tile"):
        return "float"
    return next((each for each in int8.LARGEST_WEIGHT if int8.has_kernels(chosen, each)), "float")


def is_faithful(encoder: Encoder, layer: int) -> bool:
    """Compares it with floating point, at the layer to be used and at the last, on sentences new to it."""
    exact = Encoder(replace(encoder.checkpoint, precision="float"), str(encoder.device))
    sentences, layers = encoder.sample("check"), [layer, encoder.network.depth]
    found, expected = (each.read_joined(sentences, layers).states.float() for each in (encoder, exact))
    centre = expected[0].mean(0)
    return bool(
        torch.cosine_similarity(found, expected, 2).mean(1).min() >= LEAST_COSINE
        and torch.cosine_similarity(found[0] - centre, expected[0] - centre).mean() >= LEAST_CENTRED_COSINE
    )
