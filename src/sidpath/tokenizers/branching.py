"""Splitting one node: how many children it gets, and which items go to each."""

import math
from dataclasses import dataclass

import numpy as np

from sidpath.tokenizers import kernels
from sidpath.tokenizers.assignment import assign, satisfies
from sidpath.tokenizers.options import TreeOptions
from sidpath.tokenizers.points import Gram, Points

MARGIN = 1e-5  # a later candidate wins only by this much, so rounding does not pick the winner


@dataclass(frozen=True)
class Split:
    labels: np.ndarray  # [n] child of each item; no child is empty
    centres: np.ndarray  # [k, d]
    relaxed: bool  # some child has less than rho of the mass


@dataclass(frozen=True)
class Rules:
    """What a split of one set of items must respect."""

    share: np.ndarray  # [n] of the set's mass
    weights: np.ndarray  # [n] in centres, costs and silhouette
    rho: float
    capacity: int
    rounds: int

    @classmethod
    def of(cls, mass: np.ndarray, capacity: int, options: TreeOptions) -> "Rules":
        n = len(mass)
        share = mass / mass.sum() if mass.any() else np.full(n, 1 / n)
        v2 = options.constraint == "v2"
        # An item without mass keeps a little weight, or every child would cost it the same.
        weights = (share * n).clip(min=1e-3) if v2 else np.ones(n)
        rho = 0.0 if options.constraint == "none" else options.rho
        return cls(share, weights.astype(np.float32), rho, capacity, options.rounds if v2 else 1)

    def most_children(self) -> int:
        """An item heavier than rho wastes its excess: it cannot be shared between children."""
        if self.rho == 0:
            return len(self.share)
        return int(np.minimum(self.share / self.rho, 1).sum() + 1e-9)


def split_node(
    points: Points, mass: np.ndarray, levels: int, options: TreeOptions, rng: np.random.Generator
) -> Split:
    """Split a node that has `levels` levels of the tree beneath it."""
    n = len(points)
    rules = Rules.of(mass, min(n, options.base**levels), options)
    counts = _child_counts(rules, levels, options)
    size = max(options.sample, 2 * counts[0])
    if counts[0] == 1:
        labels = np.zeros(n, np.int64)
    elif n <= size:
        labels, _ = _search(Gram(points), counts, rules, options, rng)
    else:
        drawn = np.sort(rng.choice(n, size, replace=False))
        scaled = Rules.of(mass[drawn], math.ceil(rules.capacity * size / n), options)
        counts = range(counts.start, min(counts.stop, size))
        labels, k = _search(Gram(points[drawn]), counts, scaled, options, rng)
        centres = points[drawn].centres(labels, np.ones(size, np.float32), k)
        labels = constrain(points, _lloyd(points, centres, options.iterations), rules)
    used, labels = np.unique(labels, return_inverse=True)
    centres = points.centres(labels, rules.weights, len(used))
    return Split(labels, centres, not satisfies(labels, rules.share, rules.rho))


def constrain(points: Points | Gram, distances: np.ndarray, rules: Rules) -> np.ndarray:
    """Labels that respect the rules, starting from [n, k] distances to the k-means centres."""
    weights, k = rules.weights, distances.shape[1]
    rows = np.arange(len(weights))
    labels = assign(distances * weights[:, None], rules.share, rules.rho, rules.capacity)
    for _ in range(rules.rounds - 1):
        cost = points.distances(labels, weights, k) * weights[:, None]
        moved = assign(cost, rules.share, rules.rho, rules.capacity)
        # The assignment is greedy, so V2's objective falls only if a worse round is discarded.
        before, after = (
            (not satisfies(choice, rules.share, rules.rho), cost[rows, choice].sum())
            for choice in (labels, moved)
        )
        if after >= before:
            break
        labels = moved
    return labels


def _child_counts(rules: Rules, levels: int, options: TreeOptions) -> range:
    """The numbers of children to try. Capacity and the floor outrank the mass constraint."""
    n = len(rules.share)
    least = math.ceil(n / rules.capacity)
    if options.leaf_size:
        floor = math.ceil((n / options.leaf_size) ** (1 / levels) - 1e-9)
        least = max(least, min(floor, options.base))
    most = min(options.base, n - 1, rules.most_children())
    if least == 1 and (most < 2 or n <= options.leaf_size):
        return range(1, 2)
    least = max(least, 2)
    return range(least, max(least, most) + 1)


def _search(
    gram: Gram, counts: range, rules: Rules, options: TreeOptions, rng: np.random.Generator
) -> tuple[np.ndarray, int]:
    """The labels with the best silhouette, and their number of clusters."""
    ones = np.ones(len(gram.dots), np.float32)
    best_k, best_score, best_labels = 0, -np.inf, np.empty(0)
    distances = None
    for k in counts:
        distances = gram.distances(_kmeans(gram, k, distances, options, rng), ones, k)
        labels = constrain(gram, distances, rules)
        score = kernels.silhouette(gram.pairwise, labels, rules.weights, k)
        if not satisfies(labels, rules.share, rules.rho):
            score -= 2  # below every split that does
        if score > best_score + MARGIN:
            best_k, best_score, best_labels = k, score, labels
        elif k - best_k >= options.patience:
            break
    return best_labels, best_k


def _kmeans(
    gram: Gram, k: int, previous: np.ndarray | None, options: TreeOptions, rng: np.random.Generator
) -> np.ndarray:
    """The best of several starts. The first adds one cluster to the solution for k - 1."""
    least, best = np.inf, np.empty(0)
    for restart in range(options.restarts):
        start = previous
        if restart or start is None:
            start = gram.pairwise[rng.integers(len(gram.dots)), :, None] ** 2
        labels, opened = start.argmin(1), start.shape[1]
        kernels.add_seeds(gram.dots, labels, start.min(1), opened, rng.random(k - opened))
        distortion = kernels.hartigan(gram.dots, labels, k, options.iterations)
        if distortion < least - MARGIN:
            least, best = distortion, labels
    return best


def _lloyd(points: Points, centres: np.ndarray, iterations: int) -> np.ndarray:
    """Settle centres found on a sample over all the points; return the [n, k] distances."""
    ones = np.ones(len(points), np.float32)
    distances = points.distances_to(centres)
    for _ in range(iterations):
        labels = distances.argmin(1)
        distances = points.distances(labels, ones, len(centres))
        if (distances.argmin(1) != labels).mean() < 0.01:
            break
    return distances
