"""Maps of vectors in two or three dimensions. The same vectors always give the same map."""

import warnings
from collections.abc import Sequence

import numpy as np

from entrelinhas.analysis.patterns.vectors import Vectors, unit_length

METHODS = ("pca", "tsne", "umap")
FEWEST_POINTS = 6
KEPT_COMPONENTS = 50
NEIGHBOURS = 15


def project(vectors: Vectors, method: str, dimensions: int) -> Vectors:
    """It runs on one thread, since sums taken in another order would send t-SNE and UMAP elsewhere."""
    from sklearn.manifold import TSNE
    from threadpoolctl import threadpool_limits

    with threadpool_limits(1):
        components = _components(vectors)
        start = components[:, :dimensions].copy()
        if method == "pca" or len(vectors) < FEWEST_POINTS or not start.std(0).all():
            return start
        if method == "umap":
            return _umap(components, start)
        perplexity = min(30, (len(vectors) - 1) / 3)
        start *= 1e-4 / start[:, 0].std()
        # The default rate has a floor of 50, at which a few dozen points fly apart.
        pace = {"learning_rate": len(vectors) / 48, "max_iter": 500, "angle": 0.7}
        tsne = TSNE(dimensions, perplexity=perplexity, init=start, random_state=0, **pace)
        return np.asarray(tsne.fit_transform(components))


def closeness_to(vectors: Vectors, chosen: Sequence[int]) -> Vectors:
    """Each vector's cosine with the mean of the chosen ones. The difference of two of these is an axis."""
    units = unit_length(vectors)
    return np.asarray(units @ unit_length(units[chosen].mean(0)), np.float32)


def _components(vectors: Vectors) -> Vectors:
    from sklearn.decomposition import PCA

    kept = min(KEPT_COMPONENTS, *vectors.shape)
    if kept < 2:
        return np.zeros((len(vectors), 3), np.float32)
    found = PCA(kept, random_state=0).fit_transform(unit_length(vectors))
    return np.pad(found, [(0, 0), (0, max(0, 3 - kept))]).astype(np.float32)


def _umap(components: Vectors, start: Vectors) -> Vectors:
    from sklearn.neighbors import NearestNeighbors

    count = min(NEIGHBOURS, len(components) - 1)
    distances, nearest = NearestNeighbors(n_neighbors=count).fit(components).kneighbors(components)
    # It warns of features that are not used here: TensorFlow, and placing new points.
    with warnings.catch_warnings(action="ignore"):
        from umap.umap_ import UMAP

        # Exact neighbours spare it an approximate search, which takes longer to compile than to run.
        known = {"precomputed_knn": (nearest, distances), "force_approximation_algorithm": True}
        umap = UMAP(count, start.shape[1], init=start, n_epochs=200, random_state=0, n_jobs=1, **known)
        return np.asarray(umap.fit_transform(components))
