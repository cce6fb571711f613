"""Sets of normalised vectors, seen through the one operation that clustering needs."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from sidpath.errors import InputError
from sidpath.tokenizers import kernels

CHUNK = 4096


@dataclass(frozen=True)
class Points:
    """Some rows of a matrix. They are read in chunks, so the matrix may be memory-mapped."""

    matrix: np.ndarray
    scale: np.ndarray  # [rows of matrix] one over each norm
    rows: np.ndarray

    @classmethod
    def of(cls, matrix: np.ndarray) -> "Points":
        matrix = np.asarray(matrix)
        if matrix.ndim != 2 or 0 in matrix.shape or matrix.dtype.kind not in "fiu":
            raise InputError(
                "Vectors must be numbers of shape (items, dimensions); "
                f"got {matrix.dtype} of shape {matrix.shape}."
            )
        norms = np.sqrt(np.einsum("ij,ij->i", matrix, matrix, dtype=np.float64))
        if len(bad := np.flatnonzero(~np.isfinite(norms))):
            raise InputError(f"The vector in row {bad[0]} holds NaN or infinity.")
        scale = 1 / np.where(norms > 0, norms, 1)
        return cls(matrix, scale.astype(np.float32), np.arange(len(matrix)))

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, which: np.ndarray | slice) -> "Points":
        return Points(self.matrix, self.scale, self.rows[which])

    def dense(self) -> np.ndarray:
        vectors = self.matrix[self.rows].astype(np.float32, copy=False)
        vectors *= self.scale[self.rows, None]
        return vectors

    def chunks(self) -> Iterator[tuple[slice, np.ndarray]]:
        for start in range(0, len(self), CHUNK):
            span = slice(start, start + CHUNK)
            yield span, self[span].dense()

    def centres(self, labels: np.ndarray, weights: np.ndarray, k: int) -> np.ndarray:
        """[k, d] weighted means."""
        sums = sum(kernels.group_sums(x, labels[at], weights[at], k) for at, x in self.chunks())
        totals = np.bincount(labels, weights, k).clip(min=1e-30)
        return (sums / totals[:, None]).astype(np.float32)

    def distances_to(self, centres: np.ndarray) -> np.ndarray:
        """[n, k] squared distances."""
        distances = np.empty((len(self), len(centres)), np.float32)
        for span, vectors in self.chunks():
            distances[span] = np.einsum("ij,ij->i", vectors, vectors)[:, None]
            distances[span] -= vectors @ (2 * centres).T
        distances += np.einsum("ij,ij->i", centres, centres)
        return distances.clip(min=0, out=distances)

    def distances(self, labels: np.ndarray, weights: np.ndarray, k: int) -> np.ndarray:
        """[n, k] squared distances to the clusters' weighted means."""
        return self.distances_to(self.centres(labels, weights, k))


class Gram:
    """A small set of points, as its inner products and pairwise distances."""

    def __init__(self, points: Points) -> None:
        vectors = points.dense()
        vectors -= vectors.mean(0)  # keeps float32 precise in a tight cluster
        self.dots = vectors @ vectors.T
        squares = self.dots.diagonal()
        pairwise = self.dots * -2
        pairwise += squares
        pairwise += squares[:, None]
        self.pairwise = np.sqrt(pairwise.clip(min=0, out=pairwise), out=pairwise)

    def distances(self, labels: np.ndarray, weights: np.ndarray, k: int) -> np.ndarray:
        return kernels.centre_distances(self.dots, labels, weights, k)
