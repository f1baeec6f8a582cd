"""Chooses between floating point and integers for an encoder: integers where they are faster and faithful."""

from dataclasses import replace

import torch

from entrelinhas.analysis.encoder import int8, packed
from entrelinhas.analysis.encoder.checkpoint import Checkpoint
from entrelinhas.analysis.encoder.encoder import Encoder
from entrelinhas.analysis.encoder.hardware import has_onednn, pick_device

# The narrower a network, the less of its time goes to the products that integers speed up.
NARROWEST = 768
LEAST_COSINE = 0.995
# With the mean vector taken out. Around this, a window keeps 95% of its ten nearest neighbours.
LEAST_CENTRED_COSINE = 0.998


def fastest_precision(checkpoint: Checkpoint, device: str | None) -> str:
    """A CPU with AMX multiplies bf16 so fast that integers may gain nothing."""
    chosen = pick_device(device)
    is_suitable = packed.is_supported(checkpoint) and checkpoint.config.get("hidden_size", 0) >= NARROWEST
    if not is_suitable or not has_onednn(chosen) or torch.cpu._is_amx_tile_supported():
        return "float"
    return "int8" if int8.has_kernels(chosen, "int8") else "int7"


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
