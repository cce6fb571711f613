"""Tensor operations over rows of unequal length, stored end to end."""

import warnings
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor

warnings.filterwarnings("ignore", "Sparse (CSR tensor support is in beta|invariant checks)")


@dataclass(frozen=True)
class Ragged:
    """Row r holds `column[offsets[r]:offsets[r + 1]]`."""

    offsets: Tensor  # [rows + 1]
    row: Tensor  # [entries]
    column: Tensor  # [entries]

    @classmethod
    def ranges(cls, first: Tensor, count: Tensor) -> "Ragged":
        """Row r holds `count[r]` consecutive numbers from `first[r]`."""
        offsets = torch.cat([count.new_zeros(1), count.cumsum(0)])
        row = torch.repeat_interleave(count)
        column = (first - offsets[:-1]).index_select(0, row)
        column += torch.arange(len(row), device=row.device)
        return cls(offsets, row, column)

    @classmethod
    def pairs(cls, row: Tensor, column: Tensor, rows: int) -> "Ragged":
        """From entries sorted by row."""
        return cls(torch.searchsorted(row, torch.arange(rows + 1, device=row.device)), row, column)

    @property
    def rows(self) -> int:
        return len(self.offsets) - 1

    def dots(self, queries: Tensor, table: Tensor) -> Tensor:
        """[entries] `queries[row] . table[column]`, without gathering either."""
        return _Dots.apply(queries.float().contiguous(), table.float(), self)

    def max(self, values: Tensor) -> Tensor:
        lowest = values.new_full((self.rows,), -torch.inf)
        return lowest.scatter_reduce(0, self.row, values, "amax")

    def sum(self, values: Tensor) -> Tensor:
        return values.new_zeros(self.rows).index_add(0, self.row, values)

    def log_softmax(self, logits: Tensor) -> Tensor:
        shifted = logits - self.max(logits.detach()).index_select(0, self.row)
        return shifted - self.sum(shifted.exp()).log().index_select(0, self.row)

    def top(self, scores: Tensor, k: int, ordered: bool = True) -> Tensor:
        """Positions of each row's k best finite scores, row by row; best first if `ordered`."""
        width = int(self.offsets.diff().max()) if len(scores) else 0
        if width <= k and not ordered:
            return scores.isfinite().nonzero()[:, 0]
        padded = scores.new_full((self.rows * width,), -torch.inf)
        shift = torch.arange(self.rows, device=scores.device) * width - self.offsets[:-1]
        slot = shift.index_select(0, self.row) + torch.arange(len(scores), device=scores.device)
        padded = padded.scatter_(0, slot, scores).view(self.rows, width)
        best, where = padded.topk(min(k, width), sorted=ordered)
        return (where + self.offsets[:-1, None])[best.isfinite()]


class _Dots(torch.autograd.Function):
    """torch's own backward pass of `sampled_addmm` is several times slower than these bags."""

    @staticmethod
    def forward(ctx: Any, q: Tensor, t: Tensor, at: Ragged) -> Tensor:
        ctx.save_for_backward(q, t, at.offsets, at.row, at.column)
        zeros = q.new_zeros(len(at.column))
        pattern = torch.sparse_csr_tensor(at.offsets, at.column, zeros, (len(q), len(t)))
        with torch.autocast(q.device.type, enabled=False):
            return torch.sparse.sampled_addmm(pattern, q, t.T).values()

    @staticmethod
    def backward(ctx: Any, *grads: Tensor) -> tuple:
        queries, table, offsets, row, column = ctx.saved_tensors
        (grad,) = grads
        order = column.argsort()
        by_column = Ragged.pairs(column[order], row[order], len(table))
        return (
            weighted_sums(table, offsets, column, grad),
            weighted_sums(queries, by_column.offsets, by_column.column, grad[order]),
            None,
        )


def weighted_sums(table: Tensor, offsets: Tensor, column: Tensor, weights: Tensor) -> Tensor:
    """[rows, d]: for each row, the sum of its columns' vectors times their weights."""
    return torch.nn.functional.embedding_bag(
        column, table, offsets[:-1], mode="sum", per_sample_weights=weights.contiguous()
    )
