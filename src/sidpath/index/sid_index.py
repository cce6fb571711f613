"""The index artifact: a catalogue's item ids beside the trie of their SIDs."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
from safetensors.numpy import load_file, save_file

from sidpath.index.trie import Trie


def sid_text(codes: np.ndarray) -> pl.Series:
    """[n, length] tokens as text such as `3-17-2-41`."""
    tokens = [pl.lit(pl.Series(np.ascontiguousarray(column))) for column in codes.T]
    return pl.select(sid=pl.concat_str(tokens, separator="-")).to_series()


@dataclass(frozen=True)
class SidIndex:
    ids: pl.Series
    trie: Trie

    def codes(self, entries: np.ndarray | slice = slice(None)) -> np.ndarray:
        return self.trie.token[self.trie.entry_path[entries]]

    def table(self) -> pl.DataFrame:
        """item_id and sid of each listed item, in the catalogue's order."""
        items = np.flatnonzero(self.trie.listed)
        sids = sid_text(self.codes(self.trie.item_entry[items]))
        return pl.DataFrame({"item_id": self.ids.gather(items), "sid": sids})

    def save(self, folder: Path) -> None:
        self.ids.alias("item_id").to_frame().write_parquet(folder / "items.parquet")
        save_file(vars(self.trie), folder / "trie.safetensors")

    @classmethod
    def load(cls, folder: Path) -> "SidIndex":
        ids = pl.read_parquet(folder / "items.parquet", glob=False)["item_id"]
        return cls(ids, Trie(**load_file(folder / "trie.safetensors")))
