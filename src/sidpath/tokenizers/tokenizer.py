"""The tokenizer artifact: a tree, and the SIDs that it has handed out."""

import copy
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from joblib import cpu_count
from safetensors.numpy import load_file, save_file

from sidpath.data.vectors import rows_of
from sidpath.errors import InputError
from sidpath.files import read_json, write_json
from sidpath.index.sid_index import sid_text
from sidpath.tokenizers.options import TreeOptions
from sidpath.tokenizers.points import CHUNK, Points
from sidpath.tokenizers.tree import Tree, grow


@dataclass(frozen=True)
class Tokenizer:
    tree: Tree
    ids: pl.Series
    codes: np.ndarray  # [items, length]
    fingerprints: np.ndarray  # [items] hash of each vector
    relaxed: list[dict[str, Any]]  # the nodes where a child has less than rho of the mass

    @classmethod
    def build(
        cls,
        ids: pl.Series,
        vectors: np.ndarray,
        mass: np.ndarray | None,
        options: TreeOptions,
        threads: int | None = None,
    ) -> "Tokenizer":
        points = Points.of(vectors)
        mass = np.ones(len(points)) if mass is None else np.asarray(mass, np.float64)
        if mass.shape != (len(points),):
            raise InputError(f"There are {len(points)} vectors but {mass.size} weights.")
        if len(bad := np.flatnonzero(~np.isfinite(mass) | (mass < 0))):
            raise InputError(f"The weight in row {bad[0]} is negative or not finite.")
        tree, codes, relaxed = grow(points, mass, options, threads or cpu_count())
        return cls(tree, ids, codes, fingerprint(vectors), relaxed)

    def updated(self, ids: pl.Series, vectors: np.ndarray, move: bool = False) -> "Tokenizer":
        """The same tree over another catalogue. Known items keep their SIDs; new ones descend.

        With `move`, so does a known item whose changed vector now leads to another leaf.
        """
        points, prints = Points.of(vectors), fingerprint(vectors)
        if (expected := self.tree.centres[0].shape[1]) != points.matrix.shape[1]:
            raise InputError(
                f"The tree was built on vectors of {expected} dimensions, "
                f"not {points.matrix.shape[1]}. Rebuild it."
            )
        old = rows_of(ids, self.ids)
        codes, new = self.codes[old], old < 0
        if move:
            changed = np.flatnonzero(~new & (prints != self.fingerprints[old]))
            new[changed] = (self.tree.descend(points[changed]) != codes[changed, :-1]).any(1)
        tree = copy.copy(self.tree)
        codes[new] = tree.place(points[new])
        return Tokenizer(tree, ids, codes, prints, self.relaxed)

    def including(self, ids: pl.Series, rows: np.ndarray, vectors: np.ndarray) -> "Tokenizer":
        """Like `updated`, given only the vectors of some `rows`, which cover the new items."""
        old = rows_of(ids, self.ids)
        part = self.updated(ids.gather(rows), vectors) if len(rows) else self
        codes, prints = self.codes[old], self.fingerprints[old]
        codes[rows], prints[rows] = part.codes[: len(rows)], part.fingerprints[: len(rows)]
        return Tokenizer(part.tree, ids, codes, prints, self.relaxed)

    def save(self, folder: Path) -> None:
        tree = self.tree
        table = pl.DataFrame({"item_id": self.ids, "sid": sid_text(self.codes)})
        table.write_parquet(folder / "ids.parquet")
        arrays = {"codes": self.codes, "fingerprints": self.fingerprints, "issued": tree.issued}
        for level, (offsets, centres) in enumerate(zip(tree.offsets, tree.centres, strict=True)):
            arrays |= {f"offsets.{level}": offsets, f"centres.{level}": centres}
        save_file(arrays, folder / "tree.safetensors")
        write_json(folder / "tokenizer.json", {"base": tree.base, "relaxed": self.relaxed})

    @classmethod
    def load(cls, folder: Path) -> "Tokenizer":
        arrays, about = load_file(folder / "tree.safetensors"), read_json(folder / "tokenizer.json")
        levels = range(arrays["codes"].shape[1] - 1)
        tree = Tree(
            [arrays[f"offsets.{level}"] for level in levels],
            [arrays[f"centres.{level}"] for level in levels],
            arrays["issued"],
            about["base"],
        )
        ids = pl.read_parquet(folder / "ids.parquet", glob=False)["item_id"]
        return cls(tree, ids, arrays["codes"], arrays["fingerprints"], about["relaxed"])


def fingerprint(vectors: np.ndarray) -> np.ndarray:
    """[n] a polynomial hash of each vector's float32 bits."""
    powers = np.full(vectors.shape[1], 0x9E3779B97F4A7C15, np.uint64).cumprod()
    chunks = (vectors[start : start + CHUNK] for start in range(0, len(vectors), CHUNK))
    return np.concatenate([chunk.astype(np.float32).view(np.uint32) @ powers for chunk in chunks])
