"""What a tree's splits achieved, for reports."""

from typing import Any

import numpy as np
import polars as pl

from sidpath.index.sid_index import sid_text
from sidpath.tokenizers.assignment import TOLERANCE
from sidpath.tokenizers.options import TreeOptions
from sidpath.tokenizers.tree import Tree


def relaxed_nodes(
    tree: Tree, nodes: np.ndarray, mass: np.ndarray, options: TreeOptions
) -> list[dict[str, Any]]:
    """The nodes where a child has less than rho of the mass."""
    if not options.least_share:
        return []
    held, inner = tree.masses(nodes, mass), tree.levels[-1].start
    least = np.minimum.reduceat(held, tree.first_child[:inner])
    short = np.flatnonzero(least < (options.rho - TOLERANCE) * held[:inner])
    found = split_table(tree)[short].select(
        "prefix", "items", least_share=least[short] / held[short]
    )
    return found.to_dicts()


def split_table(tree: Tree) -> pl.DataFrame:
    """A row per inner node: prefix, items, children and the distortion that its split gains."""
    names = [
        sid_text(tree.prefixes(np.arange(at.start, at.stop), depth))
        for depth, at in enumerate(tree.levels[:-1], 1)
    ]
    inner = slice(tree.levels[-1].start)
    columns = {
        "items": tree.size[inner],
        "children": np.diff(tree.first_child)[inner],
        "gain": tree.gains()[inner],
    }
    return pl.DataFrame({"prefix": pl.concat([pl.Series([""]), *names]), **columns})
