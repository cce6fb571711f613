"""The embeddings artifact: a vector for each item."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl


@dataclass(frozen=True)
class Embeddings:
    ids: pl.Series
    vectors: np.ndarray  # [items, dimensions] float32, unit length

    def save(self, folder: Path) -> None:
        table = pl.DataFrame({"item_id": self.ids, "vector": self.vectors})
        table.write_parquet(folder / "embeddings.parquet", compression="lz4")

    @classmethod
    def load(cls, folder: Path) -> "Embeddings":
        table = pl.read_parquet(folder / "embeddings.parquet", glob=False)
        return cls(table["item_id"], table["vector"].to_numpy())


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(min=1e-12)
