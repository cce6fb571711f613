"""The trie's arrays as tensors, which move to a device with the model that holds them."""

import torch
from torch import Tensor, nn

from sidpath.index.ragged import Ragged
from sidpath.index.trie import Trie


class DeviceTrie(nn.Module):
    first_child: Tensor
    token: Tensor
    first_entry: Tensor
    size: Tensor
    entry_item: Tensor
    entry_path: Tensor
    item_entry: Tensor
    listed: Tensor
    available: Tensor  # [nodes] entries of listed items beneath

    def __init__(self, trie: Trie) -> None:
        super().__init__()
        for name, array in vars(trie).items():
            self.register_buffer(name, torch.tensor(array), persistent=False)
        paths = self.entry_path[self.listed[self.entry_item]].flatten()
        self.register_buffer("available", paths.bincount(minlength=len(self.token)), False)
        self.length = trie.length
        self.nodes = len(trie.token)
        self.first_sid = int(trie.entry_path[0, -1])  # nodes from here on are whole SIDs

    def children_of(self, nodes: Tensor) -> Ragged:
        first = self.first_child[nodes]
        return Ragged.ranges(first, self.first_child[nodes + 1] - first)

    def entries_of(self, nodes: Tensor) -> Ragged:
        return Ragged.ranges(self.first_entry[nodes], self.size[nodes])

    def path_of(self, items: Tensor) -> Tensor:
        """[..., length] nodes."""
        return self.entry_path[self.item_entry[items]]

    def means(self, vectors: Tensor) -> Tensor:
        """[nodes, d]: the mean vector of the items beneath each node; zero for the root."""
        sums = vectors.new_zeros(self.nodes, vectors.shape[1])
        listed = vectors[self.entry_item]
        for nodes in self.entry_path.T:
            sums.index_add_(0, nodes, listed)
        return sums.div_(self.size[:, None])
