"""Growing a tree from the top: the tokens of each item's prefix."""

import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from threadpoolctl import threadpool_limits

from sidpath.errors import InputError
from sidpath.tokenizers.branching import split_node
from sidpath.tokenizers.options import TreeOptions
from sidpath.tokenizers.points import Points

TYPICAL_BRANCHING = 24


def grow(points: Points, mass: np.ndarray, depth: int, options: TreeOptions) -> np.ndarray:
    """[n, depth] tokens."""
    codes, nodes = np.zeros((len(points), depth), np.int32), [np.arange(len(points))]

    def split(level: int, numbers: range) -> list[np.ndarray]:
        children = []
        for number in numbers:
            # A seed per node and BLAS on one thread make the result independent of the threads.
            rows, seed = nodes[number], hash((options.seed, level, number)) % 2**32
            labels = split_node(points[rows], mass[rows], depth - level, options, seed)
            codes[rows, level] = ((np.bincount(labels) > 0).cumsum() - 1)[labels]
            children += [rows[members] for members in groups(labels)] if level < depth - 1 else []
        return children

    with threadpool_limits(1), ThreadPoolExecutor(points.threads) as pool:
        for level in range(depth):
            size = len(nodes) // (32 * points.threads) + 1  # small nodes go in batches
            batches = [range(len(nodes))[at : at + size] for at in range(0, len(nodes), size)]
            nodes = [
                rows for found in pool.map(split, [level] * len(batches), batches) for rows in found
            ]
    return codes


def groups(labels: np.ndarray) -> list[np.ndarray]:
    """The positions of each label that occurs, in the labels' order."""
    sizes = np.bincount(labels)
    order = labels.astype(np.min_scalar_type(len(sizes))).argsort(kind="stable")
    return np.split(order, sizes[sizes > 0].cumsum()[:-1])


def sid_length(items: int, options: TreeOptions) -> int:
    if not items:
        raise InputError("There are no vectors to build a tree on.")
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
