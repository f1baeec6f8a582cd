"""Reads BERT and RoBERTa weights under one set of names, and turns them into callable layers."""

import re
from collections.abc import Callable

import torch
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional

from entrelinhas.analysis.encoder.checkpoint import Checkpoint
from entrelinhas.analysis.encoder.hardware import has_onednn
from entrelinhas.analysis.encoder.int8 import Int8Linear

Transform = Callable[[Tensor], Tensor]

RENAMES = {
    r"^(bert|roberta)\.": "",
    r"\.gamma$": ".weight",
    r"\.beta$": ".bias",
    r"^(cls\.predictions(\.transform)?|lm_head)\.": "head.",
    r"^head\.layer_norm": "head.LayerNorm",
}


class Weights:
    """Files are memory-mapped, so a tensor that is never used is never read."""

    def __init__(self, checkpoint: Checkpoint, device: torch.device, dtype: torch.dtype) -> None:
        self.device, self.dtype = device, dtype
        self._precision = checkpoint.precision
        self._epsilon = checkpoint.config.get("layer_norm_eps", 1e-12)
        self.tensors: dict[str, Tensor] = {}
        for path in checkpoint.weights:
            stored = load_file(path) if path.suffix == ".safetensors" else torch.load(path, "cpu")
            self.tensors |= {_rename(name): tensor for name, tensor in stored.items()}

    def norm(self, name: str) -> Transform:
        weight, bias = (self._place(self.tensors[f"{name}.{part}"]) for part in ("weight", "bias"))
        return lambda states: functional.layer_norm(states, weight.shape, weight, bias, self._epsilon)

    def linear(self, *names: str, gelu: bool = False) -> Transform:
        """Several names give one product, with their outputs side by side."""
        weight, bias = (
            torch.cat([self.tensors[f"{name}.{part}"] for name in names]) for part in ("weight", "bias")
        )
        return self.product(weight, bias, gelu)

    def product(self, weight: Tensor, bias: Tensor, gelu: bool = False) -> Transform:
        if self._precision != "float":
            linear = Int8Linear(weight, bias, self._precision)
            return (lambda states: torch.ops.aten.gelu_(linear(states))) if gelu else linear
        weight, bias = self._place(weight), self._place(bias)
        if has_onednn(self.device):
            # oneDNN would otherwise lay the weights out again on every call.
            packed = torch.ops.mkldnn._reorder_linear_weight(weight)
            activation: tuple[object, ...] = ("gelu", [], "none") if gelu else ("none", [], "")
            return lambda states: torch.ops.mkldnn._linear_pointwise(states, packed, bias, *activation)
        if gelu and self.device.type == "cuda" and self.dtype == torch.bfloat16:
            # cuBLAS applies GELU as it writes, by an approximation finer than bf16's rounding.
            return lambda states: torch._addmm_activation(bias, states, weight.T, use_gelu=True)
        if gelu:
            return lambda states: functional.gelu(functional.linear(states, weight, bias))
        return lambda states: functional.linear(states, weight, bias)

    def _place(self, tensor: Tensor) -> Tensor:
        return tensor.to(self.device, self.dtype)


def _rename(name: str) -> str:
    for pattern, replacement in RENAMES.items():
        name = re.sub(pattern, replacement, name)
    return name
