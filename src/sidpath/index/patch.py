"""Changes to a release's catalogue, encoded by its model, which a loaded index takes in place."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from pathlib import Path

import polars as pl

from sidpath.index.sid_index import sid_text


@dataclass(frozen=True)
class Patch:
    items: pl.DataFrame = field(default_factory=pl.DataFrame)  # new or changed catalogue rows
    # Of the same items: item_id, title, category, codes, and the arrays that the model needs.
    encoded: pl.DataFrame = field(default_factory=pl.DataFrame)
    listing: pl.DataFrame = field(default_factory=pl.DataFrame)  # item_id and listed, of any item
    words: pl.DataFrame = field(default_factory=pl.DataFrame)  # the terms that a searcher lacked

    def __bool__(self) -> bool:
        return any(map(len, vars(self).values()))

    @classmethod
    def merged(cls, patches: Iterable["Patch"]) -> "Patch":
        """One patch that does what these do in turn."""
        patches, tables = list(patches), {}
        for name in (part.name for part in fields(cls)):
            if parts := [table for patch in patches if len(table := getattr(patch, name))]:
                key = "term" if name == "words" else "item_id"
                tables[name] = pl.concat(parts).unique(key, keep="last", maintain_order=True)
        return cls(**tables)

    def over(self, catalogue: pl.DataFrame) -> pl.DataFrame:
        """A catalogue with these changes."""
        return self._relisted(_replaced(catalogue, self.items))

    def over_sids(self, sids: pl.DataFrame) -> pl.DataFrame:
        """A table of item_id, sid and listed with these changes."""
        if len(self.encoded):
            new = self.encoded.select(
                "item_id", sid_text(self.encoded["codes"].to_numpy()), listed=True
            )
            sids = _replaced(sids, new)
        return self._relisted(sids)

    def save(self, folder: Path) -> None:
        for name, table in vars(self).items():
            if len(table):
                table.write_parquet(folder / f"{name}.parquet")

    @classmethod
    def load(cls, folder: Path) -> "Patch":
        return cls(
            **{file.stem: pl.read_parquet(file, glob=False) for file in folder.glob("*.parquet")}
        )

    def _relisted(self, table: pl.DataFrame) -> pl.DataFrame:
        return (
            table.update(self.listing, "item_id", maintain_order="left")
            if len(self.listing)
            else table
        )


def _replaced(table: pl.DataFrame, rows: pl.DataFrame) -> pl.DataFrame:
    if not len(rows):
        return table
    return pl.concat([table.join(rows, "item_id", "anti", maintain_order="left"), rows])
