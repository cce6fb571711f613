"""SASRec with a full softmax, given bfloat16 and batches of like length as our model is."""

import copy
import time

import numpy as np
import torch
from torch import nn
from torch.nn import functional as F

from sidpath.decoding.ranking import Ranking
from sidpath.evaluation.metrics import Truth
from sidpath.hardware import autocast
from sidpath.models.layers import Dropout, feed_forward

LENGTH, USERS, PATIENCE = 50, 256, 4


class Block(nn.Module):
    def __init__(self, width, dropout):
        super().__init__()
        self.qkv = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 3 * width))
        self.out = nn.Sequential(nn.Linear(width, width), Dropout(dropout))
        self.mlp = feed_forward(width, 2 * width, dropout)

    def forward(self, x):
        q, k, v = self.qkv(x).unflatten(2, (3, 2, -1)).permute(2, 0, 3, 1, 4)
        read = F.scaled_dot_product_attention(q, k, v, is_causal=True)
        x = x + self.out(read.transpose(1, 2).flatten(2))
        return x + self.mlp(x)


class SasRec(nn.Module):
    def __init__(self, items, width, dropout):
        super().__init__()
        self.items, self.places = (torch.randn(n, width) * 0.02 for n in (items, LENGTH))
        self.items, self.places = nn.Parameter(self.items), nn.Parameter(self.places)
        blocks = [Block(width, dropout) for _ in range(2)]
        self.body = nn.Sequential(
            nn.LayerNorm(width), Dropout(dropout), *blocks, nn.LayerNorm(width)
        )

    def forward(self, histories):
        """The state at each event."""
        items = torch.from_numpy(histories.padded())
        x = F.embedding(items.clamp(min=0), self.items) + self.places[: items.shape[1]]
        return self.body(x)[items >= 0]

    @torch.no_grad()
    def rank(self, histories, include_seen):
        ranking = Ranking.empty(len(histories), 10)
        for rows in np.array_split(histories.lengths.argsort(), len(histories) // USERS + 1):
            recent = histories[rows].last(LENGTH)
            scores = self.eval()(recent)[recent.lengths.cumsum() - 1] @ self.items.T
            if not include_seen:
                scores[histories[rows].pairs()] = -torch.inf
            ranking.item[rows] = scores.topk(10).indices
        return ranking


def train(windows, valid, items, width, dropout, rate):
    """The best model, and pairs of training seconds and validation Recall@10."""
    torch.manual_seed(0)
    model, rng = SasRec(items, width, dropout), np.random.default_rng(0)
    adam = torch.optim.Adam(model.parameters(), rate, betas=(0.9, 0.98), fused=True)
    truth, curve, seconds = Truth.single(valid.next_items()), [], 0.0
    while not curve or np.argmax([recall for _, recall in curve]) >= len(curve) - PATIENCE:
        started = time.perf_counter()
        order = np.lexsort([rng.random(len(windows)), windows.lengths])
        work = windows.lengths[order].cumsum() // (USERS * windows.lengths.mean())
        for batch in rng.permutation(np.unique(work)):
            part = windows[order[work == batch]]
            row, position = part.flat()
            targets = torch.from_numpy(part.items[part.start[row] + position + 1]).long()
            spare = -len(targets) % 128  # a few shapes, whose kernels are then reused
            with autocast(torch.device("cpu")):
                logits = F.pad(model.train()(part), (0, 0, 0, spare)) @ model.items.T
            F.cross_entropy(logits, F.pad(targets, (0, spare), value=-100)).backward()
            adam.step()
            adam.zero_grad()
        seconds += time.perf_counter() - started
        curve.append((seconds, truth.recall(model.rank(valid, False), 10).mean()))
        if curve[-1][1] >= max(recall for _, recall in curve):
            kept = copy.deepcopy(model)
    return kept, curve
