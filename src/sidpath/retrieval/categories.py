"""Each item's category, and confining the beam to some of them."""

from collections.abc import Sequence

import numpy as np
import polars as pl
import torch

from sidpath.decoding.beam import Guide
from sidpath.index.device_trie import DeviceTrie
from sidpath.options import unknown
from sidpath.taxonomy.taxonomy import SEPARATOR, Taxonomy, path_key

REMEMBERED = 64  # filters; working one out reads every item


class CategoryFilters:
    """For one state of the catalogue."""

    def __init__(self, categories: pl.Series, trie: DeviceTrie) -> None:
        names = categories.unique().sort()
        self.numbers = torch.tensor((categories.rank("dense") - 1).cast(pl.Int64).to_numpy())
        self.keys = [path_key(name) + SEPARATOR for name in names]
        self.taxonomy, self.trie = Taxonomy(names), trie
        self.guides: dict[tuple, Guide] = {}

    def guide(self, within: Sequence[str], outside: Sequence[str]) -> Guide:
        """Bans the prefixes that lead to no allowed item."""
        key, trie = (tuple(within), tuple(outside)), self.trie
        if key not in self.guides:
            allowed = torch.from_numpy((self._under(within) | (not within)) & ~self._under(outside))
            open_ = torch.zeros_like(trie.token, dtype=torch.bool)
            open_[trie.path[allowed[self.numbers].to(open_.device) & trie.listed]] = True
            self.guides[key] = lambda _, node: torch.where(open_[node], 0.0, -torch.inf)
            if len(self.guides) > REMEMBERED:
                del self.guides[next(iter(self.guides))]
        return self.guides[key]

    def _under(self, paths: Sequence[str]) -> np.ndarray:
        """Marks the categories that are, or lie beneath, one of `paths`."""
        for path in paths:
            if self.taxonomy.find(path) is None:
                raise unknown("category", path, self.taxonomy.paths)
        prefixes = tuple(path_key(path) + SEPARATOR for path in paths)
        return np.array([key.startswith(prefixes) for key in self.keys])
