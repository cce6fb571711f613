"""Assigning items to fixed centres under a hard capacity and a least mass per child."""

import numpy as np

from sidpath.tokenizers.kernels import compiled

TOLERANCE = 1e-6


def assign(cost: np.ndarray, share: np.ndarray, rho: float, capacity: int) -> np.ndarray:
    """The child of each item, given [n, k] costs and each item's share of the node's mass.

    No child gets more than `capacity` items. Each gets `rho` of the mass where greedy moves
    can arrange that: ask `satisfies`.
    """
    labels = cost.argmin(1)
    k = cost.shape[1]
    size = np.bincount(labels, minlength=k)
    while size.max() > capacity:
        crowded = np.flatnonzero(size[labels] > capacity)
        regret = cost[crowded] - cost[crowded, labels[crowded], None]
        regret[:, size >= capacity] = np.inf
        order = regret.min(1).argsort(kind="stable")
        _unload(labels, size, crowded[order], regret.argmin(1)[order], capacity)
    mass = np.bincount(labels, share, k)
    for child in mass.argsort(kind="stable"):
        if mass[child] >= rho - TOLERANCE:
            break
        regret = cost[:, child] - cost[np.arange(len(labels)), labels]
        price = regret / np.minimum(share, rho - mass[child]).clip(min=1e-30)
        order = price.argsort(kind="stable")
        _fill(labels, size, mass, share, order, child, rho - TOLERANCE, capacity)
    return labels


def satisfies(labels: np.ndarray, share: np.ndarray, rho: float) -> bool:
    """Whether every child that has items has `rho` of the mass."""
    return bool(np.bincount(labels, share)[np.bincount(labels) > 0].min() >= rho - TOLERANCE)


@compiled
def _unload(
    labels: np.ndarray, size: np.ndarray, items: np.ndarray, targets: np.ndarray, capacity: int
) -> None:
    for at in range(len(items)):
        item, target = items[at], targets[at]
        if size[labels[item]] > capacity > size[target]:
            size[labels[item]] -= 1
            size[target] += 1
            labels[item] = target


@compiled
def _fill(
    labels: np.ndarray,
    size: np.ndarray,
    mass: np.ndarray,
    share: np.ndarray,
    order: np.ndarray,
    child: int,
    rho: float,
    capacity: int,
) -> None:
    """Move items to `child`, cheapest first, from children that can spare them."""
    for item in order:
        if mass[child] >= rho or size[child] >= capacity:
            return
        donor = labels[item]
        if share[item] > 0 and donor != child and mass[donor] - share[item] >= rho:
            mass[donor] -= share[item]
            mass[child] += share[item]
            size[donor] -= 1
            size[child] += 1
            labels[item] = child
