"""Recall and NDCG with binary gains, and their confidence intervals."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from sidpath.data.requests import Judged
from sidpath.decoding.ranking import Ranking


@dataclass(frozen=True)
class Truth:
    """The distinct (request, relevant item) pairs."""

    request: np.ndarray
    item: np.ndarray
    requests: int

    @classmethod
    def single(cls, items: np.ndarray) -> "Truth":
        return cls(np.arange(len(items)), items, len(items))

    @classmethod
    def of(cls, judged: Judged) -> "Truth":
        return cls(judged.pairs["request"].to_numpy(), judged.pairs["item"].to_numpy(), len(judged))

    def __getitem__(self, pairs: np.ndarray) -> "Truth":
        return Truth(self.request[pairs], self.item[pairs], self.requests)

    @property
    def counts(self) -> np.ndarray:
        return np.bincount(self.request, minlength=self.requests)

    def recall(self, ranking: Ranking, k: int) -> np.ndarray:
        """[requests] the share of relevant items among the first k; NaN where there are none."""
        return self._per_request(self._hits(ranking, k).sum(1), self.counts)

    def ndcg(self, ranking: Ranking, k: int) -> np.ndarray:
        hits, gains = self._hits(ranking, k), 1 / np.log2(np.arange(k) + 2)
        ideal = np.append(0, gains.cumsum())[self.counts.clip(max=k)]
        return self._per_request(hits @ gains[: hits.shape[1]], ideal)

    def _hits(self, ranking: Ranking, k: int) -> np.ndarray:
        found = ranking.item[self.request, :k]
        return (found == self.item[:, None]) & (found >= 0)

    def _per_request(self, gains: np.ndarray, best: np.ndarray) -> np.ndarray:
        return np.bincount(self.request, gains, self.requests) / np.where(best > 0, best, np.nan)


def interval(values: np.ndarray, groups: np.ndarray) -> tuple[float, float]:
    """The mean and the half-width of its 95% interval. A group's values need not be independent."""
    _, group = np.unique(groups, return_inverse=True)
    residuals = np.bincount(group, values - values.mean())
    variance = (residuals**2).sum() * len(residuals) / max(len(residuals) - 1, 1)
    return float(values.mean()), float(1.96 * np.sqrt(variance) / len(values))


def metric_rows(
    system: str,
    setting: str,
    rankings: Mapping[int, Ranking],
    slices: Mapping[str, Truth],
    groups: np.ndarray,
) -> list[dict[str, Any]]:
    """A row of metrics for each slice that has any relevant item, from each cutoff's ranking."""
    rows = []
    for name, truth in slices.items():
        if (judged := truth.counts > 0).any():
            metrics = {
                f"{label}@{k}": interval(metric(ranking, k)[judged], groups[judged])
                for label, metric in (("Recall", truth.recall), ("NDCG", truth.ndcg))
                for k, ranking in rankings.items()
            }
            about = {"system": system, "setting": setting, "slice": name}
            rows.append({**about, "examples": int(judged.sum()), "metrics": metrics})
    return rows
