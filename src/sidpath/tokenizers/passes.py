"""Compiled passes over some rows of a float32 matrix, each row scaled to unit length.

They read rows where they lie, so the matrix may be memory-mapped and is never copied.
"""

import numpy as np

from sidpath.tokenizers.compiled import compiled

ZERO = np.float32(0)


@compiled
def inspect(matrix: np.ndarray, rows: np.ndarray, scale: np.ndarray, prints: np.ndarray) -> None:
    """Fill in one over each row's norm (NaN if it has none), and a hash of its bits."""
    powers = np.full(matrix.shape[1], np.uint64(0x9E3779B97F4A7C15)).cumprod()
    for row in rows:
        x = matrix[row]
        bits = matrix[row].view(np.uint32)
        square = 0.0
        mixed = np.uint64(0)
        for j in range(len(x)):
            square += np.float64(x[j]) * x[j]
            mixed += np.uint64(bits[j]) * powers[j]
        scale[row] = 1 / np.sqrt(square) if 0 < square < np.inf else np.nan if square else 0
        prints[row] = mixed


@compiled
def dots(
    matrix: np.ndarray, rows: np.ndarray, scale: np.ndarray, centres: np.ndarray, out: np.ndarray
) -> None:
    """Fill [rows, centres]. Four rows meet two centres at a time, so each load is used again."""
    n, k = len(rows), len(centres)
    for i in range(0, n, 4):
        i1, i2, i3 = min(i + 1, n - 1), min(i + 2, n - 1), min(i + 3, n - 1)
        a = matrix[rows[i]]
        b = matrix[rows[i1]]
        c = matrix[rows[i2]]
        d = matrix[rows[i3]]
        for first in range(0, k, 2):
            second = min(first + 1, k - 1)
            u, v = centres[first], centres[second]
            au = bu = cu = du = av = bv = cv = dv = ZERO
            for j in range(len(u)):
                au = au + a[j] * u[j]
                bu = bu + b[j] * u[j]
                cu = cu + c[j] * u[j]
                du = du + d[j] * u[j]
                av = av + a[j] * v[j]
                bv = bv + b[j] * v[j]
                cv = cv + c[j] * v[j]
                dv = dv + d[j] * v[j]
            for at, with_u, with_v in ((i, au, av), (i1, bu, bv), (i2, cu, cv), (i3, du, dv)):
                out[at, first] = with_u * scale[rows[at]]
                out[at, second] = with_v * scale[rows[at]]


@compiled
def sums(
    matrix: np.ndarray,
    rows: np.ndarray,
    scale: np.ndarray,
    labels: np.ndarray,
    weights: np.ndarray,
    k: int,
) -> np.ndarray:
    """[k, d] the weighted sum of each cluster."""
    totals = np.zeros((k, matrix.shape[1]), np.float32)
    for i in range(len(rows)):
        total = totals[labels[i]]
        x = matrix[rows[i]]
        weight = weights[i] * scale[rows[i]]
        for j in range(len(x)):
            total[j] += weight * x[j]
    return totals


@compiled
def quantize(vectors: np.ndarray, factors: np.ndarray, out: np.ndarray) -> None:
    for i in range(len(vectors)):
        x, to, factor = vectors[i], out[i], np.float32(factors[i])
        for j in range(len(x)):
            to[j] = np.int32(np.rint(x[j] * factor))


@compiled
def centred(matrix: np.ndarray, rows: np.ndarray, scale: np.ndarray) -> np.ndarray:
    """A copy less its mean, which keeps float32 precise within a tight cluster."""
    copy = np.empty((len(rows), matrix.shape[1]), np.float32)
    mean = np.zeros(matrix.shape[1], np.float32)
    for i in range(len(rows)):
        x, to, factor = matrix[rows[i]], copy[i], scale[rows[i]]
        for j in range(len(x)):
            to[j] = x[j] * factor
            mean[j] += to[j]
    mean /= len(rows)
    for to in copy:
        for j in range(len(to)):
            to[j] -= mean[j]
    return copy


@compiled
def descend(
    matrix: np.ndarray,
    rows: np.ndarray,
    scale: np.ndarray,
    first_child: np.ndarray,
    centres: np.ndarray,
    unit: float,
    room: np.ndarray,
    avoid: np.ndarray,
    width: int,
    leaves: np.ndarray,
    costs: np.ndarray,
) -> None:
    """Fill in each row's nearest leaf, and the squared distance, keeping `width` nodes per level.

    `centres` are whole numbers of `unit`. A node with no `room`, and a row's own leaf in `avoid`,
    are passed over; a row with nowhere to go gets leaf -1.
    """
    nodes, best = np.zeros((2, width), np.int64), np.zeros(width, np.float32)
    x = np.empty(matrix.shape[1], np.float32)
    for i in range(len(rows)):
        source, factor = matrix[rows[i]], np.float32(scale[rows[i]] / unit)
        for j in range(len(x)):
            x[j] = source[j] * factor
        nodes[0, 0], kept = 0, 1
        while kept and first_child[nodes[0, 0]] < first_child[nodes[0, 0] + 1]:
            parents, kept = kept, 0
            nodes[1] = nodes[0]
            for parent in nodes[1, :parents]:
                for child in range(first_child[parent], first_child[parent + 1]):
                    if room[child] <= 0 or child == avoid[i]:
                        continue
                    centre, distance = centres[child], ZERO
                    for j in range(len(x)):
                        distance += (x[j] - np.float32(centre[j])) ** 2
                    at, kept = kept, min(kept + 1, width)
                    while at > 0 and distance < best[at - 1]:
                        if at < width:
                            nodes[0, at], best[at] = nodes[0, at - 1], best[at - 1]
                        at -= 1
                    if at < width:
                        nodes[0, at], best[at] = child, distance
        leaves[i] = nodes[0, 0] if kept else -1
        costs[i] = best[0] * unit**2 if kept else np.inf
