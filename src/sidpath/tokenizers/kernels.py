"""Compiled loops of the clustering. They release the GIL, so nodes split on parallel threads.

Small sets of points are clustered through their Gram matrix: once it exists, no step depends
on the vectors' dimension, and it serves every restart and every number of clusters.
"""

import numpy as np
from numba import njit

compiled = njit(cache=True, nogil=True, fastmath={"reassoc", "contract", "arcp", "nsz"})


@compiled
def group_sums(rows: np.ndarray, labels: np.ndarray, weights: np.ndarray, k: int) -> np.ndarray:
    """[k, columns]: the weighted sum of each cluster's rows."""
    sums = np.zeros((k, rows.shape[1]), np.float32)
    for i in range(len(rows)):
        total, row, weight = sums[labels[i]], rows[i], weights[i]
        for j in range(len(row)):
            total[j] += weight * row[j]
    return sums


@compiled
def add_seeds(
    gram: np.ndarray, labels: np.ndarray, nearest: np.ndarray, first: int, draws: np.ndarray
) -> None:
    """k-means++, in place: open clusters `first`, `first + 1`, ..., one per draw in [0, 1)."""
    n = len(gram)
    for step in range(len(draws)):
        left = draws[step] * nearest.sum()
        seed = 0
        while seed < n - 1 and left >= nearest[seed]:
            left -= nearest[seed]
            seed += 1
        for i in range(n):
            distance = max(gram[i, i] + gram[seed, seed] - 2 * gram[seed, i], 0)
            if distance < nearest[i]:
                nearest[i] = distance
                labels[i] = first + step


@compiled
def hartigan(gram: np.ndarray, labels: np.ndarray, k: int, passes: int) -> float:
    """Move single points while that lowers the distortion, in place; return the distortion.

    Lloyd's rule stalls on small clusters in many dimensions, where each point holds its own
    centre in place. Hartigan's rule counts the shift of both centres.
    """
    n = len(gram)
    dots = group_sums(gram, labels, np.ones(n, np.float32), k)  # [k, n] point . cluster sum
    size, square = np.zeros(k), np.zeros(k)  # square: |cluster sum|^2
    trace = 0.0
    for i in range(n):
        size[labels[i]] += 1
        square[labels[i]] += dots[labels[i], i]
        trace += gram[i, i]
    for _ in range(passes):
        moves = 0
        for i in range(n):
            home, own = labels[i], gram[i, i]
            m = size[home]
            if m < 2:
                continue
            best = home
            least = (own * m - 2 * dots[home, i] + square[home] / m) / (m - 1) - 1e-6
            for c in range(k):
                m = size[c]
                cost = (own * m - 2 * dots[c, i] + square[c] / max(m, 1)) / (m + 1)
                if c != home and cost < least:
                    best, least = c, cost
            if best != home:
                square[home] += own - 2 * dots[home, i]
                square[best] += own + 2 * dots[best, i]
                size[home] -= 1
                size[best] += 1
                source, target, row = dots[home], dots[best], gram[i]
                for j in range(n):
                    source[j] -= row[j]
                    target[j] += row[j]
                labels[i] = best
                moves += 1
        if moves * 200 <= n:
            break
    for c in range(k):
        trace -= square[c] / max(size[c], 1)
    return trace


@compiled
def centre_distances(
    gram: np.ndarray, labels: np.ndarray, weights: np.ndarray, k: int
) -> np.ndarray:
    """[n, k] squared distances to the clusters' weighted means. An empty cluster's is 0."""
    n = len(gram)
    dots = group_sums(gram, labels, weights, k)
    total, square = np.full(k, 1e-30), np.zeros(k)
    for i in range(n):
        total[labels[i]] += weights[i]
        square[labels[i]] += weights[i] * dots[labels[i], i]
    distances = np.empty((n, k), np.float32)
    for i in range(n):
        for c in range(k):
            distances[i, c] = max(
                gram[i, i] + (square[c] / total[c] - 2 * dots[c, i]) / total[c], 0
            )
    return distances


@compiled
def silhouette(distances: np.ndarray, labels: np.ndarray, weights: np.ndarray, k: int) -> float:
    """The weighted mean silhouette, from [n, n] Euclidean distances. A singleton scores 0."""
    n = len(labels)
    sums = group_sums(distances, labels, np.ones(n, np.float32), k)
    size = np.zeros(k)
    for label in labels:
        size[label] += 1
    score = 0.0
    for i in range(n):
        home = labels[i]
        if 1 < size[home] < n:
            inside, outside = sums[home, i] / (size[home] - 1), np.inf
            for c in range(k):
                if c != home and size[c] > 0:
                    outside = min(outside, sums[c, i] / size[c])
            score += weights[i] * (outside - inside) / max(inside, outside, 1e-12)
    return score / weights.sum()
