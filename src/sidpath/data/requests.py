"""Clicks grouped into search requests."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from sidpath.data.clicks import FEATURE
from sidpath.data.histories import Histories


@dataclass(frozen=True)
class Requests:
    queries: pl.Series
    histories: Histories  # what the user had clicked before
    features: pl.DataFrame  # a row per request, or no columns

    def __len__(self) -> int:
        return len(self.queries)

    def __getitem__(self, rows: np.ndarray) -> "Requests":
        features = self.features[rows] if self.features.width else self.features
        return Requests(self.queries.gather(rows), self.histories[rows], features)


@dataclass(frozen=True)
class Judged:
    """Requests, each with the items that were chosen for it."""

    requests: Requests
    timestamps: np.ndarray  # of each request's first click; NaN where the log has none
    pairs: pl.DataFrame  # distinct request, item, weight; sorted

    @classmethod
    def of(cls, clicks: pl.DataFrame, context: pl.DataFrame) -> "Judged":
        """A request is one user's clicks for one query. Histories come from `context`."""
        features = [name for name in clicks.columns if name.startswith(FEATURE)]
        grouped = clicks.group_by("query", "user", maintain_order=True).agg(
            "item", "weight", pl.col("timestamp").min(), *(pl.col(name).mean() for name in features)
        )
        pairs = grouped.with_row_index("request").select("request", "item", "weight")
        pairs = (
            pairs.explode("item", "weight").group_by("request", "item").agg(pl.col("weight").sum())
        )
        requests = Requests(
            grouped["query"],
            _earlier(grouped, context),
            grouped.select(features).rename(lambda name: name.removeprefix(FEATURE)),
        )
        pairs = pairs.cast({"request": pl.Int64, "item": pl.Int64}).sort("request", "item")
        return cls(requests, grouped["timestamp"].to_numpy(), pairs)

    def __len__(self) -> int:
        return len(self.requests)

    def __getitem__(self, rows: np.ndarray) -> "Judged":
        """`rows` must ascend."""
        pairs = self.pairs.filter(pl.col("request").is_in(rows))
        pairs = pairs.with_columns(request=rows.searchsorted(pairs["request"].to_numpy()))
        return Judged(self.requests[rows], self.timestamps[rows], pairs)

    def then(self, queries: pl.Series, items: np.ndarray) -> "Judged":
        """With more requests, each of a query alone and with one chosen item."""
        old, more = self.requests, len(queries)
        spans = (np.pad(edge, (0, more)) for edge in (old.histories.start, old.histories.end))
        features = (
            pl.concat([old.features, old.features.clear(more)])
            if old.features.width
            else old.features
        )
        requests = Requests(
            pl.concat([old.queries, queries]), Histories(old.histories.items, *spans), features
        )
        pairs = {
            "request": len(self) + np.arange(more),
            "item": items.astype(np.int64),
            "weight": 1.0,
        }
        times = np.pad(self.timestamps, (0, more), constant_values=np.nan)
        return Judged(requests, times, pl.concat([self.pairs, pl.DataFrame(pairs)]))

    def sample(self, most: int) -> tuple["Judged", np.ndarray]:
        rows = np.sort(np.random.default_rng(0).permutation(len(self))[:most])
        return self[rows], rows


def _earlier(requests: pl.DataFrame, context: pl.DataFrame) -> Histories:
    """Each request's user's clicks from strictly before it."""
    past = context.drop_nulls(["user", "timestamp"]).sort("user", "timestamp", "item")
    past = past.with_row_index("at").select(
        "user", "timestamp", "item", start=pl.col("at").min().over("user"), end=pl.col("at") + 1
    )
    asked = requests.select("user", "timestamp").with_row_index().drop_nulls().sort("timestamp")
    found = asked.join_asof(
        past, on="timestamp", by="user", allow_exact_matches=False, check_sortedness=False
    )
    spans = np.zeros((2, len(requests)), np.int64)
    spans[:, found["index"].to_numpy()] = found["start", "end"].fill_null(0).to_numpy().T
    return Histories(past["item"].to_numpy().astype(np.int64), *spans)
