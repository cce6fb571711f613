"""Assigning items to fixed centres under a hard capacity and a least mass per child.

Putting item i in child c costs `distances[i, c] * weights[i]`.
"""

import numpy as np

from sidpath.tokenizers.annealing import anneal
from sidpath.tokenizers.compiled import compiled

TOLERANCE = 1e-6
FEW = 24
SWEEPS = 30
MOST_ANNEALED = 2000  # items; among more, each is light enough for the auction to do well
STEPS_PER_EXCESS, MOST_STEPS = 20_000_000, 4_000_000  # the more the rules cost, the more effort


@compiled
def assign(
    distances: np.ndarray, weights: np.ndarray, share: np.ndarray, rho: float, capacity: int
) -> np.ndarray:
    """Quickly: the nearest centre, then the cheapest moves that capacity and mass call for."""
    return _first_try(distances, weights, share, rho, capacity)[0]


def assign_well(
    distances: np.ndarray,
    weights: np.ndarray,
    share: np.ndarray,
    rho: float,
    capacity: int,
    content: float = 0.002,
) -> np.ndarray:
    """The better of greedy moves and an auction, improved by annealing.

    What `assign` finds will do if it is feasible and within `content` of the cost with no rules.
    """
    labels, excess = _first_try(distances, weights, share, rho, capacity)
    k, enough = distances.shape[1], rho - TOLERANCE
    if excess <= content or k * enough > 1 or k * np.ceil(enough / share.max()) > len(share):
        return labels  # good enough, or no assignment keeps the rules
    rules, rows = (share, rho, capacity), np.arange(len(labels))

    def cost(choice: np.ndarray) -> float:
        return float(distances[rows, choice] @ weights)

    def rank(choice: np.ndarray) -> tuple[bool, float]:
        return _loads(choice, share, k)[1].min() < enough, cost(choice)

    labels = min(labels, _bid(distances, weights, *rules), key=rank)
    _polish(distances, labels, *rules)
    bound = cost(_nearest(distances))
    if rho and len(labels) <= MOST_ANNEALED and rank(labels) > (False, bound * (1 + content)):
        scale = max(cost(labels) - bound, bound / 50, 1e-9)
        steps = int(min(STEPS_PER_EXCESS * scale / max(bound, 1e-9), MOST_STEPS))
        labels = anneal(distances, weights, labels, share, enough, capacity, scale, steps)
        _polish(distances, labels, *rules)
    return labels


@compiled
def satisfies(labels: np.ndarray, share: np.ndarray, rho: float) -> bool:
    """Whether every child that has items has `rho` of the mass."""
    size, mass = _loads(labels, share, labels.max() + 1)
    return not ((size > 0) & (mass < rho - TOLERANCE)).any()


@compiled
def _first_try(
    distances: np.ndarray, weights: np.ndarray, share: np.ndarray, rho: float, capacity: int
) -> tuple[np.ndarray, float]:
    """`assign`, and the share by which the rules raise its cost; infinite if it breaks them."""
    nearest, cost, bound = _nearest(distances), 0.0, 0.0
    labels = nearest.copy()
    _unload(distances, weights, labels, capacity)
    _feed(distances, weights, labels, share, rho, capacity)
    for i in range(len(labels)):
        cost += distances[i, labels[i]] * weights[i]
        bound += distances[i, nearest[i]] * weights[i]
    return labels, (cost - bound) / max(bound, 1e-9) if satisfies(labels, share, rho) else np.inf


@compiled
def _cheapest(price: np.ndarray, count: int) -> np.ndarray:
    """The positions of at least the `count` lowest finite prices, in order. A few need no sort."""
    if count > FEW:
        return np.argsort(price, kind="mergesort")[: (price < np.inf).sum()]
    left, found = price.copy(), np.empty(count, np.int64)
    for turn in range(count):
        best = 0
        for i in range(len(left)):
            best = i if left[i] < left[best] else best
        if left[best] == np.inf:
            return found[:turn]
        found[turn], left[best] = best, np.inf
    return found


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
        # As ordered integers with the column in their low bits, so that the loop has no branch.
        bits, least = distances[i].view(np.int32), np.int64(2**62)
        for c in range(len(bits)):
            least = min(least, np.int64(bits[c] ^ (bits[c] >> 31 & 0x7FFFFFFF)) << 20 | c)
        labels[i] = least & 0xFFFFF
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
            spare = share[i] > 0 and mass[labels[i]] - share[i] >= enough
            price[i] = loss / min(share[i], rho - mass[child]) if spare else np.inf
        for count in (int((rho - mass[child]) * n) + 3, FEW + 1):
            if mass[child] >= enough:
                break
            for i in _cheapest(price, count):
                wanted = mass[child] < enough and size[child] < capacity and labels[i] != child
                if wanted and mass[labels[i]] - share[i] >= enough:
                    _move(i, child, labels, share, size, mass)


@compiled
def _bid(
    distances: np.ndarray, weights: np.ndarray, share: np.ndarray, rho: float, capacity: int
) -> np.ndarray:
    """An auction: light children raise what they pay for mass, and may take it from one another.

    So a shortage passes along a chain of neighbours, where `_feed` would fetch from afar.
    """
    (n, k), labels = distances.shape, assign(distances, weights, share, 0.0, capacity)
    (size, mass), pays, price = _loads(labels, share, k), np.zeros(k), np.empty(n)
    for _ in range(SWEEPS):
        for child in range(k):
            if mass[child] >= rho - TOLERANCE:
                continue
            for i in range(n):
                loss = (distances[i, child] - distances[i, labels[i]]) * weights[i]
                useful = labels[i] != child and share[i] > 0
                price[i] = loss / min(share[i], rho) + pays[labels[i]] if useful else np.inf
            for i in _cheapest(price, int(4 * (rho - mass[child]) * n) + 8):
                pays[child] = price[i]  # in the end, that of the first item it does without
                if mass[child] >= rho - TOLERANCE or size[child] >= capacity:
                    break
                _move(i, child, labels, share, size, mass)
    _feed(distances, weights, labels, share, rho, capacity)
    return labels


@compiled
def _polish(
    distances: np.ndarray,
    labels: np.ndarray,
    share: np.ndarray,
    rho: float,
    capacity: int,
) -> None:
    """Move single items while that pays and keeps the rules."""
    n, k = distances.shape
    size, mass = _loads(labels, share, k)
    for _ in range(SWEEPS):
        moves = 0
        for i in range(n):
            for to in range(k):
                spare = mass[labels[i]] - share[i] >= rho - TOLERANCE and size[to] < capacity
                if spare and distances[i, to] < distances[i, labels[i]]:
                    _move(i, to, labels, share, size, mass)
                    moves += 1
        if not moves:
            break
