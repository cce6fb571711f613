"""Assigning items to fixed centres under a hard capacity and a least mass per child.

Putting item i in child c costs `distances[i, c] * weights[i]`.
"""

import numpy as np

from sidpath.tokenizers.compiled import compiled

TOLERANCE = 1e-6
SWEEPS = 30
MOST_SWAPPED = 3000  # items; among more, single moves are fine enough


@compiled
def assign(
    distances: np.ndarray, weights: np.ndarray, share: np.ndarray, rho: float, capacity: int
) -> np.ndarray:
    """Quickly: the nearest centre, then the cheapest moves that capacity and mass call for."""
    labels = _nearest(distances)
    _unload(distances, weights, labels, capacity)
    _feed(distances, weights, labels, share, rho, capacity)
    return labels


def assign_well(
    distances: np.ndarray, weights: np.ndarray, share: np.ndarray, rho: float, capacity: int
) -> np.ndarray:
    """The cheapest of a few feasible starts, each improved by moves and swaps."""
    labels = _nearest(distances)
    if _fits(labels, share, rho, capacity, distances.shape[1]):
        return labels
    rules, rows = (share, rho, capacity), np.arange(len(labels))
    _unload(distances, weights, labels, capacity)
    starts = [labels, labels.copy()]
    _bid(distances, weights, starts[1], *rules)
    for start in starts:
        _feed(distances, weights, start, *rules)
    if not any(satisfies(start, share, rho) for start in starts):
        starts.append(_level(*rules, distances.shape[1]))
    feasible = [start for start in starts if satisfies(start, share, rho)]
    for start in feasible:
        _polish(distances, weights, start, *rules)
    return min(feasible, key=lambda start: distances[rows, start] @ weights, default=labels)


@compiled
def satisfies(labels: np.ndarray, share: np.ndarray, rho: float) -> bool:
    """Whether every child that has items has `rho` of the mass."""
    size, mass = _loads(labels, share, labels.max() + 1)
    return not ((size > 0) & (mass < rho - TOLERANCE)).any()


@compiled
def _fits(labels: np.ndarray, share: np.ndarray, rho: float, capacity: int, k: int) -> bool:
    size, mass = _loads(labels, share, k)
    return size.max() <= capacity and mass.min() >= rho - TOLERANCE


