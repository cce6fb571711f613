"""One step of training: AdamW, the tables' own updates, and the moving average of both."""

import torch
from torch import nn

from sidpath.models.row_table import RowTable
from sidpath.training.options import LoopOptions

WARM_UP_STEPS = 50


class Optimizer:
    def __init__(self, model: nn.Module, averaged: nn.Module, options: LoopOptions) -> None:
        self.options = options
        modules = zip(model.modules(), averaged.modules(), strict=True)
        self.tables = [
            (t, m) for t, m in modules if isinstance(t, RowTable) and isinstance(m, RowTable)
        ]
        sparse = {table.weight for table, _ in self.tables}
        pairs = zip(model.parameters(), averaged.parameters(), strict=True)
        self.dense = [(weight, mean) for weight, mean in pairs if weight not in sparse]
        weights = [weight for weight in model.parameters() if weight.requires_grad]
        groups = [
            {"params": [w for w in weights if w.ndim > 1], "weight_decay": options.weight_decay},
            {"params": [w for w in weights if w.ndim <= 1], "weight_decay": 0.0},
        ]
        self.adam = torch.optim.AdamW(groups, options.learning_rate, betas=(0.9, 0.98), fused=True)
        for table, _ in self.tables:
            table.moment.zero_()
            table.visited.zero_()

    @torch.no_grad()
    def step(self, number: int) -> None:
        """Steps are numbered from 1."""
        rate, memory = self._schedule(number)
        for group in self.adam.param_groups:
            group["lr"] = rate
        self.adam.step()
        self.adam.zero_grad()
        for weight, mean in self.dense:
            mean.lerp_(weight, 1 - memory)
        for table, average in self.tables:
            table.step(number, rate, self.options.weight_decay, average, memory)

    @torch.no_grad()
    def catch_up(self, number: int) -> None:
        """Bring every row of the tables up to date, before the averaged model is read."""
        rate, memory = self._schedule(number)
        for table, mean in self.tables:
            for rows in torch.arange(len(table.weight), device=table.weight.device).split(2**14):
                decay = rate * self.options.weight_decay
                table.weight[rows] = table.catch_up(rows, number, decay, mean, memory)

    def _schedule(self, number: int) -> tuple[float, float]:
        rate = self.options.learning_rate * min(1, number / WARM_UP_STEPS)
        return rate, min(self.options.average, (number - 1) / (number + 8))
