"""Chooses the device and the number format."""

import numpy as np
import torch
from numpy.typing import ArrayLike

from entrelinhas.errors import MachineError

ONEDNN_OPERATORS = (
    "mkldnn._reorder_linear_weight",
    "mkldnn._linear_pointwise",
    "mkldnn._is_mkldnn_bf16_supported",
)


def pick_device(requested: str | None = None) -> torch.device:
    """The device asked for; otherwise CUDA, MPS or the CPU, whichever is found first."""
    if requested is None:
        return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
    try:
        return torch.zeros(1, device=requested).device
    except (RuntimeError, AssertionError) as error:
        raise MachineError(
            f"The device {requested!r} cannot be used on this machine. Try cpu, cuda, cuda:1 or mps."
        ) from error


def pick_dtype(device: torch.device) -> torch.dtype:
    """bf16 where the hardware has instructions for it: emulated, it is slower than fp32."""
    if device.type == "cuda":
        native = torch.cuda.get_device_capability(device) >= (8, 0)
    else:
        native = (
            has_onednn(device) and cpu_has("avx512_bf16") and torch.ops.mkldnn._is_mkldnn_bf16_supported()
        )
    return torch.bfloat16 if native else torch.float32


def has_onednn(device: torch.device) -> bool:
    """Whether it is an x86 CPU with AVX2 or better, for which oneDNN has its fast kernels."""
    return device.type == "cpu" and cpu_has("avx2") and has_operators(*ONEDNN_OPERATORS)


def cpu_has(instructions: str) -> bool:
    return bool(torch.cpu.get_capabilities().get(instructions))


def has_operators(*names: str) -> bool:
    """torch's private operators come and go with its releases, and with the system that it was built for."""
    return all(
        hasattr(getattr(torch.ops, space), name) for space, name in (each.split(".") for each in names)
    )


def send(values: ArrayLike, device: torch.device) -> torch.Tensor:
    """Copies without waiting for the GPU, so that the next batch is prepared while this one runs."""
    tensor = torch.from_numpy(np.asarray(values))
    return tensor.pin_memory().to(device, non_blocking=True) if device.type == "cuda" else tensor.to(device)
