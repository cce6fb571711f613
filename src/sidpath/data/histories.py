"""Sequences of items, as spans of one flat array."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import polars as pl

FIELDS = {"item": np.int32, "timestamp": np.float64, "weight": np.float32}
MOST_TESTED = 100  # of one user's events, each of which is judged beside the whole history
BATCH_EVENTS = 2**20


@dataclass(frozen=True)
class Histories:
    """History i is `items[start[i]:end[i]]`, oldest first. Spans may overlap."""

    items: np.ndarray
    start: np.ndarray
    end: np.ndarray
    times: np.ndarray | None = None  # beside `items`; NaN where unknown
    weights: np.ndarray | None = None

    @classmethod
    def of_lengths(cls, items: np.ndarray, lengths: np.ndarray) -> "Histories":
        end = np.cumsum(lengths, dtype=np.int64)
        return cls(items.astype(np.int64), end - lengths, end)

    @classmethod
    def per_user(cls, events: pl.DataFrame) -> "Histories":
        """From events sorted by user and time."""
        lengths = events["user"].rle().struct.field("len").to_numpy()
        times, weights = (events[name].to_numpy() for name in ("timestamp", "weight"))
        return replace(
            cls.of_lengths(events["item"].to_numpy(), lengths), times=times, weights=weights
        )

    @classmethod
    def mapped(cls, events: pl.LazyFrame, folder: Path) -> "Histories":
        """As `per_user`, but streamed into files in `folder`, so memory holds only the spans."""
        folder.mkdir()
        starts, user, count = [], None, 0
        for part in events.select("user", *FIELDS).collect_batches(chunk_size=2**20):
            if len(users := part["user"].to_numpy()):
                starts.append(
                    count + np.flatnonzero(np.append(users[0] != user, users[1:] != users[:-1]))
                )
                user, count = users[-1], count + len(users)
            for name, dtype in FIELDS.items():
                with (folder / name).open("ab") as file:
                    file.write(part[name].to_numpy().astype(dtype).data)
        items, times, weights = (
            np.asarray(np.memmap(folder / n, t, "r")) for n, t in FIELDS.items()
        )
        start = np.concatenate(starts)
        return cls(items, start, np.append(start[1:], count), times, weights)

    @classmethod
    def before(cls, events: pl.DataFrame, chosen: pl.Expr) -> "Histories":
        """What preceded each chosen event that is not its user's first. See `next_items`."""
        whole = cls.per_user(events)
        start = whole.start.repeat(whole.lengths)
        newest = pl.int_range(pl.len()).reverse().over("user") < MOST_TESTED
        end = (
            events.with_row_index("at")
            .filter(chosen)
            .filter(newest)["at"]
            .to_numpy()
            .astype(np.int64)
        )
        end = end[end > start[end]]
        return replace(whole, start=start[end], end=end)

    def __len__(self) -> int:
        return len(self.start)

    def __getitem__(self, which: np.ndarray | slice) -> "Histories":
        return replace(self, start=self.start[which], end=self.end[which])

    @property
    def lengths(self) -> np.ndarray:
        return self.end - self.start

    def next_items(self) -> np.ndarray:
        return self.items[self.end]

    def repeats(self) -> np.ndarray:
        """Whether each history already holds its next item."""
        again = np.zeros(len(self), bool)
        for rows in self.batches(len(self)):
            row, item = self[rows].pairs()
            again[rows[row[item == self[rows].next_items()[row]]]] = True
        return again

    def batches(self, size: int) -> Iterator[np.ndarray]:
        """Rows of like length, at most `size` and fewer of long ones. Empty histories go apart."""
        order, start = self.lengths.argsort(kind="stable"), 0
        lengths = self.lengths[order]
        while start < len(order):
            ahead = lengths[start : start + size]
            fits = ahead.cumsum() <= BATCH_EVENTS if ahead[0] else ahead == 0
            yield order[start : (start := start + max(int(fits.sum()), 1))]

    def sample(self, most: int) -> "Histories":
        return self[np.sort(np.random.default_rng(0).permutation(len(self))[:most])]

    def last(self, count: int) -> "Histories":
        return replace(self, start=np.maximum(self.start, self.end - count))

    def flat(self) -> tuple[np.ndarray, np.ndarray]:
        """For each event of each history: the history's number, and the position within it."""
        row = np.arange(len(self)).repeat(self.lengths)
        return row, np.arange(len(row)) - (self.lengths.cumsum() - self.lengths)[row]

    def pairs(self) -> tuple[np.ndarray, np.ndarray]:
        """For each event of each history: the history's number, and the item."""
        row, position = self.flat()
        return row, self.items[self.start[row] + position]

    def padded(self) -> np.ndarray:
        """[histories, longest] items, then -1."""
        items = np.full((len(self), self.lengths.max()), -1)
        items[self.flat()] = self.pairs()[1]
        return items

    def renumbered(self, rows: np.ndarray) -> "Histories":
        """With item i as `rows[i]`, or left out where that is -1."""
        return replace(self, items=rows[self.items]).known()

    def known(self) -> "Histories":
        """Without the events whose item is -1."""
        items = self.items
        kept = np.append(0, (items >= 0).cumsum())
        beside = (None if x is None else x[items >= 0] for x in (self.times, self.weights))
        return Histories(items[items >= 0], kept[self.start], kept[self.end], *beside)
