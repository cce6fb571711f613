"""Blending what users take together into the vectors that are clustered."""

import numpy as np
import polars as pl
from scipy import sparse

from sidpath.embedding.embeddings import unit

WINDOW = 3  # events this close in one history count as taken together
HALF_TRUST = 10  # neighbours at which an item's behaviour counts half


def blend(vectors: np.ndarray, events: pl.DataFrame, weight: float) -> np.ndarray:
    """Each vector moved toward its neighbours', so the result stays in the space of content."""
    user, item, n = events["user"].to_numpy(), events["item"].to_numpy(), len(vectors)
    pairs = np.hstack(
        [
            np.stack([item[gap:], item[:-gap]])[:, user[gap:] == user[:-gap]]
            for gap in range(1, WINDOW + 1)
        ]
    )
    together = sparse.csr_array((np.ones(pairs.shape[1], np.float32), pairs), (n, n))
    together += together.T
    degree = together.sum(1)[:, None]
    neighbours = unit(together @ ((vectors - vectors.mean(0)) / np.sqrt(degree + 1)))
    return unit(vectors + weight * degree / (degree + HALF_TRUST) * neighbours)
