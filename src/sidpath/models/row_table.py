"""A table with a row per item or prefix, whose training step touches only the rows in use."""

import torch
from torch import Tensor, nn

from sidpath import ranks

BETA = 0.98


class RowTable(nn.Module):
    """Adam with no momentum and one second moment per row. A row catches up when next used."""

    moment: Tensor
    visited: Tensor  # the step that each row has been brought up to

    def __init__(self, rows: int, width: int, std: float) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(rows, width) * std, requires_grad=False)
        self.register_buffer("moment", torch.zeros(rows))
        self.register_buffer("visited", torch.zeros(rows))
        self.used: list[tuple[Tensor, Tensor]] = []

    def forward(self, rows: Tensor) -> Tensor:
        vectors = self.weight.index_select(0, rows)
        if self.training and torch.is_grad_enabled():
            self.used.append((rows, vectors.requires_grad_()))
        return vectors

    @torch.no_grad()
    def step(self, number: int, rate: float, decay: float, mean: "RowTable", memory: float) -> None:
        """Take step `number`, counted from 1, and update the moving average `mean`."""
        if not (used := self.used):
            return
        self.used = []
        given = ranks.gather(torch.cat([rows for rows, _ in used]))
        gradients = torch.cat([torch.zeros_like(v) if v.grad is None else v.grad for _, v in used])
        rows, slot = given.unique(return_inverse=True)
        gradient = gradients.new_zeros(len(rows), gradients.shape[1])
        gradient.index_add_(0, slot, ranks.gather(gradients), alpha=1 / ranks.count())
        weight = self.catch_up(rows, number, rate * decay, mean, memory)
        moment = self.moment[rows] + (1 - BETA) * gradient.square().mean(1)
        self.moment[rows] = moment
        size = rate / ((moment / (1 - BETA**number)).sqrt() + 1e-8)
        self.weight.index_copy_(0, rows, weight.addcmul_(gradient, size[:, None], value=-1))

    @torch.no_grad()
    def catch_up(
        self, rows: Tensor, number: int, decay: float, mean: "RowTable", memory: float
    ) -> Tensor:
        """Apply the steps that some rows sat out, and return their weights, to be written back."""
        idle = number - self.visited[rows]
        self.visited[rows] = number
        self.moment[rows] *= BETA**idle
        weight = self.weight.index_select(0, rows).mul_((1 - decay) ** idle[:, None])
        averaged = mean.weight.index_select(0, rows).lerp_(weight, 1 - memory ** idle[:, None])
        mean.weight.index_copy_(0, rows, averaged)
        return weight