@compiled
def _loads(labels: np.ndarray, share: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    size, mass = np.zeros(k, np.int64), np.zeros(k)
    for i in range(len(labels)):
        size[labels[i]] += 1
        mass[labels[i]] += share[i]
    return size, mass


@compiled
def _move(
    i: int, to: int, labels: np.ndarray, share: np.ndarray, size: np.ndarray, mass: np.ndarray
) -> None:
    size[labels[i]] -= 1
    mass[labels[i]] -= share[i]
    size[to] += 1
    mass[to] += share[i]
    labels[i] = to


@compiled
def _nearest(distances: np.ndarray) -> np.ndarray:
    labels = np.zeros(len(distances), np.int64)
    for i in range(len(distances)):
        best, least = 0, distances[i, 0]
        for c in range(1, distances.shape[1]):
            if distances[i, c] < least:
                best, least = c, distances[i, c]
        labels[i] = best
    return labels


@compiled
def _unload(distances: np.ndarray, weights: np.ndarray, labels: np.ndarray, capacity: int) -> None:
    """Move items out of overfull children, those with the least regret first."""
    n, k = distances.shape
    share = np.zeros(n)
    size, mass = _loads(labels, share, k)
    while size.max() > capacity:
        regret, target = np.full(n, np.inf), np.zeros(n, np.int64)
        for i in range(n):
            for c in range(k if size[labels[i]] > capacity else 0):
                loss = (distances[i, c] - distances[i, labels[i]]) * weights[i]
                if size[c] < capacity and loss < regret[i]:
                    regret[i], target[i] = loss, c
        for i in np.argsort(regret, kind="mergesort"):
            if regret[i] < np.inf and size[labels[i]] > capacity > size[target[i]]:
                _move(i, target[i], labels, share, size, mass)


@compiled
def _feed(
    distances: np.ndarray,
    weights: np.ndarray,
    labels: np.ndarray,
    share: np.ndarray,
    rho: float,
    capacity: int,
) -> None:
    """Give each light child the cheapest mass that other children can spare."""
    n, k = distances.shape
    (size, mass), enough, price = _loads(labels, share, k), rho - TOLERANCE, np.empty(n)
    for child in range(k):
        if mass[child] >= enough:
            continue
        for i in range(n):
            loss = (distances[i, child] - distances[i, labels[i]]) * weights[i]
            price[i] = loss / max(min(share[i], rho - mass[child]), 1e-30)
        for i in np.argsort(price, kind="mergesort"):
            if mass[child] >= enough or size[child] >= capacity:
                break
            if share[i] > 0 and labels[i] != child and mass[labels[i]] - share[i] >= enough:
                _move(i, child, labels, share, size, mass)


@compiled
def _bid(
    distances: np.ndarray,
    weights: np.ndarray,
    labels: np.ndarray,
    share: np.ndarray,
    rho: float,
    capacity: int,
) -> None:
    """Light children raise what they pay for mass, and may take it from one another.

    So a shortage passes along a chain of neighbours, where `_feed` would fetch from afar.
    """
    n, k = distances.shape
    (size, mass), pays, price = _loads(labels, share, k), np.zeros(k), np.empty(n)
    for _ in range(SWEEPS):
        for child in range(k):
            if mass[child] >= rho - TOLERANCE:
                continue
            for i in range(n):
                loss = (distances[i, child] - distances[i, labels[i]]) * weights[i]
                useful = labels[i] != child and share[i] > 0
                price[i] = loss / min(share[i], rho) + pays[labels[i]] if useful else np.inf
            for i in np.argsort(price, kind="mergesort"):
                if mass[child] >= rho - TOLERANCE or size[child] >= capacity or price[i] == np.inf:
                    break
                pays[child] = max(pays[child], price[i]) * (1 + 1e-3)
                _move(i, child, labels, share, size, mass)


@compiled
def _level(share: np.ndarray, rho: float, capacity: int, k: int) -> np.ndarray:
    """Labels that spread the mass evenly, whatever they cost: the last resort of a tight bound."""
    labels = np.zeros(len(share), np.int64)
    size, mass = np.zeros(k, np.int64), np.zeros(k)
    for i in np.argsort(-share, kind="mergesort"):
        labels[i] = np.where(size < capacity, mass, np.inf).argmin()
        size[labels[i]] += 1
        mass[labels[i]] += share[i]
    for _ in range(SWEEPS * k if len(share) <= MOST_SWAPPED else 0):
        light, gain, ours, theirs = mass.argmin(), 0.0, 0, 0
        for i in np.flatnonzero(labels == light):
            for j in range(len(share)):
                step = share[j] - share[i]
                if min(step, mass[labels[j]] - step - mass[light]) > gain:
                    gain, ours, theirs = min(step, mass[labels[j]] - step - mass[light]), i, j
        if mass[light] >= rho - TOLERANCE or gain < 1e-12:
            break
        _move(ours, labels[theirs], labels, share, size, mass)
        _move(theirs, light, labels, share, size, mass)
    return labels


@compiled
def _polish(
    distances: np.ndarray,
    weights: np.ndarray,
    labels: np.ndarray,
    share: np.ndarray,
    rho: float,
    capacity: int,
) -> None:
    """While it pays and keeps the rules: move an item, or move it and another into its place."""
    n, k = distances.shape
    (size, mass), enough = _loads(labels, share, k), rho - TOLERANCE
    for _ in range(SWEEPS):
        moves = 0
        for i in range(n):
            for to in range(k):
                home = labels[i]
                gain = (distances[i, home] - distances[i, to]) * weights[i]
                if gain <= 1e-9:
                    continue
                if mass[home] - share[i] >= enough and size[to] < capacity:
                    _move(i, to, labels, share, size, mass)
                    moves += 1
                    continue
                least, stand_in = gain - 1e-9, -1
                for j in range(n if n <= MOST_SWAPPED else 0):
                    donor = labels[j]
                    loss = (distances[j, home] - distances[j, donor]) * weights[j]
                    if (
                        loss < least
                        and donor != home
                        and mass[home] - share[i] + share[j] >= enough
                    ):
                        left = mass[donor] - share[j] + (share[i] if donor == to else 0)
                        if left >= enough and (donor == to or size[to] < capacity):
                            least, stand_in = loss, j
                if stand_in >= 0:
                    _move(i, to, labels, share, size, mass)
                    _move(stand_in, home, labels, share, size, mass)
                    moves += 1
        if not moves:
            break
