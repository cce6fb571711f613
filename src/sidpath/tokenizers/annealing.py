"""Simulated annealing for the small, tight assignments that greedy moves do badly.

With a few heavy items, the mass bound is a packing problem, and the way from a poor feasible
assignment to a good one leads through infeasible ones.
"""

import numpy as np

from sidpath.tokenizers.compiled import compiled

COOLINGS, STAGES = 8, 60


@compiled
def anneal(
    distances: np.ndarray,
    weights: np.ndarray,
    start: np.ndarray,
    share: np.ndarray,
    enough: float,
    capacity: int,
    excess: float,
    steps: int,
) -> np.ndarray:
    """The cheapest feasible labels met in `steps` moves and swaps, or else `start`.

    `excess` is about what the rules cost, and sets the temperature. A light child pays a fine
    for the mass it lacks, which rises while it stays light.
    """
    (n, k), labels, best = distances.shape, start.copy(), start.copy()
    size, mass = np.bincount(labels, minlength=k), np.bincount(labels, share, k)
    fines, light = np.full(k, excess / enough / 2), (mass < enough).sum()
    cost, least, state = 0.0, np.inf if light else -1e-9, np.uint64(0x9E3779B97F4A7C15)
    for stage in range(COOLINGS * STAGES):
        heat = excess / k * 0.5 * 0.003 ** (stage % STAGES / STAGES)
        for step in range(steps // (COOLINGS * STAGES)):
            state ^= state << np.uint64(13)  # xorshift: its four quarters are four draws
            state ^= state >> np.uint64(7)
            state ^= state << np.uint64(17)
            draws = np.int64(state >> np.uint64(1))
            i = (draws & 0xFFFF) * n >> 16
            j = (draws >> 16 & 0xFFFF) * n >> 16
            swap = step & 1
            home = labels[i]
            to = labels[j] if swap else (draws >> 32 & 0xFFFF) * k >> 16
            if home == to or (size[to] >= capacity and not swap):
                continue
            moved = share[i] - swap * share[j]
            change = (distances[i, to] - distances[i, home]) * weights[i]
            change += swap * (distances[j, home] - distances[j, to]) * weights[j]
            left, joined = mass[home] - moved, mass[to] + moved
            pain = change + fines[home] * (max(enough - left, 0) - max(enough - mass[home], 0))
            pain += fines[to] * (max(enough - joined, 0) - max(enough - mass[to], 0))
            if pain > 0 and (pain > 10 * heat or (draws >> 48) > 32768 * np.exp(-pain / heat)):
                continue
            light += (
                (left < enough) + (joined < enough) - (mass[home] < enough) - (mass[to] < enough)
            )
            mass[home], mass[to], labels[i], cost = left, joined, to, cost + change
            labels[j] = home if swap else labels[j]
            size[home], size[to] = size[home] - 1 + swap, size[to] + 1 - swap
            if not light and cost < least:
                least = cost
                best[:] = labels
        for c in range(k):
            fines[c] *= 1.3 if mass[c] < enough else 0.93
    return best
