"""A causal encoder with one position per item, so that one pass trains every position."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from sidpath.models.layers import Dropout, feed_forward
from sidpath.models.marks import STEPS
from sidpath.models.options import RecommenderOptions


class Block(nn.Module):
    def __init__(self, options: RecommenderOptions) -> None:
        super().__init__()
        width, self.heads = options.size, options.heads
        self.norm = nn.LayerNorm(width)
        self.qkv = nn.Linear(width, 3 * width)
        self.out = nn.Sequential(nn.Linear(width, width), Dropout(options.dropout))
        self.mlp = feed_forward(width, options.hidden or 2 * width, options.dropout)
        # A bias by distance stands in for positions. Heads start with memories of unlike length.
        slopes = torch.linspace(0, 1.5, self.heads)
        self.recency = nn.Parameter(
            -slopes * torch.arange(1, options.max_history + 1).log()[:, None]
        )
        self.shape = (3, self.heads, width // self.heads)

    def forward(self, x: Tensor, distance: Tensor, mask: Tensor, last: bool = False) -> Tensor:
        """With `last`, only each row's final position is worked out."""
        qkv = self.qkv(self.norm(x)).reshape(x.shape[0], x.shape[1], *self.shape)
        q, k, v = qkv.permute(2, 0, 3, 1, 4).unbind()
        if last:
            x, q, distance, mask = x[:, -1:], q[:, :, -1:], distance[-1:], mask[:, :, -1:]
        bias = F.embedding(distance, self.recency).permute(2, 0, 1)
        logits = q @ k.transpose(2, 3) * self.shape[2] ** -0.5 + (bias + mask)
        x = x + self.out((logits.softmax(-1) @ v).transpose(1, 2).flatten(2))
        return x + self.mlp(x)


class HistoryEncoder(nn.Module):
    def __init__(self, length: int, options: RecommenderOptions) -> None:
        super().__init__()
        self.temperature, width = options.temperature, options.size
        self.entry = nn.Sequential(nn.LayerNorm(width), Dropout(options.input_dropout))
        self.marks = nn.Parameter(torch.zeros(2 * STEPS, width))
        self.blocks = nn.ModuleList(Block(options) for _ in range(options.layers))
        self.norm = nn.LayerNorm(width)
        self.repeat = nn.Linear(width, 1)
        self.level_queries = nn.Linear(width, max(length - 2, 1) * width, bias=False)
        nn.init.zeros_(self.level_queries.weight)

    def forward(self, vectors: Tensor, marks: Tensor, position: Tensor) -> tuple[Tensor, Tensor]:
        """`ask`, after histories that end at their rows' ends."""
        return self.ask(self.states(vectors, marks, position, last=True)[:, 0])

    def states(
        self, vectors: Tensor, marks: Tensor, position: Tensor, last: bool = False
    ) -> Tensor:
        """[rows, length, width], each from its own window up to itself."""
        steps = torch.arange(position.shape[1], device=position.device)
        distance = (steps[:, None] - steps).clamp(min=0)
        mask = torch.where(visible(position), 0.0, -torch.inf)[:, None]
        x = self.entry(vectors) + F.embedding(marks, self.marks, padding_idx=0).sum(2)
        for block in self.blocks:
            x = block(x, distance, mask, last and block is self.blocks[-1])
        return self.norm(x)

    def ask(self, state: Tensor) -> tuple[Tensor, Tensor]:
        """A query for each level of branches, then one for items; and what a seen item gains."""
        shifts = self.level_queries(state).reshape(state.shape[0], -1, state.shape[1])
        queries = self.item_query(state)[:, None] + F.pad(shifts, (0, 0, 0, 1))
        return queries, self.repeat(state)[:, 0]

    def item_query(self, state: Tensor) -> Tensor:
        return F.normalize(state, dim=-1) / self.temperature


def visible(position: Tensor) -> Tensor:
    """[rows, length, length]: whether the second slot is at or before the first, in its window."""
    steps = torch.arange(position.shape[1], device=position.device)
    distance = steps[:, None] - steps
    return (distance >= 0) & (distance <= position[:, :, None])
