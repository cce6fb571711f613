"""The trie as tensors, which move to a device with their model, and take changes in place."""

import numpy as np
import torch
from torch import Tensor, nn

from sidpath.index.ragged import Ragged, weighted_sums
from sidpath.index.tables import PairTable, grown
from sidpath.index.trie import Trie


class DeviceTrie(nn.Module):
    """A node's members are a prefix's children, or the items of a whole SID.

    They are `members[first[node]:][:count[node]]`. A list that changes is written anew at the
    end, so a change costs nothing in proportion to the catalogue, and no number ever moves.
    """

    token: Tensor
    first: Tensor
    count: Tensor
    members: Tensor
    size: Tensor  # [nodes] items beneath
    available: Tensor  # [nodes] those of them that are listed
    path: Tensor  # [items, length] nodes
    listed: Tensor  # [items] may be returned; the others are only read in histories

    def __init__(self, trie: Trie) -> None:
        super().__init__()
        self.length, nodes = trie.length, len(trie.token)
        self.prefixes = sid = int(trie.entry_path[0, -1])  # as built, later nodes are whole SIDs
        self.levels = [*trie.entry_path[0].tolist(), nodes]  # where each began, as built
        path = trie.entry_path[trie.item_entry]
        arrays = {
            "token": trie.token,
            "first": np.append(trie.first_child[:sid], nodes + trie.first_entry[sid:]),
            "count": np.append(np.diff(trie.first_child[: sid + 1]), trie.size[sid:]),
            "members": np.append(np.arange(nodes), trie.entry_item),
            "size": trie.size,
            "available": np.bincount(path[trie.listed].ravel(), minlength=nodes),
            "path": path,
            "listed": trie.listed,
        }
        for name, array in arrays.items():
            self.register_buffer(name, torch.tensor(array), persistent=False)

    def members_of(self, nodes: Tensor) -> Ragged:
        at = Ragged.ranges(self.first.index_select(0, nodes), self.count.index_select(0, nodes))
        return Ragged(at.offsets, at.row, self.members.index_select(0, at.column))

    def codes(self, items: Tensor) -> Tensor:
        """[..., length] tokens."""
        return self.token[self.path[items]]

    def find(self, codes: Tensor) -> Tensor:
        """The nodes along each row of tokens; 0 from where the trie lacks them."""
        path = codes.new_zeros(len(codes), codes.shape[1] + 1)
        for level, tokens in enumerate(codes.T):
            path[:, level + 1] = self._child(path[:, level], tokens)
        return path[:, 1:] * (path[:, 1:] > 0).cumprod(1)

    def means(self, vectors: Tensor) -> Tensor:
        """[nodes, d]: the mean vector of the items beneath each node of a trie as built."""
        table = grown(vectors.new_empty(0, vectors.shape[1]), len(self.token))
        for level in reversed(range(self.length)):
            nodes = torch.arange(*self.levels[level : level + 2], device=table.device)
            for part in nodes.split(2**16):
                self.average(table, vectors, part, level)
        return table

    def average(self, table: Tensor, vectors: Tensor, nodes: Tensor, level: int) -> None:
        """Work out some nodes' rows of `table`, from their items' `vectors` or their children's."""
        members, whole = self.members_of(nodes), level == self.length - 1
        shares = (1 if whole else self.size[members.column]) / self.size[nodes][members.row].clamp(
            min=1
        )
        table[nodes] = weighted_sums(
            vectors if whole else table, members.offsets, members.column, shares
        )

    def place(self, items: Tensor, codes: Tensor) -> Tensor:
        """Give distinct items these SIDs; a new one is unlisted. Returns old and new paths."""
        for name in ("path", "listed"):
            setattr(self, name, grown(getattr(self, name), int(items.max()) + 1))
        old, new = self.path[items], self._make(codes)
        known, moved = old[:, 0] > 0, old[:, -1] != new[:, -1]
        for paths, step, rows in ((old[known], -1, items[known]), (new, 1, items)):
            self._add(self.size, paths, torch.full_like(rows, step))
            self._add(self.available, paths, self.listed[rows] * step)
        self.path[items] = new
        left = old[known & moved, -1].unique()
        members = self.members_of(left)
        stays = self.path[members.column, -1] == left[members.row]
        self._write(left, members.row[stays], members.column[stays])
        self._join(new[moved, -1], items[moved])
        return torch.cat([old[known], new])

    def relist(self, items: Tensor, listed: Tensor) -> None:
        """Say whether some distinct items may be returned."""
        self._add(self.available, self.path[items], listed.long() - self.listed[items].long())
        self.listed[items] = listed

    def _child(self, nodes: Tensor, tokens: Tensor) -> Tensor:
        children = self.members_of(parents := nodes.unique())
        owner, child = parents[children.row], children.column
        return PairTable(owner, self.token[child], child, "amax")(nodes, tokens)

    def _make(self, codes: Tensor) -> Tensor:
        """The nodes along each row of tokens, adding those that the trie lacks."""
        path = [codes.new_zeros(len(codes))]
        for tokens in codes.T:
            found, nodes = self._child(path[-1], tokens), len(self.token)
            keys, slot = (path[-1] << 32 | tokens)[found == 0].unique(return_inverse=True)
            for name in ("token", "first", "count", "size", "available"):
                setattr(self, name, grown(getattr(self, name), nodes + len(keys)))
            self.token[nodes:] = keys & 0xFFFFFFFF
            self._join(keys >> 32, nodes + torch.arange(len(keys), device=keys.device))
            found[found == 0] = nodes + slot
            path.append(found)
        return torch.stack(path[1:], 1)

    def _join(self, nodes: Tensor, newcomers: Tensor) -> None:
        nodes, slot = nodes.unique(return_inverse=True)
        old = self.members_of(nodes)
        row, order = torch.cat([old.row, slot]).sort(stable=True)
        self._write(nodes, row, torch.cat([old.column, newcomers])[order])

    def _write(self, nodes: Tensor, row: Tensor, members: Tensor) -> None:
        offsets, end = Ragged.pairs(row, members, len(nodes)).offsets, len(self.members)
        self.members = grown(self.members, end + len(members))
        self.members[end:] = members
        self.first[nodes], self.count[nodes] = end + offsets[:-1], offsets.diff()

    def _add(self, counts: Tensor, paths: Tensor, steps: Tensor) -> None:
        counts.index_add_(0, paths.flatten(), steps.repeat_interleave(self.length))
