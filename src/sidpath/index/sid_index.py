"""The index artifact: a catalogue's item ids beside the trie of their SIDs."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
from safetensors.numpy import load_file, save_file

from sidpath.index.trie import Trie


def sid_text(codes: np.ndarray) -> pl.Series:
    """[n, length] tokens as text such as `3-17-2-41`."""
    tokens = pl.Series("sid", np.ascontiguousarray(codes), pl.Array(pl.Int64, codes.shape[1]))
    return tokens.cast(pl.List(pl.String)).list.join("-")


@dataclass(frozen=True)
class SidIndex:
    ids: pl.Series
    trie: Trie

    def codes(self) -> np.ndarray:
        """[items, length]"""
        return self.trie.token[self.trie.entry_path[self.trie.item_entry]]

    def table(self) -> pl.DataFrame:
        return pl.DataFrame(
            {"item_id": self.ids, "sid": sid_text(self.codes()), "listed": self.trie.listed}
        )

    def save(self, folder: Path) -> None:
        self.ids.alias("item_id").to_frame().write_parquet(folder / "items.parquet")
        save_file(vars(self.trie), folder / "trie.safetensors")

    @classmethod
    def load(cls, folder: Path) -> "SidIndex":
        ids = pl.read_parquet(folder / "items.parquet", glob=False)["item_id"]
        return cls(ids, Trie(**load_file(folder / "trie.safetensors")))
