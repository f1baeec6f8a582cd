"""Self-attention within each of several sequences laid end to end."""

from functools import partial
from itertools import groupby

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from entrelinhas.analysis.encoder.hardware import has_operators, pick_dtype, send
from entrelinhas.analysis.encoder.weights import Transform

# On either kind of device, the fastest kernel changes at about this length.
SHORT_SEQUENCE = 64


def attention(lengths: list[int], device: torch.device, dtype: torch.dtype) -> Transform:
    """From (token, 3, head, width) queries, keys and values to (token, head, width) contexts."""
    if (
        device.type == "cuda"
        and dtype == torch.bfloat16
        and has_operators("aten._efficient_attention_forward")
    ):
        return partial(_attend_on_cuda, send(np.cumsum([0, *lengths], dtype=np.int32), device), max(lengths))
    runs = [(len(list(same)), length) for length, same in groupby(lengths)]
    return partial(_attend_by_length, runs, device.type == "cpu" and pick_dtype(device) == torch.bfloat16)


def _attend_on_cuda(bounds: Tensor, longest: int, qkv: Tensor) -> Tensor:
    query, key, value = qkv.unbind(1)
    # torch's builds for Windows have no FlashAttention.
    if longest > SHORT_SEQUENCE and torch.backends.cuda.is_flash_attention_available():
        from torch.nn.attention.varlen import varlen_attn

        return torch.as_tensor(varlen_attn(query, key, value, bounds, bounds, longest, longest))
    context: Tensor = torch.ops.aten._efficient_attention_forward(
        query[None], key[None], value[None], None, bounds, bounds, longest, longest, 0.0, 0
    )[0]
    return context[0]


def _attend_by_length(runs: list[tuple[int, int]], in_bf16: bool, qkv: Tensor) -> Tensor:
    """Neighbouring sequences of one length form an ordinary batch, which needs no mask."""
    contexts: list[Tensor] = []
    for (count, length), run in zip(runs, qkv.split([count * length for count, length in runs]), strict=True):
        if in_bf16 and length > SHORT_SEQUENCE:
            contexts += [_attend_in_bf16(sequence).to(qkv.dtype) for sequence in run.split(length)]
        else:
            query, key, value = run.unflatten(0, (count, length)).permute(2, 0, 3, 1, 4)
            context = functional.scaled_dot_product_attention(query, key, value)
            contexts.append(context.transpose(1, 2).flatten(0, 1))
    return torch.cat(contexts)


def _attend_in_bf16(qkv: Tensor) -> Tensor:
    """On a CPU, oneDNN's products make this over twice as fast as torch's fused kernel."""
    query, key, value = qkv.permute(1, 2, 0, 3)
    # Centring the keys leaves the weights as they are, and keeps the scores small enough for bf16.
    key = (key - key.mean(1, keepdim=True)).mul_(key.shape[2] ** -0.5)
    weights = query.bfloat16().bmm(key.bfloat16().mT).softmax(2)
    return torch.bmm(weights, value.bfloat16()).transpose(0, 1)
