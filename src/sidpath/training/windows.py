"""Cutting histories into windows and packing them into batches with next to no padding."""

from bisect import bisect_left, insort
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import pairwise

import numpy as np
import torch

from sidpath.data.histories import Histories
from sidpath.models.marks import Marks
from sidpath.models.recommender import Batch

FADE = 0.85  # a window's later events count for more: they are most like the one to predict


def cut(histories: Histories, length: int) -> Histories:
    """Windows of at most `length` inputs, counted from the newest. Each input has a next item."""
    pieces = -(-(histories.lengths - 1) // length)
    owner, piece = Histories.of_lengths(np.empty(0), pieces).flat()
    end = histories.end[owner] - 1 - piece * length
    return replace(histories, start=histories.start[owner], end=end).last(length)


def batches(
    windows: Histories, size: int, marks: Marks, device: torch.device, rng: np.random.Generator
) -> list[Callable[[], Batch]]:
    """One shuffled epoch, in batches of about `size` positions. Each reads its events when made."""
    windows = windows[rng.permutation(len(windows))]
    total = windows.lengths.cumsum()
    edges = total.searchsorted(np.linspace(0, total[-1], -(-total[-1] // size) + 1), "right")
    width = int(windows.lengths.max())
    return [
        partial(_batch, windows[first:last], width, marks, device)
        for first, last in pairwise(np.unique(edges))
    ]


def _batch(windows: Histories, width: int, marks: Marks, device: torch.device) -> Batch:
    owner, position = windows.flat()
    source, at = windows.start[owner] + position, _pack(windows.lengths, width)[owner] + position
    recency = FADE ** (windows.lengths[owner] - 1 - position).clip(max=8)
    columns = (
        windows.items[source].astype(np.int64),
        position,
        windows.items[source + 1].astype(np.int64),
        marks.of(windows, source, position),
        (marks.importance(windows, source + 1).clip(min=1e-6) * recency).astype(np.float32),
    )
    grids = []
    for values in columns:
        grid = np.zeros(((at.max() // width + 1) * width, *values.shape[1:]), values.dtype)
        grid[at] = values
        grids.append(torch.from_numpy(grid).to(device).unflatten(0, (-1, width)))
    return Batch(*grids)


def _pack(lengths: np.ndarray, width: int) -> np.ndarray:
    """Where each window starts, counting on from row to row: longest first, in the tightest gap."""
    slots, gaps, rows = np.empty(len(lengths), np.int64), list[tuple[int, int]](), 0
    order = (-lengths).argsort(kind="stable")
    for window, length in zip(order.tolist(), lengths[order].tolist(), strict=True):
        if (at := bisect_left(gaps, (length, 0))) == len(gaps):
            gaps.append((width, rows * width))
            rows += 1
        room, slot = gaps.pop(at)
        slots[window] = slot
        insort(gaps, (room - length, slot + length))
    return slots
