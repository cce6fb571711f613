"""Batches for the searcher: real queries, synthetic ones, and random items as negatives."""

from dataclasses import dataclass

import numpy as np
import polars as pl
import torch
from torch import Tensor
from torch.nn import functional as F

from sidpath import ranks
from sidpath.embedding.lexicon import QUERY_WORDS
from sidpath.index.ragged import Ragged
from sidpath.models.searcher import Batch
from sidpath.models.towers import Inputs

CONTEXT_DROPOUT = 0.3  # so that a request with no history or features is answered well too


@dataclass(frozen=True)
class Side:
    """Items or queries, with what their labels say of them."""

    inputs: Inputs
    labels: Tensor  # [n, 3] category tokens, or -1
    references: Tensor  # [n, 5, width] unit vectors to distil from


class Sampler:
    def __init__(self, items: Side, queries: Side, pairs: pl.DataFrame) -> None:
        self.items, self.queries, device = items, queries, items.labels.device
        self.request, self.item = (pairs[n].to_torch().to(device) for n in ("request", "item"))
        # A request with many positives counts for more than one with few, but not in proportion.
        odds = pairs.select(pl.col("weight") / pl.col("weight").sum().over("request").sqrt())
        self.odds = torch.from_numpy(np.cumsum(odds.to_series().to_numpy())).to(device)
        self.chosen = Ragged.pairs(self.request, self.item, len(queries.inputs))

    def batch(
        self, real: int, synthetic: int, negatives: int, generate: bool, frozen: bool
    ) -> Batch:
        device = self.odds.device
        draws = torch.rand(real, dtype=torch.float64, device=device) * self.odds[-1]
        pair = torch.searchsorted(self.odds, draws)
        request = self.request[pair]
        drawn = torch.randint(len(self.items.inputs), (synthetic + negatives,), device=device)
        rows = torch.cat([self.item[pair], drawn])
        items, queries = self.items.inputs[rows], self.queries.inputs[request]
        for context in queries.vectors[1:]:
            context *= torch.rand(real, 1, device=device) > CONTEXT_DROPOUT

        # Whatever else was chosen for a query, or is its own item again, is not its negative.
        first = self.chosen.offsets[request]
        others = Ragged.ranges(first, self.chosen.offsets[request + 1] - first)
        asker = torch.cat([others.row, torch.arange(real, real + synthetic, device=device)])
        wanted = torch.cat([self.item[others.column], drawn[:synthetic]])
        listed, order = ranks.gather(rows).sort()
        first = torch.searchsorted(listed, wanted)
        found = Ragged.ranges(first, torch.searchsorted(listed, wanted, right=True) - first)
        row, column = asker[found.row], order[found.column]
        return Batch(
            queries.then(synthetic_queries(items.terms[real : real + synthetic])),
            items,
            rows,
            (row[row != column], column[row != column]),
            self.items.labels[rows],
            self.items.references[rows].float(),
            self.queries.references[request].float(),
            generate,
            frozen,
        )


def synthetic_queries(terms: Tensor) -> Tensor:
    """Two to five of each item's words, in their order. Early words, the title's, are likelier."""
    places = torch.arange(terms.shape[1], device=terms.device)
    draws = (
        torch.rand(terms.shape, device=terms.device) * (places / 12).clamp(min=1) + (terms < 0) * 99
    )
    counts = torch.randint(2, 6, (len(terms), 1), device=terms.device)
    dropped = (draws.argsort(1).argsort(1) >= counts) | (terms < 0)
    chosen = terms.masked_fill(dropped, -1).gather(1, dropped.byte().argsort(dim=1, stable=True))
    return F.pad(chosen, (0, QUERY_WORDS - terms.shape[1]), value=-1)
