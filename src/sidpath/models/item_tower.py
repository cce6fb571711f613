"""An item's vector: its content, its words, its tree nodes and, some of the time, its id."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from sidpath.index.ragged import Ragged, weighted_sums
from sidpath.models.features import Catalogue
from sidpath.models.layers import Dropout, small_table
from sidpath.models.options import RecommenderOptions
from sidpath.models.row_table import RowTable


class ItemTower(nn.Module):
    def __init__(
        self, content: int, words: int, prefixes: int, items: int, options: RecommenderOptions
    ) -> None:
        super().__init__()
        width, self.id_dropout = options.size, options.id_dropout
        self.project = nn.Sequential(
            Dropout(options.content_dropout), nn.Linear(content, width, bias=False)
        )
        self.word_table = small_table(max(words, 1), width)
        self.word_dropout = Dropout(options.content_dropout)
        self.node_table = RowTable(prefixes, width, 0.02)
        self.id_table = RowTable(items, width, 0.02)

    def forward(self, catalogue: Catalogue, rows: Tensor, prefixes: Tensor, ids: Tensor) -> Tensor:
        """Unit vectors of some rows of `catalogue`. An id of -1 is one that was never learnt."""
        first = catalogue.word_offsets[rows]
        count = catalogue.word_offsets[rows + 1] - first
        bags = Ragged.ranges(first, count)
        weights = self.word_dropout(count.float().rsqrt()[bags.row])
        share: Tensor | float = 1 - self.id_dropout
        if self.training:
            share = torch.rand(len(rows), device=rows.device) >= self.id_dropout
        nodes, slot = prefixes.unique(return_inverse=True)
        return F.normalize(
            weighted_sums(self.word_table, bags.offsets, catalogue.words[bags.column], weights)
            + self.project(catalogue.content.index_select(0, rows))
            + F.embedding_bag(slot, self.node_table(nodes), mode="sum")
            + self.id_table(ids.clamp(min=0)) * ((ids >= 0) * share)[:, None]
        )
