"""Other ways to give prefixes. Each returns [n, depth] tokens; a final rank makes them SIDs."""

import math

import numpy as np

from sidpath.embedding.kmeans import kmeans
from sidpath.tokenizers.assignment import assign
from sidpath.tokenizers.options import TreeOptions
from sidpath.tokenizers.points import Points

CODES = 256
BALANCING_ROUNDS = 5


def baseline_prefixes(points: Points, depth: int, options: TreeOptions) -> np.ndarray:
    n = len(points)
    if options.method == "random":
        branching = options.branching or math.ceil((n / (options.leaf_size or 1)) ** (1 / depth))
        return np.random.default_rng(options.seed).integers(branching, size=(n, depth))
    sizes = [options.branching or max(1, min(CODES, options.base, n // 8))] * depth
    if options.method.endswith("vae"):
        from sidpath.tokenizers.vae import vae_codes

        return vae_codes(
            points.dense(), sizes, options.method == "rq-vae", options.seed, options.device
        )
    return residual_kmeans(
        points.dense(), sizes, options.method == "balanced-rq-kmeans", options.seed
    )


def residual_kmeans(vectors: np.ndarray, sizes: list[int], balanced: bool, seed: int) -> np.ndarray:
    """Each level clusters what the levels before it left over."""
    residuals, columns, ones = vectors.copy(), [], np.ones(len(vectors), np.float32)
    for size in sizes:
        centres, labels = kmeans(residuals, size, seed)
        for _ in range(BALANCING_ROUNDS if balanced else 0):
            distances = (centres**2).sum(1) - 2 * residuals @ centres.T
            labels = assign(
                distances, ones, np.zeros(len(ones)), 0.0, math.ceil(len(ones) / len(centres))
            )
            centres = np.zeros_like(centres)
            np.add.at(
                centres, labels, residuals / np.bincount(labels)[labels, None].astype(np.float32)
            )
        residuals -= centres[labels]
        columns.append(labels)
    return np.stack(columns, 1)
