"""A fitted tree: the centre of each prefix, which new items descend."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from sidpath.errors import InputError
from sidpath.index.trie import Trie
from sidpath.tokenizers import passes
from sidpath.tokenizers.points import Points
from sidpath.tokenizers.slots import lookup, positions, prefix_keys

UNIT = 2.0**-15 * 1.001  # centres are kept as 16-bit multiples of this
LEAVES_AT_ONCE = 1024


@dataclass(frozen=True)
class Tree:
    """Nodes are numbered as in a trie: level by level from the root, 0."""

    first_child: np.ndarray  # [nodes + 1]
    token: np.ndarray  # [nodes]
    centres: np.ndarray  # [nodes, d] int16: the mean of each node's items
    size: np.ndarray  # [nodes] items
    square: np.ndarray  # [nodes] the squared length of the centre

    @classmethod
    def of(cls, prefixes: np.ndarray, points: Points) -> tuple["Tree", np.ndarray]:
        """From each item's [n, depth] tokens. Also gives the [n, depth] nodes of each item."""
        trie = Trie.build(prefixes)
        nodes = len(trie.token)
        edges = [0, *trie.entry_path[0].tolist(), len(trie.token)]
        centres = np.empty((nodes, points.matrix.shape[1]), np.int16)
        square = np.empty(nodes)
        ones, parents = np.ones(len(points), np.float32), _parents(trie.first_child)
        upper = np.zeros((edges[-2], centres.shape[1]))  # sums of the nodes above the leaves

        def keep(at: slice, sums: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            """Store some nodes' centres; return their parents and what they add to each."""
            squares = np.einsum("ij,ij->i", sums, sums)
            square[at] = squares / trie.size[at] ** 2
            passes.quantize(sums, 1 / UNIT / trie.size[at], centres[at])
            above, starts = np.unique(parents[at], return_index=True)
            return above, np.stack([part.sum(0) for part in np.split(sums, starts[1:])])

        def leaves(first: int) -> tuple[np.ndarray, np.ndarray]:
            last = min(first + LEAVES_AT_ONCE, nodes) - 1
            entries = slice(trie.first_entry[first], trie.first_entry[last] + trie.size[last])
            rows = points.rows[trie.entry_item[entries]]
            labels = trie.entry_path[entries, -1] - first
            sums = passes.sums(points.matrix, rows, points.scale, labels, ones, last + 1 - first)
            return keep(slice(first, last + 1), sums)

        with ThreadPoolExecutor(points.threads) as pool:
            for above, sums in pool.map(leaves, range(edges[-2], nodes, LEAVES_AT_ONCE)):
                upper[above] += sums
        for start, end in reversed(list(pairwise(edges[:-1]))):
            above, sums = keep(slice(start, end), upper[start:end])
            upper[above] += sums * (start > 0)
        return cls(trie.first_child, trie.token, centres, trie.size, square), trie.entry_path[
            trie.item_entry
        ]

    @cached_property
    def parent(self) -> np.ndarray:
        return _parents(self.first_child)

    @cached_property
    def levels(self) -> list[slice]:
        """The nodes of each level below the root."""
        edges = [1]
        while edges[-1] < len(self.token):
            edges.append(int(self.first_child[edges[-1]]))
        return [slice(*pair) for pair in pairwise(edges)]

    @cached_property
    def keys(self) -> np.ndarray:
        """[nodes] a hash of each prefix, which is the same in any tree."""
        levels = enumerate(self.levels, 1)
        below = [
            prefix_keys(self.prefixes(np.arange(at.start, at.stop), depth)) for depth, at in levels
        ]
        return np.concatenate([np.zeros(1, np.uint64), *below])

    def prefixes(self, nodes: np.ndarray, depth: int | None = None) -> np.ndarray:
        """[n, depth] tokens of nodes at that depth; by default, leaves."""
        tokens = np.empty((len(nodes), len(self.levels) if depth is None else depth), np.int32)
        for level in reversed(range(tokens.shape[1])):
            tokens[:, level], nodes = self.token[nodes], self.parent[nodes]
        return tokens

    def find(self, prefixes: np.ndarray) -> np.ndarray:
        """The node of each row of tokens, or -1."""
        return lookup(prefix_keys(prefixes), self.keys)

    def distortion(self, level: int = -1) -> float:
        """The mean squared distance from an item to its node's centre at one level."""
        at = self.levels[level]
        return max(1 - float(self.size[at] @ self.square[at]) / int(self.size[0]), 0)

    def masses(self, nodes: np.ndarray, mass: np.ndarray) -> np.ndarray:
        """[nodes] from each item's nodes and mass."""
        held = np.zeros(len(self.size))
        for level in (np.zeros(len(mass), np.int64), *nodes.T):
            held += np.bincount(level, mass, len(held))
        return held

    def gains(self) -> np.ndarray:
        """[nodes] how far each node's split lowers the distortion; 0 for a leaf."""
        held = self.size * self.square / self.size[0]
        gains = np.bincount(self.parent[1:], held[1:], len(held)) - held
        return np.where(np.diff(self.first_child) > 0, gains, 0)

    def distances(self, points: Points, nodes: np.ndarray) -> np.ndarray:
        """The squared distance from each point to its own node's centre."""

        def work(at: slice) -> np.ndarray:
            gaps = points[at].dense() - self.centres[nodes[at]] * np.float32(UNIT)
            return np.einsum("ij,ij->i", gaps, gaps)

        return np.concatenate(points.each(work, 2048))

    def reach(self, points: Points, nodes: np.ndarray) -> np.ndarray:
        """How far each point is along the way from the root to its node; members average 1."""

        def work(at: slice) -> np.ndarray:
            root = self.centres[0] * np.float32(UNIT)
            way = self.centres[nodes[at]] * np.float32(UNIT) - root
            return (((points[at].dense() - root) * way).sum(1) + 1e-9) / ((way * way).sum(1) + 1e-9)

        return np.concatenate(points.each(work, 2048))

    def nearest(
        self,
        points: Points,
        room: np.ndarray | None = None,
        width: int = 1,
        avoid: np.ndarray | None = None,
    ) -> tuple[np.ndarray, np.ndarray]:
        """Each point's leaf and squared distance, among leaves with `room` ([nodes]) if given."""
        room = np.ones(len(self.token), np.int64) if room is None else room.copy()
        for at in reversed(self.levels[:-1]):
            room[at] = np.add.reduceat(
                room[: self.first_child[at.stop]].clip(min=0), self.first_child[at]
            )
        avoid = np.full(len(points), -1) if avoid is None else avoid
        leaves, costs = np.empty(len(points), np.int64), np.empty(len(points))
        tree = self.first_child, self.centres, UNIT, room

        def work(at: slice) -> None:
            passes.descend(
                points.matrix,
                points.rows[at],
                points.scale,
                *tree,
                avoid[at],
                width,
                leaves[at],
                costs[at],
            )

        points.each(work, 256)
        return leaves, costs

    def place(self, points: Points, room: np.ndarray, width: int = 1) -> np.ndarray:
        """A leaf for each point. Those that find theirs full try again without it."""
        if len(points) > (free := room[self.levels[-1]].clip(min=0).sum()):
            raise InputError(
                f"The tree has room for {free} more items, not {len(points)}. Build a fresh one."
            )
        leaves, waiting = np.empty(len(points), np.int64), np.arange(len(points))
        while len(waiting):
            found, _ = self.nearest(points[waiting], room, width)
            fits = positions(found) < room[found]
            leaves[waiting[fits]], waiting = found[fits], waiting[~fits]
            room = room - np.bincount(found[fits], minlength=len(room))
        return leaves


def _parents(first_child: np.ndarray) -> np.ndarray:
    """The root is its own."""
    return np.append(0, np.arange(len(first_child) - 1).repeat(np.diff(first_child)))
