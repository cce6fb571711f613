"""The results of many requests, as arrays."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from sidpath.decoding.beam import Hits


@dataclass(frozen=True)
class Ranking:
    item: np.ndarray  # [requests, k] catalogue rows, best first; -1 where there are fewer than k
    score: np.ndarray  # [requests, k]

    @classmethod
    def empty(cls, requests: int, k: int) -> "Ranking":
        return cls(np.full((requests, k), -1), np.zeros((requests, k), np.float32))

    def fill(self, requests: np.ndarray, hits: "Hits") -> None:
        """Enter the ranked hits of a batch made of `requests`."""
        row = hits.request.cpu().numpy()
        at = requests[row], np.arange(len(row)) - row.searchsorted(row)
        self.item[at] = hits.item.cpu().numpy()
        self.score[at] = hits.score.cpu().numpy()
