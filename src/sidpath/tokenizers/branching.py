"""Splitting one node: how many children it gets, and which items go to each."""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np

from sidpath.tokenizers.assignment import assign_well, satisfies
from sidpath.tokenizers.gram import Gram, search
from sidpath.tokenizers.options import TreeOptions
from sidpath.tokenizers.points import Points

SETTLED = 0.03  # share of the points that may still change cluster when Lloyd's rule stops
POINTS_PER_CENTRE = 256  # that settle the centres of a large node


@dataclass(frozen=True)
class Rules:
    """What a split of one set of items must respect."""

    share: np.ndarray  # [n] of the set's mass
    weights: np.ndarray  # [n] in centres, costs and silhouette
    rho: float
    capacity: int
    options: TreeOptions

    @classmethod
    def of(cls, mass: np.ndarray, capacity: int, options: TreeOptions) -> "Rules":
        n, total = len(mass), mass.sum()
        share = mass / total if total else np.full(n, 1 / n)
        # An item without mass keeps a little weight, or every child would cost it the same.
        weights = np.maximum(share * n, 1e-3) if options.constraint == "v2" else np.ones(n)
        return cls(share, weights.astype(np.float32), options.least_share, capacity, options)

    def most_children(self) -> int:
        """An item heavier than rho wastes its excess: it cannot be shared between children."""
        if self.rho == 0:
            return len(self.share)
        return int(np.minimum(self.share, self.rho).sum() / self.rho + 1e-9)

    def assign(self, distances: np.ndarray, last: bool = True) -> np.ndarray:
        content = 0.002 if last and self.options.solver != "greedy" else 1e9
        labels = assign_well(distances, self.weights, self.share, self.rho, self.capacity, content)
        if self.options.solver == "paper" and (labels != distances.argmin(1)).any():
            from sidpath.tokenizers.milp import solve

            cost = distances * self.weights[:, None]
            exact = solve(cost, self.share, self.rho, self.capacity, self.options.solver_seconds)
            if exact is not None and self.rank(distances, exact) < self.rank(distances, labels):
                return exact
        return labels

    def rank(self, distances: np.ndarray, labels: np.ndarray) -> tuple[bool, float]:
        """Lower is better: first whether the mass bound is broken, then the cost."""
        cost = distances[np.arange(len(labels)), labels] @ self.weights
        return not satisfies(labels, self.share, self.rho), cost


def split_node(
    points: Points, mass: np.ndarray, levels: int, options: TreeOptions, seed: int
) -> np.ndarray:
    """The child of each item of a node that has `levels` levels of the tree beneath it."""
    n = len(points)
    rules = Rules.of(mass, min(n, options.base**levels), options)
    counts = _child_counts(rules, levels, options)
    if counts[0] == 1:
        return np.zeros(n, np.int64)
    if options.method == "balanced-tree":
        counts = counts[:1]
        rules = Rules.of(
            np.ones(n), math.ceil(n / counts[0]), options.model_copy(update={"constraint": "none"})
        )
    if n <= (size := max(options.sample or 0, 2 * counts[0])):
        gram = Gram(points)
        return constrain(gram, _search(gram, counts, rules, seed), rules)

    drawn = np.random.default_rng(seed).choice(
        n, min(n, max(size, POINTS_PER_CENTRE * counts[0])), False
    )
    few, some = np.sort(drawn[:size]), np.sort(drawn)
    scaled = Rules.of(rules.share[few], math.ceil(rules.capacity * size / n), rules.options)
    distances = _search(Gram(points[few]), counts[: size - counts[0]], scaled, seed)
    centres = points[few].centres(
        distances.argmin(1), np.ones(size, np.float32), distances.shape[1]
    )
    centres = _lloyd(points[some], centres, options.iterations)
    return constrain(points, points.distances_to(centres), rules)


def constrain(points: Points | Gram, distances: np.ndarray, rules: Rules) -> np.ndarray:
    """Labels that respect the rules, starting from [n, k] distances to the k-means centres."""
    rounds = (rules.options.rounds or 1) if rules.options.constraint == "v2" else 1
    labels = rules.assign(distances, last=rounds == 1)
    for number in range(2, rounds + 1):
        distances = points.distances(labels, rules.weights, distances.shape[1])
        # Short of the optimum, V2's objective falls only if a worse assignment is discarded.
        moved = rules.assign(distances, last=number == rounds)
        labels = min(labels, moved, key=partial(rules.rank, distances))
    return labels


def _child_counts(rules: Rules, levels: int, options: TreeOptions) -> range:
    """The numbers of children to try. Capacity and the floor outrank the mass constraint."""
    n = len(rules.share)
    least = math.ceil(n / rules.capacity)
    if options.branching:
        fixed = max(least, min(options.branching, options.base, n))
        return range(fixed, fixed + 1)
    if options.leaf_size:
        floor = math.ceil((n / options.leaf_size) ** (1 / levels) - 1e-9)
        least = max(least, min(floor, options.base))
    most = min(options.base, n - 1, rules.most_children())
    if least == 1 and (most < 2 or n <= options.leaf_size):
        return range(1, 2)
    least = max(least, 2)
    return range(least, max(least, most) + 1)


def _search(gram: Gram, counts: range, rules: Rules, seed: int) -> np.ndarray:
    effort = rules.options.restarts, rules.options.iterations, rules.options.patience
    bounds = rules.share, rules.weights, rules.rho, rules.capacity
    return search(gram.dots, counts[0], counts[-1], *bounds, *effort, seed)


def _lloyd(points: Points, centres: np.ndarray, iterations: int) -> np.ndarray:
    """Settle centres that were found on a few points over more of them."""
    ones, labels = np.ones(len(points), np.float32), np.full(len(points), -1)
    for _ in range(iterations):
        before, labels = labels, points.distances_to(centres).argmin(1)
        centres = points.centres(labels, ones, len(centres))
        if (before != labels).mean() < SETTLED:
            break
    return centres
