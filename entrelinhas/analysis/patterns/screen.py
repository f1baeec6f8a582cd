"""Finds nearby vectors with low-precision matrix products, in a way that can miss no pair."""

from collections.abc import Callable, Iterator

import numpy as np
import torch
from numpy.typing import NDArray

from entrelinhas.analysis.encoder.hardware import pick_dtype
from entrelinhas.analysis.patterns.windows import Vectors

ROWS, COLUMNS = 4096, 1024
EXTRA = 32
RECHECKED = 128
# Well above the worst relative error of a sum of float32 products.
SUMMING_ERROR = 3e-4

Found = tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.float64]]


def nearby_pairs(
    vectors: Vectors, scales: NDArray[np.float64] | None, reach: Callable[[], float]
) -> Iterator[Found]:
    """Every pair of scaled vectors with |a - b|² / 2 <= reach(), and a few more, with its exact dot product.

    That is a·b - |a|²/2 - |b|²/2 + reach >= 0. The last three terms ride along as extra coordinates, so one
    product and a test of its sign decide. Rounding moves a·b by at most epsilon × (|a|² + |b|²) / 2, which
    is allowed for; the vectors are centred first, which keeps their distances and makes that small.
    """
    dtype = pick_dtype(torch.device("cpu"))
    columns, halves = _centred(vectors, scales, dtype)
    halves *= 1 - 1.01 * torch.finfo(dtype).eps - SUMMING_ERROR
    columns[:, -4:-2], columns[:, -2:] = 1, _in_two(-halves, dtype)
    for top in range(0, len(vectors), ROWS):
        rows = columns[top : top + ROWS].clone()
        allowed = min(reach() * (1 + SUMMING_ERROR) + 1e-6, 1e30)
        rows[:, -4:-2], rows[:, -2:] = _in_two(allowed - halves[top : top + ROWS], dtype), 1
        for left in range(top, len(vectors), COLUMNS):
            block = rows[: left + COLUMNS - top] @ columns[left : left + COLUMNS].T
            signs = block.view(torch.int16 if dtype == torch.bfloat16 else torch.int32).numpy()
            first, second = np.divmod(np.flatnonzero(signs >= 0), block.shape[1])
            ordered = first + top < second + left
            first, second = first[ordered] + top, second[ordered] + left
            yield first, second, _dot_products(vectors, first, second)


def _centred(
    vectors: Vectors, scales: NDArray[np.float64] | None, dtype: torch.dtype
) -> tuple[torch.Tensor, torch.Tensor]:
    """The vectors with room for the extra coordinates, and half their squared lengths."""
    scales = np.ones(len(vectors)) if scales is None else scales
    centre = scales.astype(np.float32) @ vectors / len(vectors)
    centred = torch.zeros(len(vectors), vectors.shape[1] + EXTRA, dtype=dtype)
    halves = torch.zeros(len(vectors), dtype=torch.float64)
    for start in range(0, len(vectors), COLUMNS):
        part = slice(start, start + COLUMNS)
        exact = torch.from_numpy(vectors[part] * scales[part, None] - centre)
        centred[part, :-EXTRA], halves[part] = exact, exact.square().sum(1) / 2
    return centred, halves


def _in_two(values: torch.Tensor, dtype: torch.dtype) -> torch.Tensor:
    """Each value as two low-precision numbers that add up to it."""
    rough = values.to(dtype)
    return torch.stack([rough, (values - rough).to(dtype)], 1)


def _dot_products(vectors: Vectors, first: NDArray[np.intp], second: NDArray[np.intp]) -> NDArray[np.float64]:
    products = np.empty(len(first))
    for start in range(0, len(first), RECHECKED):
        part = slice(start, start + RECHECKED)
        products[part] = np.vecdot(
            vectors[first[part]].astype(np.float64), vectors[second[part]].astype(np.float64)
        )
    return products
