"""A linear layer in 8-bit integers, which a CPU multiplies twice as fast as its best floating point.

Each token has its own scale, so its result does not depend on the rest of the batch. A few channels of a
transformer are far larger than the others and would spoil that scale, so the channels are evened out first,
and the weights take the opposite factor.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from threading import Lock

import torch
from torch import Tensor
from torch.nn import functional

from entrelinhas.analysis.encoder.checkpoint import Checkpoint
from entrelinhas.analysis.encoder.hardware import has_onednn, has_operators

# A CPU without VNNI adds pairs of products in 16 bits, which only the smaller weights cannot overflow.
LARGEST_WEIGHT = {"int8": 127, "int7": 64}
LARGEST_INPUT = 255
# A share of the mean size that every channel is given, since a sample misses those that are seldom large.
UNSEEN_SIZE = 0.5
# The quantiser ends each row with its step and its minimum, as two float32.
TRAILER_BYTES = 8
ROWS_IN_CACHE = 64

OPERATORS = ("onednn.qlinear_prepack", "onednn.qlinear_pointwise", "quantized.embedding_bag_byte_prepack")


class Int8Linear:
    """The first states that it is given show it the channels' sizes, so they must be a fixed sample's.

    It overwrites `weight`.
    """

    def __init__(self, weight: Tensor, bias: Tensor, precision: str) -> None:
        self._original, self._precision = (weight, bias), precision
        self._multiply: Callable[[Tensor], Tensor] | None = None
        self._fitting = Lock()

    def __call__(self, states: Tensor) -> Tensor:
        if self._multiply is None:
            with self._fitting:
                self._multiply = self._multiply or self._fit(states)
        # FBGEMM's packer for embedding tables is torch's one fused per-row quantiser.
        counts = torch.ops.quantized.embedding_bag_byte_prepack(
            torch.addcmul(self._shift, states, self._factor)
        )
        step, minimum = counts[:, -TRAILER_BYTES:].contiguous().view(torch.float32).split(1, 1)
        product = self._multiply(counts)
        return torch.addcmul(self._bias, product, step, out=product).addcmul_(minimum, self._sums)

    def _fit(self, sample: Tensor) -> Callable[[Tensor], Tensor]:
        (weight, bias), centre = (each.to(sample) for each in self._original), sample.mean(0)
        del self._original
        size = (sample - centre).square_().square_().sum(0).pow_(0.25).clamp(min=1e-6)
        pull = torch.stack([rows.square().sum(0) for rows in weight.split(ROWS_IN_CACHE)]).sum(0).sqrt_()
        self._factor = (pull.clamp(min=1e-6) / (size + UNSEEN_SIZE * size.mean())).sqrt()
        self._shift, self._bias = -centre * self._factor, bias + weight @ centre
        # In place, since fresh memory costs more than the arithmetic.
        even = weight.div_(self._factor)
        scales = even.amax(1).maximum(-even.amin(1)).clamp(min=1e-20) / LARGEST_WEIGHT[self._precision]
        levels = even.div_(scales[:, None]).round_()
        self._sums = levels.sum(1) * scales
        return integer_product(functional.pad(levels.char(), (0, TRAILER_BYTES)), scales)


@cache
def has_kernels(device: torch.device, precision: str) -> bool:
    """Whether oneDNN multiplies the largest numbers of this precision here without overflow."""
    if not has_onednn(device) or not has_operators(*OPERATORS):
        return False
    counts = torch.full((16, 64), LARGEST_INPUT, dtype=torch.uint8)
    weight = torch.full((16, 64), LARGEST_WEIGHT[precision])
    return torch.equal(integer_product(weight, torch.ones(16))(counts), counts.float() @ weight.float().T)


def integer_product(weight: Tensor, scales: Tensor, bias: Tensor | None = None) -> Callable[[Tensor], Tensor]:
    """A linear layer from uint8 to float32, with whole weights and a scale for each output."""
    packed = torch.ops.onednn.qlinear_prepack(weight.char(), None)
    zeros = torch.zeros_like(scales, dtype=torch.long)
    return lambda counts: torch.ops.onednn.qlinear_pointwise(
        counts, 1.0, 0, packed, scales, zeros, bias, 1.0, 0, torch.float32, "none", [], ""
    )


def as_run(checkpoint: Checkpoint, device: torch.device) -> Checkpoint:
    """A device without the kernels runs in floating point, which the integers only stand in for."""
    if checkpoint.precision == "float" or has_kernels(device, checkpoint.precision):
        return checkpoint
    return replace(checkpoint, precision="float")
