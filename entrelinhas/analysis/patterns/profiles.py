"""Groups books by how they share out their patterns."""

import numpy as np
from numpy.typing import NDArray

MOST_CLUSTERS = 10


def cluster_books(counts: NDArray[np.float64]) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    """Each book's cluster, from 1, and its silhouette, given a row of counts per book.

    Ward's method on Hellinger distances, which ignore a book's length and keep its commonest pattern from
    deciding alone. The number of clusters is the one with the best mean silhouette.
    """
    books = len(counts)
    if books < 3:
        return np.ones(books, dtype=np.intp), np.zeros(books)
    from scipy.cluster.hierarchy import cut_tree, linkage
    from scipy.spatial.distance import pdist, squareform

    distances = pdist(np.sqrt(counts / counts.sum(1, keepdims=True)))
    tree, square = linkage(distances, "ward"), squareform(distances)
    cuts = [cut_tree(tree, count)[:, 0] for count in range(2, min(books - 1, MOST_CLUSTERS) + 1)]
    labels, scores = max(((cut, _silhouettes(square, cut)) for cut in cuts), key=lambda each: each[1].mean())
    return labels + 1, scores


def _silhouettes(distances: NDArray[np.float64], labels: NDArray[np.intp]) -> NDArray[np.float64]:
    # Importing scikit-learn for this would double the time of a mining.
    belongs = labels[:, None] == np.unique(labels)
    sums, sizes = distances @ belongs, belongs.sum(0)
    inside = sums[belongs] / (sizes[labels] - 1).clip(1)
    outside = np.where(belongs, np.inf, sums / sizes).min(1)
    return np.where(sizes[labels] > 1, (outside - inside) / np.maximum(inside, outside).clip(1e-12), 0.0)
