"""Turning a catalogue into the recommender's fixed inputs."""

from dataclasses import dataclass

import numpy as np
import polars as pl
import torch
from torch import Tensor

from sidpath.data.items import item_texts
from sidpath.embedding.words import encode_words, split_words, vocabulary

COMPONENTS = 256
CONTENT_NORM = 4  # large enough that content, not the learnt tables, leads early training
SAMPLE = 50_000


@dataclass(frozen=True)
class Catalogue:
    """What the model knows of each item, apart from what it learns."""

    content: Tensor  # [items, c] whitened vectors
    word_offsets: Tensor  # [items + 1]
    words: Tensor  # rows of the word table, item by item
    popularity: Tensor  # [items] share of the training events


@dataclass(frozen=True)
class Features:
    """Fitted once for a model, and applied unchanged to items that arrive later."""

    mean: np.ndarray  # [d]
    whitening: np.ndarray  # [d, c]; sentence vectors crowd into a few directions without it
    vocabulary: pl.Series

    @classmethod
    def fit(cls, items: pl.DataFrame, vectors: np.ndarray) -> "Features":
        mean, variance, axes = principal_axes(vectors)
        variance, axes = variance[-COMPONENTS:], axes[:, -COMPONENTS:]
        scale = (variance + 0.01 * variance.mean() + 1e-12) ** -0.5
        scale *= CONTENT_NORM / np.sqrt(max((variance * scale**2).sum(), 1))
        whitening = np.ascontiguousarray(axes * scale, np.float32)
        return cls(mean.astype(np.float32), whitening, vocabulary(_words(items), 3, 30_000))

    def catalogue(self, items: pl.DataFrame, vectors: np.ndarray, counts: np.ndarray) -> Catalogue:
        arrays = self.content(vectors), *self.words(items), popularity(counts)
        return Catalogue(*map(torch.from_numpy, arrays))

    def content(self, vectors: np.ndarray) -> np.ndarray:
        return vectors @ self.whitening - self.mean @ self.whitening

    def words(self, items: pl.DataFrame) -> tuple[np.ndarray, np.ndarray]:
        return encode_words(_words(items), self.vocabulary)


def principal_axes(vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The mean, the variances in rising order, and their axes as columns."""
    sample = vectors[:: len(vectors) // SAMPLE + 1].astype(np.float64)
    mean = sample.mean(0)
    sample -= mean
    variance, axes = np.linalg.eigh(sample.T @ sample / len(sample))
    return mean, variance.clip(min=0), axes


def popularity(counts: np.ndarray) -> np.ndarray:
    return (counts / (counts.sum() or 1)).astype(np.float32)


def _words(items: pl.DataFrame) -> pl.Series:
    return split_words(item_texts(items.drop("description"))).list.unique(maintain_order=True)
