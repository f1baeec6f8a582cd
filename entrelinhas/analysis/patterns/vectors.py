"""Rows of vectors."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Real = TypeVar("Real", bound=np.floating)
Vectors = NDArray[np.float32]


def unit_length(vectors: NDArray[np.floating]) -> NDArray[np.float64]:
    """In double precision, so that a cosine does not depend on the order of its sum."""
    return scale_to_unit(vectors.astype(np.float64))


def scale_to_unit(vectors: NDArray[Real]) -> NDArray[Real]:
    """In place. A vector of zeros stays as it is."""
    vectors /= np.sqrt(np.einsum("...j,...j->...", vectors, vectors)).clip(1e-30)[..., None]
    return vectors
