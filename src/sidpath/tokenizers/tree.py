"""A fitted tree: growing it from the top, and placing new items in it."""

import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from sidpath.errors import InputError
from sidpath.tokenizers.branching import Split, split_node
from sidpath.tokenizers.options import TreeOptions
from sidpath.tokenizers.points import Points

TYPICAL_BRANCHING = 24


@dataclass
class Tree:
    """Nodes are numbered within their level, and a node's children are consecutive."""

    offsets: list[np.ndarray]  # per level, [parents + 1]: where each parent's children start
    centres: list[np.ndarray]  # per level, [nodes, d] float16
    issued: np.ndarray  # [leaves] ranks handed out so far, to removed items too
    base: int

    def place(self, points: Points) -> np.ndarray:
        """[n, length] new SIDs: at each level the nearest child with room, then the next rank."""
        room = [self.base - self.issued]
        for offsets in self.offsets[:0:-1]:
            room.insert(0, np.add.reduceat(room[0], offsets[:-1]))
        if len(points) > room[0].sum():
            raise InputError(
                f"The tree has room for {room[0].sum()} more items, not {len(points)}. Rebuild it."
            )
        paths = self.descend(points, room)
        leaves = np.zeros(len(points), np.int64)
        for offsets, tokens in zip(self.offsets, paths.T, strict=True):
            leaves = offsets[leaves] + tokens
        ranks = self.issued[leaves] + _ranks(leaves, np.arange(len(points)))
        self.issued = self.issued + np.bincount(leaves, minlength=len(self.issued))
        return np.column_stack([paths, ranks]).astype(np.int32)

    def descend(self, points: Points, room: list[np.ndarray] | None = None) -> np.ndarray:
        """[n, levels] tokens of the nearest child at each level, among those with `room`."""
        paths = np.zeros((len(points), len(self.offsets)), np.int32)
        node = np.zeros(len(points), np.int64)
        for level, (offsets, centres) in enumerate(zip(self.offsets, self.centres, strict=True)):
            for parent, rows in groups(node):
                children = slice(offsets[parent], offsets[parent + 1])
                distances = points[rows].distances_to(centres[children].astype(np.float32))
                free = (
                    room[level][children].copy() if room else np.full(len(distances.T), len(rows))
                )
                paths[rows, level] = _nearest_with_room(distances, free)
            node = offsets[node] + paths[:, level]
        return paths


def groups(labels: np.ndarray) -> list[tuple[int, np.ndarray]]:
    """Each label that occurs, in order, with the positions that have it."""
    order = labels.argsort(kind="stable")
    values, starts = np.unique(labels[order], return_index=True)
    return list(zip(values.tolist(), np.split(order, starts)[1:], strict=True))


def grow(
    points: Points, mass: np.ndarray, options: TreeOptions, threads: int
) -> tuple[Tree, np.ndarray, list[dict[str, Any]]]:
    """The tree, the [n, length] SIDs, and the nodes whose mass constraint was relaxed."""
    depth = sid_length(len(points), options) - 1
    codes = np.zeros((len(points), depth + 1), np.int32)
    node = np.zeros(len(points), np.int64)
    offsets, centres, relaxed = [], [], []

    def split(level: int, parent: int, rows: np.ndarray) -> Split:
        # A generator per node and BLAS on one thread make the result independent of `threads`.
        rng = np.random.default_rng([options.seed, level, parent])
        return split_node(points[rows], mass[rows], depth - level, options, rng)

    with threadpool_limits(1), ThreadPoolExecutor(threads) as pool:
        for level in range(depth):
            parents = groups(node)
            jobs = [pool.submit(split, level, parent, rows) for parent, rows in parents]
            children = []
            for (_, rows), job in zip(parents, jobs, strict=True):
                result = job.result()
                codes[rows, level] = result.labels
                children.append(result.centres.astype(np.float16))
                if result.relaxed:
                    shares = np.bincount(result.labels, mass[rows]) / (mass[rows].sum() or 1)
                    prefix = "-".join(map(str, codes[rows[0], :level]))
                    relaxed.append(
                        {"prefix": prefix, "items": len(rows), "least_share": float(shares.min())}
                    )
            offsets.append(np.cumsum([0, *map(len, children)]))
            centres.append(np.concatenate(children))
            node = offsets[-1][node] + codes[:, level]

    # Ranks are drawn at random: the order of ids or rows often tells an item's age or popularity.
    codes[:, -1] = _ranks(node, np.random.default_rng(options.seed).random(len(node)))
    return Tree(offsets, centres, np.bincount(node), options.base), codes, relaxed


def sid_length(items: int, options: TreeOptions) -> int:
    if options.length is not None:
        if items > (capacity := options.base**options.length):
            raise InputError(
                f"SIDs of length {options.length} and base {options.base} have a capacity of "
                f"{capacity} items, but there are {items}. Raise either, or leave length unset."
            )
        return options.length
    leaves = items / min(options.leaf_size or TYPICAL_BRANCHING, options.base)
    length = 1 + max(1, math.ceil(math.log(leaves, min(TYPICAL_BRANCHING, options.base))))
    while options.base**length < items:
        length += 1
    return length


def _ranks(leaves: np.ndarray, keys: np.ndarray) -> np.ndarray:
    """Each item's position within its leaf, in the order of `keys`."""
    order, sizes = np.lexsort((keys, leaves)), np.bincount(leaves)
    ranks = np.empty(len(leaves), np.int64)
    ranks[order] = np.arange(len(leaves)) - (sizes.cumsum() - sizes)[leaves[order]]
    return ranks


def _nearest_with_room(distances: np.ndarray, room: np.ndarray) -> np.ndarray:
    labels = distances.argmin(1)
    if (np.bincount(labels, minlength=len(room)) > room).any():
        for item, row in enumerate(distances):
            labels[item] = np.where(room > 0, row, np.inf).argmin()
            room[labels[item]] -= 1
    return labels
