"""The top of the trie, with sample titles, for people to read."""

from typing import Any

import numpy as np
import polars as pl

from sidpath.index.sid_index import SidIndex

SHOWN = (40, 8, 4)  # the largest children that are listed, by level


def outline(
    index: SidIndex,
    titles: pl.Series,
    names: list[list[str]],
    node: int = 0,
    prefix: tuple[int, ...] = (),
) -> dict[str, Any]:
    """`names` holds the category path of each token, level by level, where there is one."""
    trie, level = index.trie, len(prefix)
    children = np.arange(trie.first_child[node], trie.first_child[node + 1])
    if level >= min(len(SHOWN), trie.length - 1):
        children = children[:0]
    largest = children[(-trie.size[children]).argsort(kind="stable")][: SHOWN[level % len(SHOWN)]]
    size = int(trie.size[node])
    entries = trie.first_entry[node] + np.linspace(0, size - 1, min(size, 3)).astype(int)
    return {
        "prefix": "-".join(map(str, prefix)),
        "name": _name(names, prefix),
        "size": size,
        "titles": titles.gather(trie.entry_item[entries]).to_list(),
        "children": [
            outline(index, titles, names, c, (*prefix, int(trie.token[c]))) for c in largest
        ],
        "more": len(children) - len(largest),
    }


def _name(names: list[list[str]], prefix: tuple[int, ...]) -> str:
    paths = [level[token] for level, token in zip(names, prefix, strict=False)]
    *_, above, path = ["", "", *paths]
    return path.removeprefix(f"{above} > ")
