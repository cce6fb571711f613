"""Sets of vectors, taken at unit length, with the few operations that clustering needs."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
from joblib import cpu_count

from sidpath import limits
from sidpath.errors import InputError
from sidpath.tokenizers import passes

CHUNK = 32768  # rows for one thread at a time; fixed, so that no result depends on their number
Result = TypeVar("Result")


@dataclass(frozen=True)
class Points:
    """Some rows of a matrix."""

    matrix: np.ndarray  # float32, perhaps memory-mapped
    scale: np.ndarray  # [rows of matrix] one over each norm
    prints: np.ndarray  # [rows of matrix] a hash of each
    rows: np.ndarray
    threads: int = 1
    resident: Any = None  # the matrix as a tensor on a GPU

    @classmethod
    def of(cls, matrix: np.ndarray, threads: int | None = None) -> "Points":
        """On every core, unless `threads` says otherwise."""
        matrix = np.asarray(matrix)
        if matrix.ndim != 2 or not matrix.shape[1] or matrix.dtype.kind not in "fiu":
            raise InputError(
                "Vectors must be numbers of shape (items, dimensions); "
                f"got {matrix.dtype} of shape {matrix.shape}."
            )
        if (size := matrix.shape[1]) > limits.DIMENSIONS:
            raise InputError(
                f"The vectors have {size:,} numbers; the limit is {limits.DIMENSIONS:,}."
            )
        n, matrix = len(matrix), np.ascontiguousarray(matrix, np.float32).view()
        matrix.flags.writeable = False  # as a mapped file is, so that one compilation serves both
        points = cls(
            matrix,
            np.empty(n, np.float32),
            np.empty(n, np.uint64),
            np.arange(n),
            threads or cpu_count(),
        )
        points.each(lambda at: passes.inspect(matrix, points.rows[at], points.scale, points.prints))
        if len(bad := np.flatnonzero(~np.isfinite(points.scale))):
            raise InputError(f"The vector in row {bad[0]} holds NaN or infinity.")
        return points

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, which: np.ndarray | slice) -> "Points":
        return Points(
            self.matrix, self.scale, self.prints, self.rows[which], self.threads, self.resident
        )

    def each(self, work: Callable[[slice], Result], chunk: int = CHUNK) -> list[Result]:
        """`work` on each chunk of the rows."""
        if len(self) <= chunk:
            return [work(slice(0, chunk))]
        with ThreadPoolExecutor(self.threads) as pool:
            return list(
                pool.map(work, (slice(at, at + chunk) for at in range(0, len(self), chunk)))
            )

    def dense(self) -> np.ndarray:
        return self.matrix[self.rows] * self.scale[self.rows, None]

    def sums(self, labels: np.ndarray, weights: np.ndarray, k: int) -> np.ndarray:
        """[k, d] the weighted sum of each cluster, for a few clusters."""
        first, *rest = self.each(
            lambda at: passes.sums(
                self.matrix, self.rows[at], self.scale, labels[at], weights[at], k
            )
        )
        return sum(rest, first)

    def centres(self, labels: np.ndarray, weights: np.ndarray, k: int) -> np.ndarray:
        totals = np.bincount(labels, weights, k).clip(min=1e-30).astype(np.float32)
        return self.sums(labels, weights, k) / totals[:, None]

    def distances_to(self, centres: np.ndarray) -> np.ndarray:
        """[n, k] squared distances."""
        out = np.empty((len(self), len(centres)), np.float32)
        doubled = centres * np.float32(-2)
        squares = 1 + np.einsum("ij,ij->i", centres, centres)

        def work(at: slice) -> None:
            rows = self.rows[at]
            if self.resident is not None and len(self) > CHUNK:
                dots = self.resident[rows] @ self.resident.new_tensor(doubled.T)
                out[at] = dots.cpu().numpy() * self.scale[rows, None]
            else:
                passes.dots(self.matrix, rows, self.scale, doubled, out[at])
            out[at] += squares

        self.each(work)
        return out

    def distances(self, labels: np.ndarray, weights: np.ndarray, k: int) -> np.ndarray:
        """[n, k] squared distances to the clusters' weighted means."""
        return self.distances_to(self.centres(labels, weights, k))
