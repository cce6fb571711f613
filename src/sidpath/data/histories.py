"""Sequences of items, as spans of one flat array."""

from dataclasses import dataclass

import numpy as np
import polars as pl


@dataclass(frozen=True)
class Histories:
    """History i is `items[start[i]:end[i]]`, oldest first. Spans may overlap."""

    items: np.ndarray
    start: np.ndarray
    end: np.ndarray

    @classmethod
    def of_lengths(cls, items: np.ndarray, lengths: np.ndarray) -> "Histories":
        end = np.cumsum(lengths, dtype=np.int64)
        return cls(items.astype(np.int64), end - lengths, end)

    @classmethod
    def per_user(cls, events: pl.DataFrame) -> "Histories":
        """From events sorted by user and time."""
        lengths = events["user"].rle().struct.field("len").to_numpy()
        return cls.of_lengths(events["item"].to_numpy(), lengths)

    @classmethod
    def before(cls, events: pl.DataFrame, chosen: pl.Expr) -> "Histories":
        """What preceded each chosen event that is not its user's first. See `next_items`."""
        whole = cls.per_user(events)
        start = whole.start.repeat(whole.lengths)
        end = events.with_row_index("at").filter(chosen)["at"].to_numpy().astype(np.int64)
        end = end[end > start[end]]
        return cls(whole.items, start[end], end)

    def __len__(self) -> int:
        return len(self.start)

    def __getitem__(self, which: np.ndarray | slice) -> "Histories":
        return Histories(self.items, self.start[which], self.end[which])

    @property
    def lengths(self) -> np.ndarray:
        return self.end - self.start

    def next_items(self) -> np.ndarray:
        return self.items[self.end]

    def sample(self, most: int) -> "Histories":
        return self[np.sort(np.random.default_rng(0).permutation(len(self))[:most])]

    def last(self, count: int) -> "Histories":
        return Histories(self.items, np.maximum(self.start, self.end - count), self.end)

    def flat(self) -> tuple[np.ndarray, np.ndarray]:
        """For each event of each history: the history's number, and the position within it."""
        row = np.arange(len(self)).repeat(self.lengths)
        return row, np.arange(len(row)) - (self.lengths.cumsum() - self.lengths)[row]

    def pairs(self) -> tuple[np.ndarray, np.ndarray]:
        """For each event of each history: the history's number, and the item."""
        row, position = self.flat()
        return row, self.items[self.start[row] + position]

    def renumbered(self, rows: np.ndarray) -> "Histories":
        """With item i as `rows[i]`, or left out where that is -1."""
        items = rows[self.items]
        kept = np.append(0, (items >= 0).cumsum())
        return Histories(items[items >= 0], kept[self.start], kept[self.end])
