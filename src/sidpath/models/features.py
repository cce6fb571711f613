"""Turning a catalogue into the recommender's fixed inputs."""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl
import torch
from torch import Tensor

from sidpath.data.items import item_texts
from sidpath.embedding.words import encode_words, split_words, vocabulary

COMPONENTS = 256
CONTENT_NORM = 4  # large enough that content, not the learnt tables, leads early training
SAMPLE = 50_000
WORDS = 30_000


@dataclass(frozen=True)
class Catalogue:
    """What the model knows of each item, apart from what it learns."""

    content: Tensor  # [items, c] whitened vectors
    word_offsets: Tensor  # [items + 1]
    words: Tensor  # rows of the word table, item by item

    def __deepcopy__(self, _: object) -> "Catalogue":
        return self  # it never changes, so a model's averaged copy shares it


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
        return cls(mean.astype(np.float32), whitening, vocabulary(_words(items), 3, WORDS))

    def catalogue(
        self, items: pl.DataFrame, vectors: np.ndarray, device: torch.device
    ) -> Catalogue:
        content = vectors @ self.whitening
        content -= self.mean @ self.whitening
        arrays = content, *encode_words(_words(items), self.vocabulary)
        return Catalogue(*(torch.from_numpy(array).to(device) for array in arrays))

    def extended(self, items: pl.DataFrame) -> "Features":
        """With a newer catalogue's new words after the old ones."""
        words = pl.concat([self.vocabulary, vocabulary(_words(items), 3, WORDS)])
        return replace(self, vocabulary=words.unique(maintain_order=True).head(2 * WORDS))


def principal_axes(vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The mean, the variances in rising order, and their axes as columns."""
    sample = vectors[:: len(vectors) // SAMPLE + 1].astype(np.float64)
    mean = sample.mean(0)
    sample -= mean
    variance, axes = np.linalg.eigh(sample.T @ sample / len(sample))
    return mean, variance.clip(min=0), axes


def _words(items: pl.DataFrame) -> pl.Series:
    return split_words(item_texts(items.drop("description"))).list.unique(maintain_order=True)
