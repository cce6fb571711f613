"""Clustering a small set of points through its Gram matrix.

Once that exists, no step depends on the vectors' dimension, and it serves every restart and
every number of clusters.
"""

import numpy as np

from sidpath.tokenizers import passes
from sidpath.tokenizers.assignment import assign, satisfies
from sidpath.tokenizers.compiled import compiled
from sidpath.tokenizers.points import Points

MARGIN = 1e-5  # a later candidate wins only by this much, so rounding does not pick the winner


class Gram:
    def __init__(self, points: Points) -> None:
        vectors = passes.centred(points.matrix, points.rows, points.scale)
        self.dots = vectors @ vectors.T

    def distances(self, labels: np.ndarray, weights: np.ndarray, k: int) -> np.ndarray:
        return centre_distances(self.dots, labels, weights, k)


@compiled
def search(
    gram: np.ndarray,
    least: int,
    most: int,
    share: np.ndarray,
    weights: np.ndarray,
    rho: float,
    capacity: int,
    restarts: int,
    iterations: int,
    patience: int,
    seed: int,
) -> np.ndarray:
    """[n, k] distances to the k-means centres, for the k with the best constrained silhouette.

    One start for each k adds a cluster to the solution for k - 1; the others are fresh.
    """
    np.random.seed(seed)  # of this thread's own generator
    n, pairwise = len(gram), euclidean(gram)
    ones, best_k, best_score = np.ones(n, np.float32), 0, -np.inf
    best = distances = np.zeros((n, 0), np.float32)
    for k in range(least, most + 1):
        lowest, clusters = np.inf, np.zeros(n, np.int64)
        for restart in range(restarts):
            labels = seeded(gram, distances[:, : 0 if restart else k - 1], k)
            distortion = hartigan(gram, labels, k, iterations)
            if distortion < lowest - MARGIN:
                lowest, clusters = distortion, labels
        distances = centre_distances(gram, clusters, ones, k)
        labels = assign(distances, weights, share, rho, capacity)
        score = silhouette(pairwise, labels, weights, k)
        if not satisfies(labels, share, rho):
            score -= 2  # below every split that does
        if score > best_score + MARGIN:
            best_k, best_score, best = k, score, distances
        elif k - best_k >= patience:
            break
    return best


@compiled
def euclidean(gram: np.ndarray) -> np.ndarray:
    squares, distances = np.diag(gram).copy(), np.empty_like(gram)
    for i in range(len(gram)):
        row, out = gram[i], distances[i]
        for j in range(len(row)):
            out[j] = np.sqrt(max(squares[i] + squares[j] - row[j] - row[j], np.float32(0)))
    return distances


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
def seeded(gram: np.ndarray, distances: np.ndarray, k: int) -> np.ndarray:
    """k-means++: the labels once centres are added to those of [n, fewer than k] `distances`."""
    n, squares = len(gram), np.diag(gram).copy()
    labels, nearest = np.zeros(n, np.int64), np.full(n, 5, np.float32)  # beyond any distance
    for i in range(n):
        for c in range(distances.shape[1]):
            if distances[i, c] < nearest[i]:
                nearest[i], labels[i] = distances[i, c], c
    for c in range(distances.shape[1], k):
        left, seed = np.random.random() * nearest.sum(), 0
        while seed < n - 1 and left >= nearest[seed]:
            left -= nearest[seed]
            seed += 1
        row = gram[seed]
        for i in range(n):
            distance = max(squares[i] + squares[seed] - row[i] - row[i], np.float32(0))
            labels[i] = c if distance < nearest[i] else labels[i]
            nearest[i] = min(distance, nearest[i])
    return labels


@compiled
def hartigan(gram: np.ndarray, labels: np.ndarray, k: int, iterations: int) -> float:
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
    # Joining cluster c costs (own * size - 2 * dot + square / size) / (size + 1).
    by_own = np.empty(k, np.float32)
    by_dot = np.empty(k, np.float32)
    alone = np.empty(k, np.float32)

    def price(c: int) -> None:
        by_own[c], by_dot[c] = size[c] / (size[c] + 1), 2 / (size[c] + 1)
        alone[c] = square[c] / max(size[c], 1) / (size[c] + 1)

    for c in range(k):
        price(c)
    for _ in range(iterations):
        moves = 0
        for i in range(n):
            home, own = labels[i], gram[i, i]
            m = size[home]
            if m < 2:
                continue
            best = home
            least = np.float32((own * m - 2 * dots[home, i] + square[home] / m) / (m - 1) - 1e-6)
            for c in range(k):
                cost = own * by_own[c] - dots[c, i] * by_dot[c] + alone[c]
                if cost < least and c != home:
                    best, least = c, cost
            if best != home:
                square[home] += own - 2 * dots[home, i]
                square[best] += own + 2 * dots[best, i]
                size[home] -= 1
                size[best] += 1
                price(home)
                price(best)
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
    twice = (2 / total).astype(np.float32)
    squares = (square / total / total).astype(np.float32)
    distances = np.empty((n, k), np.float32)
    for i in range(n):
        for c in range(k):
            distances[i, c] = gram[i, i] + squares[c] - twice[c] * dots[c, i]
    return distances


@compiled
def silhouette(distances: np.ndarray, labels: np.ndarray, weights: np.ndarray, k: int) -> float:
    """The weighted mean silhouette, from [n, n] Euclidean distances. A singleton scores 0."""
    n = len(labels)
    sums = group_sums(distances, labels, np.ones(n, np.float32), k)
    size = np.zeros(k)
    for label in labels:
        size[label] += 1
    outside = np.full(n, np.inf, np.float32)
    for c in range(k):
        if size[c] > 0:
            row, factor = sums[c], np.float32(1 / size[c])
            for i in range(n):
                outside[i] = outside[i] if labels[i] == c else min(outside[i], row[i] * factor)
    score = 0.0
    for i in range(n):
        if 1 < size[labels[i]] < n:
            inside = sums[labels[i], i] / (size[labels[i]] - 1)
            score += weights[i] * (outside[i] - inside) / max(inside, outside[i], 1e-12)
    return score / weights.sum()
