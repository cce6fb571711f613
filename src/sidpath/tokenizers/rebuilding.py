"""Rebuilding a tree from the last one, so that nearly every item keeps its SID."""

from dataclasses import dataclass

import numpy as np

from sidpath.tokenizers.branching import split_node
from sidpath.tokenizers.growing import groups, grow
from sidpath.tokenizers.options import TreeOptions
from sidpath.tokenizers.points import Points
from sidpath.tokenizers.slots import lookup, lowest_free, positions
from sidpath.tokenizers.tree import Tree

WIDTH = 8  # nodes kept per level when looking for an item's best leaf
OUTGROWN, EMPTIED = 3, 0.25  # times the size that a node was born with
REAL_GAIN = 0.15  # share of its own distortion that an item must save to be moved
MOVES_PER_CHANGE = 0.25  # so that an unchanged catalogue moves nothing


@dataclass
class Rebuild:
    """`prefixes` is revised step by step. An item is `settled` while it has its old one."""

    points: Points
    mass: np.ndarray
    options: TreeOptions
    prefixes: np.ndarray  # [n, depth]
    settled: np.ndarray  # [n]
    taken: np.ndarray  # [m, depth + 1] the SIDs that a model may know
    born: dict[int, int]  # each node's size when it was made, by its key

    def run(self, changes: int, items_per_leaf: float) -> np.ndarray:
        self._place()
        if self._merge_emptied():
            self._place()
        for level in range(self.prefixes.shape[1]):
            self._split_outgrown(level)
        if changes:
            budget = int(
                min(self.options.most_moved * self.settled.sum(), MOVES_PER_CHANGE * changes)
            )
            self._open_leaves(round(len(self.points) / items_per_leaf))
            self._move(budget)
        return self.prefixes

    def _place(self) -> None:
        tree, _ = Tree.of(self.prefixes[self.settled], self.points[self.settled])
        leaves = tree.place(self.points[~self.settled], self._room(tree, arrivals=False), WIDTH)
        self.prefixes[~self.settled] = tree.prefixes(leaves)

    def _merge_emptied(self) -> bool:
        """Unsettle what is left of a branch that has withered beside its siblings."""
        tree, nodes = Tree.of(self.prefixes, self.points)
        left = tree.size / self.born_sizes(tree)
        emptied = (left < EMPTIED * np.minimum(left[tree.parent], 1))[nodes].any(1) & self.settled
        if merges := emptied.any() and not emptied[self.settled].all():
            self.settled &= ~emptied
        return bool(merges)

    def _split_outgrown(self, level: int) -> None:
        """The part with most settled items keeps the node; the others grow anew beside it."""
        tree, nodes = Tree.of(self.prefixes, self.points)
        born = np.maximum(self.born_sizes(tree), self.options.leaf_size)
        options = self.options
        big = np.flatnonzero((tree.size > OUTGROWN * born)[nodes[:, level]])
        for members in groups(nodes[big, level]) if len(big) else ():
            rows, node = big[members], nodes[big[members[0]], level]
            above = self.prefixes[rows[0], :level]
            near = (
                np.flatnonzero(nodes[:, level - 1] == nodes[rows[0], level - 1])
                if level
                else slice(None)
            )
            known = self.taken[(self.taken[:, :level] == above).all(1), level]
            free = np.setdiff1d(
                np.arange(options.base), np.append(known, self.prefixes[near, level])
            )
            count = min(len(rows) // born[node], len(free) + 1)
            if count < 2:
                continue
            below = self.prefixes.shape[1] - level - 1
            fixed = options.model_copy(update={"branching": int(count)})
            parts = groups(
                split_node(self.points[rows], self.mass[rows], below + 1, fixed, options.seed)
            )
            kept, *others = sorted(
                (rows[part] for part in parts), key=lambda r: -self.settled[r].sum()
            )
            self.born[int(tree.keys[node])] = len(kept)
            for token, part in zip(free, others, strict=False):
                self.prefixes[part, level], self.settled[part] = token, False
                self.prefixes[part, level + 1 :] = grow(
                    self.points[part], self.mass[part], below, options
                )

    def _open_leaves(self, wanted: int) -> None:
        """Make up for leaves that have emptied: the newcomers that fit worst each found one."""
        tree, nodes = Tree.of(self.prefixes, self.points)
        least, spare = (bound[nodes[:, -1]] for bound in self._bounds(tree, nodes))
        able = (tree.size[nodes[:, -1]] > 1) & (least <= self.mass) & (self.mass <= spare)
        rows = np.flatnonzero(~self.settled & able)
        rows = rows[(-self._savings(tree, nodes[:, -1], rows)).argsort(kind="stable")]
        leaves = tree.levels[-1].stop - tree.levels[-1].start
        rows = rows[positions(nodes[rows, -1]) == 0][: max(wanted - leaves, 0)]
        others = np.concatenate([self.prefixes, self.taken[:, :-1]])
        tokens = lowest_free(tree.parent[nodes[rows, -1]], tree.find(others[:, :-1]), others[:, -1])
        fits = tokens < self.options.base
        self.prefixes[rows[fits], -1] = tokens[fits]

    def _move(self, budget: int) -> None:
        """Newcomers move for any gain, and up to `budget` settled items for a real one."""
        tree, nodes = Tree.of(self.prefixes, self.points)
        home = nodes[:, -1]
        savings = self._savings(tree, home, np.arange(len(home)))
        target, cost = tree.nearest(self.points, self._room(tree, arrivals=True), WIDTH, home)
        gains = savings - cost * tree.size[target] / (tree.size[target] + 1)
        gains[self.mass > self._bounds(tree, nodes)[1][home]] = 0
        rows = np.flatnonzero(gains > np.where(self.settled, REAL_GAIN * savings, 0) + 1e-6)
        busy: set[int] = set()  # a gain holds only while nothing else changes its two leaves
        moved = []
        for row in rows[(-gains[rows]).argsort(kind="stable")].tolist():
            if budget >= self.settled[row] and busy.isdisjoint(pair := (home[row], target[row])):
                busy.update(pair)
                moved.append(row)
                budget -= int(self.settled[row])
        self.prefixes[moved], self.settled[moved] = tree.prefixes(target[moved]), False

    def _bounds(self, tree: Tree, nodes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The least mass that each node should have, and how much more it has."""
        held = tree.masses(nodes, self.mass)
        least = held[tree.parent] * self.options.least_share
        return least, held - least

    def _savings(self, tree: Tree, leaves: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """How far the distortion falls if each of `rows` leaves its leaf."""
        size = tree.size[leaves[rows]]
        return (
            tree.distances(self.points[rows], leaves[rows])
            * size
            / (size - 1).clip(min=1)
            * (size > 1)
        )

    def born_sizes(self, tree: Tree) -> np.ndarray:
        at = lookup(tree.keys, np.fromiter(self.born, np.uint64))
        return np.where(at >= 0, np.fromiter(self.born.values(), np.int64)[at], tree.size)

    def _room(self, tree: Tree, arrivals: bool) -> np.ndarray:
        """[nodes] ranks that are neither taken nor, with `arrivals`, needed by unsettled items."""
        users = np.concatenate([self.taken[:, :-1], self.prefixes[~self.settled & arrivals]])
        return (
            self.options.base - np.bincount(tree.find(users) + 1, minlength=len(tree.token) + 1)[1:]
        )
