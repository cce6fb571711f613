"""Plain k-means, for choosing representatives and first codes."""

import warnings

import numpy as np

SAMPLE = 100_000


def kmeans(vectors: np.ndarray, k: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """At most k centres, none of them empty, and the centre of each vector."""
    from sklearn.cluster import KMeans  # a second to import, which most callers' reruns skip
    from sklearn.exceptions import ConvergenceWarning

    rng = np.random.default_rng(seed)
    sample = vectors[np.sort(rng.permutation(len(vectors))[: max(SAMPLE, k)])].astype(np.float32)
    model = KMeans(min(k, len(sample)), init="random", n_init=1, max_iter=12, random_state=seed)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # on duplicates
        labels = model.fit(sample).predict(vectors.astype(np.float32, copy=False))
    used, labels = np.unique(labels, return_inverse=True)
    return model.cluster_centers_[used], labels
