"""The trie of a catalogue's SIDs, as flat arrays."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Trie:
    """Nodes are numbered level by level from the root, 0, so siblings are consecutive.

    Entries are the items sorted by SID, so those beneath any node are consecutive too. A SID
    may hold several.
    """

    first_child: np.ndarray  # [nodes + 1]
    token: np.ndarray  # [nodes]
    first_entry: np.ndarray  # [nodes]
    size: np.ndarray  # [nodes] entries beneath
    entry_item: np.ndarray  # [entries] row in the catalogue
    entry_path: np.ndarray  # [entries, length] the node at each level
    item_entry: np.ndarray  # [items]
    listed: np.ndarray  # [items] may be returned; the others are only read in histories

    @classmethod
    def build(cls, codes: np.ndarray, listed: np.ndarray | None = None) -> "Trie":
        """From each item's tokens, [items, length]."""
        order = np.lexsort(codes.T[::-1])
        codes = codes[order]
        opens = np.arange(len(codes)) == 0  # whether an entry is the first of its node
        path = np.zeros(codes.shape, np.int64)
        root = np.zeros(1, np.int64)
        parents, tokens, firsts, sizes = [], [root], [root], [root + len(codes)]
        nodes = 1
        for level, column in enumerate(codes.T):
            opens[1:] |= column[1:] != column[:-1]
            first = np.flatnonzero(opens)
            path[:, level] = nodes + opens.cumsum() - 1
            parents.append(path[first, level - 1] if level else np.zeros_like(first))
            tokens.append(column[first])
            firsts.append(first)
            sizes.append(np.diff(first, append=len(codes)))
            nodes += len(first)
        return cls(
            first_child=1 + np.concatenate(parents).searchsorted(np.arange(nodes + 1)),
            token=np.concatenate(tokens),
            first_entry=np.concatenate(firsts),
            size=np.concatenate(sizes),
            entry_item=order,
            entry_path=path,
            item_entry=order.argsort(),
            listed=np.ones(len(codes), bool) if listed is None else np.array(listed),
        )

    @property
    def length(self) -> int:
        return self.entry_path.shape[1]

    def prefixes(self) -> list[int]:
        """The number of nodes at each level."""
        return (self.entry_path[-1] - self.entry_path[0] + 1).tolist()
