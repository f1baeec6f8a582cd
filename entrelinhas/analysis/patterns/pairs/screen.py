"""Finds nearby vectors with 8-bit matrix products, in a way that can miss no pair."""

import warnings
from collections.abc import Callable, Iterator

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from entrelinhas.analysis.encoder.int8 import LARGEST_WEIGHT, has_kernels, integer_product
from entrelinhas.analysis.encoder.threads import run_side_by_side
from entrelinhas.analysis.patterns.vectors import Vectors

ROWS, COLUMNS = 2048, 512
# Bounds the memory where nearly every pair passes.
BLOCKS_HELD = 24
LARGEST = LARGEST_WEIGHT["int8"]
# The few vectors beyond this are clipped, so that they do not coarsen the grid for the rest.
FITTING_SHARE = 0.99
# Well above the worst relative error of a sum of float32 products.
SUMMING_ERROR = 3e-4

Found = tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.float64]]


def nearby_pairs(
    vectors: Vectors, scales: NDArray[np.float64] | None, radius: Callable[[], float]
) -> Iterator[Found]:
    """Every pair of scaled vectors within radius() of each other, and a few more, with its exact dot product.

    Each vector is moved to a point p of a grid, by a known distance e. The points of such a pair are at most
    r + e + e' apart, and so p·p' >= t + t', where t = |p|²/2 - (r + 2e)²/4.
    """
    points, squares, moves, step = _on_grid(vectors, np.ones(len(vectors)) if scales is None else scales)
    for top in range(0, len(vectors), ROWS):
        reach = (min(radius() / step, 1e15) + 2 * moves).square() / 4
        least = (squares / 2 * (1 - SUMMING_ERROR) - reach * (1 + SUMMING_ERROR)).float()
        yield from _stripe(vectors, points, least, top)


def _stripe(vectors: Vectors, points: Tensor, least: Tensor, top: int) -> Iterator[Found]:
    """The pairs whose first vector is among the ROWS from `top` on."""
    multiply = _product_with(points[top : top + ROWS], -least[top : top + ROWS])
    rows = torch.from_numpy(vectors[top : top + ROWS]).double()

    def block(left: int) -> Found:
        part = slice(left, left + COLUMNS)
        passed = multiply(points[part]).numpy() >= least[part, None].numpy()
        second, first = np.divmod(np.flatnonzero(passed), len(rows))
        ordered = first + top < second + left
        first, second = first[ordered], second[ordered]
        return first + top, second + left, _dot_products(vectors[part], rows, second, first)

    lefts = range(top, len(vectors), COLUMNS)
    for at in range(0, len(lefts), BLOCKS_HELD):
        # Torch warns that its sparse formats are a beta.
        with warnings.catch_warnings(action="ignore"):
            found = run_side_by_side(block, lefts[at : at + BLOCKS_HELD], torch.get_num_threads())
        yield from found


def _on_grid(vectors: Vectors, scales: NDArray[np.float64]) -> tuple[Tensor, Tensor, Tensor, float]:
    """The points, their squared lengths and how far each vector moved, in steps; then the step.

    Centring and a rotation keep the distances, and leave no coordinate much larger than the others.
    """
    width, centre = vectors.shape[1], scales.astype(np.float32) @ vectors / len(vectors)
    random = torch.randn(width, width, dtype=torch.float64, generator=torch.Generator().manual_seed(0))
    rotation = torch.linalg.qr(random).Q.float()

    def turned(part: slice) -> Tensor:
        return torch.from_numpy(vectors[part] * scales[part, None] - centre).float().mm(rotation)

    sample = turned(slice(None, None, len(vectors) // ROWS + 1))
    step = max(float(sample.abs().amax(1).quantile(FITTING_SHARE)), 1e-20) / LARGEST
    points = torch.empty(vectors.shape, dtype=torch.int8)
    squares, moves = torch.empty(2, len(vectors), dtype=torch.float64)
    for start in range(0, len(vectors), COLUMNS):
        part = slice(start, start + COLUMNS)
        exact = turned(part) / step
        points[part] = rounded = exact.round().clamp_(-LARGEST, LARGEST)
        squares[part] = rounded.square().sum(1)
        moves[part] = (exact - rounded).norm(dim=1) + SUMMING_ERROR * exact.norm(dim=1)
    return points, squares, moves, step


def _product_with(rows: Tensor, bias: Tensor) -> Callable[[Tensor], Tensor]:
    if not has_kernels(rows.device, "int8"):
        wide = rows.float().T
        return lambda points: torch.addmm(bias, points.float(), wide)
    # The fast kernel takes unsigned inputs. Flipping the top bit adds 128, which the bias takes back.
    multiply = integer_product(rows, torch.ones(len(rows)), bias - 128 * rows.sum(1))
    return lambda points: multiply(points.view(torch.uint8) ^ 128)


def _dot_products(
    vectors: Vectors, others: Tensor, places: NDArray[np.intp], other_places: NDArray[np.intp]
) -> NDArray[np.float64]:
    """`places` must be in order."""
    bounds = torch.from_numpy(np.searchsorted(places, np.arange(len(vectors) + 1)))
    zeros = torch.zeros(len(places), dtype=torch.float64)
    wanted = torch.sparse_csr_tensor(
        bounds, torch.from_numpy(other_places), zeros, (len(vectors), len(others))
    )
    products = torch.sparse.sampled_addmm(wanted, torch.from_numpy(vectors).double(), others.T)
    return np.asarray(products.values())
