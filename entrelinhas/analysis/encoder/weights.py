"""Reads BERT and RoBERTa weights under one set of names, and turns them into callable layers."""

import re
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from threading import Lock
from typing import NamedTuple

import torch
from safetensors import safe_open
from torch import Tensor
from torch.nn import functional

from entrelinhas.analysis.encoder.checkpoint import Checkpoint
from entrelinhas.analysis.encoder.hardware import has_onednn, has_operators
from entrelinhas.analysis.encoder.int8 import Int8Linear

Transform = Callable[[Tensor], Tensor]

# The system maps far more than each scattered row, until the file is let go.
ROWS_AT_ONCE = 1024
RENAMES = {
    r"^(bert|roberta)\.": "",
    r"\.gamma$": ".weight",
    r"\.beta$": ".bias",
    r"^(cls\.predictions(\.transform)?|lm_head)\.": "head.",
    r"^head\.layer_norm": "head.LayerNorm",
}


class Linear(NamedTuple):
    weight: Tensor
    """A copy, which its reader may change."""
    bias: Tensor
    gelu: bool = False


class Weights:
    """A tensor is mapped from its file only while it is in use, so a converted copy is all that stays."""

    def __init__(self, checkpoint: Checkpoint, device: torch.device, dtype: torch.dtype) -> None:
        self.device, self.dtype = device, dtype
        self._precision = checkpoint.precision
        self._epsilon = checkpoint.config.get("layer_norm_eps", 1e-12)
        self._readers = {_rename(name): read for path in checkpoint.weights for name, read in _readers(path)}
        self.table = cache(self._table)

    def __contains__(self, name: str) -> bool:
        return name in self._readers

    def __getitem__(self, name: str) -> Tensor:
        return self._readers[name]()

    def _table(self, name: str) -> Transform:
        """From ids to their rows."""
        if self.device.type == "cpu":
            return _UsedRows(self._readers[name])
        return self[name].to(self.device).__getitem__

    def norm(self, name: str) -> Transform:
        weight, bias = (self._place(self[f"{name}.{part}"]) for part in ("weight", "bias"))
        return lambda states: functional.layer_norm(states, weight.shape, weight, bias, self._epsilon)

    def linear(self, *names: str, gelu: bool = False) -> Linear:
        weight, bias = (torch.cat([self[f"{name}.{part}"] for name in names]) for part in ("weight", "bias"))
        return Linear(weight, bias, gelu)

    def product(self, layer: Linear) -> Transform:
        weight, bias, gelu = layer
        if self._precision != "float":
            linear = Int8Linear(weight, bias, self._precision)
            return (lambda states: torch.ops.aten.gelu_(linear(states))) if gelu else linear
        weight, bias = self._place(weight), self._place(bias)
        if has_onednn(self.device):
            # oneDNN would otherwise lay the weights out again on every call.
            packed = torch.ops.mkldnn._reorder_linear_weight(weight)
            activation: tuple[object, ...] = ("gelu", [], "none") if gelu else ("none", [], "")
            return lambda states: torch.ops.mkldnn._linear_pointwise(states, packed, bias, *activation)
        if (
            gelu
            and self.device.type == "cuda"
            and self.dtype == torch.bfloat16
            and has_operators("aten._addmm_activation")
        ):
            # cuBLAS applies GELU as it writes, by an approximation finer than bf16's rounding.
            return lambda states: torch._addmm_activation(bias, states, weight.T, use_gelu=True)
        if gelu:
            return lambda states: functional.gelu(functional.linear(states, weight, bias))
        return lambda states: functional.linear(states, weight, bias)

    def _place(self, tensor: Tensor) -> Tensor:
        return tensor.to(self.device, self.dtype, copy=True)


class _UsedRows:
    """Holds the rows that were asked for. Portuguese needs a tenth of a multilingual vocabulary."""

    def __init__(self, read: Callable[[], Tensor]) -> None:
        self._read, self._lock, whole = read, Lock(), read()
        self._slots, self._rows, self._count = torch.full((len(whole),), -1), whole[:0].clone(), 0

    def __call__(self, ids: Tensor) -> Tensor:
        with self._lock:
            for new in ids[self._slots[ids] < 0].unique().split(ROWS_AT_ONCE):
                if len(new):
                    self._add(new)
            return self._rows[self._slots[ids]]

    def _add(self, ids: Tensor) -> None:
        start, self._count = self._count, self._count + len(ids)
        if self._count > len(self._rows):
            self._rows.resize_(2 * self._count, self._rows.shape[1])
        self._rows[start : self._count] = self._read()[ids]
        self._slots[ids] = torch.arange(start, self._count)


def _readers(path: Path) -> Iterator[tuple[str, Callable[[], Tensor]]]:
    if path.suffix == ".safetensors":
        return ((name, partial(_mapped, path, name)) for name in safe_open(path, "pt").keys())  # noqa: SIM118
    return ((name, tensor.detach) for name, tensor in torch.load(path, "cpu").items())


def _mapped(path: Path, name: str) -> Tensor:
    tensor: Tensor = safe_open(path, "pt").get_tensor(name)
    return tensor


def _rename(name: str) -> str:
    for pattern, replacement in RENAMES.items():
        name = re.sub(pattern, replacement, name)
    return name
