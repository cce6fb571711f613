"""Cutting histories into windows and packing them into batches with little padding."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

import numpy as np
import torch

from sidpath.data.histories import Histories
from sidpath.models.recommender import Batch


def cut(histories: Histories, length: int) -> Histories:
    """Windows of at most `length` inputs, counted from the newest. Each input has a next item."""
    pieces = -(-(histories.lengths - 1) // length)
    owner, piece = Histories.of_lengths(np.empty(0), pieces).flat()
    end = histories.end[owner] - 1 - piece * length
    return Histories(histories.items, histories.start[owner], end).last(length)


def batches(
    windows: Histories, size: int, device: torch.device, rng: np.random.Generator
) -> list[Callable[[], Batch]]:
    """One shuffled epoch, in batches of about `size` positions."""
    windows = windows[rng.permutation(len(windows))]
    width = int(windows.lengths.max())
    slots, used = [], 0  # where each window starts, counting on from row to row
    for length in windows.lengths.tolist():
        if used % width + length > width:
            used += -used % width
        slots.append(used)
        used += length
    slot = np.array(slots)
    span = max(1, size // width) * width
    edges = slot.searchsorted(np.arange(0, used + span, span))
    return [
        partial(_batch, windows[first:last], slot[first:last] % span, width, device)
        for first, last in pairwise(edges)
    ]


def _batch(windows: Histories, slot: np.ndarray, width: int, device: torch.device) -> Batch:
    owner, position = windows.flat()
    source, at = windows.start[owner] + position, slot[owner] + position
    grid = np.zeros((3, (at[-1] // width + 1) * width), np.int64)
    grid[2] = -1
    grid[:, at] = windows.items[source], position, windows.items[source + 1]
    return Batch(*torch.from_numpy(grid).to(device).view(3, -1, width))
