"""How a new catalogue differs from a release's."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from sidpath.data.vectors import rows_of
from sidpath.errors import InputError


@dataclass(frozen=True)
class Change:
    """A removed item stays, unlisted, so that histories which hold it are still read in full."""

    items: pl.DataFrame  # the old and the new together, sorted by id
    old: np.ndarray  # each one's row in the release, or -1
    fresh: np.ndarray  # the rows that are new or whose contents changed
    counts: dict[str, int]

    @classmethod
    def between(cls, before: pl.DataFrame, after: pl.DataFrame) -> "Change":
        for name, dtype in before.schema.items():
            if name in after and after[name].dtype != dtype:
                raise InputError(
                    f"The column '{name}' held {dtype} before, and now {after[name].dtype}."
                )
        after = pl.concat([before.clear(), after], how="diagonal").select(before.columns)
        removed = before.join(after, "item_id", "anti").with_columns(listed=False)
        items = pl.concat([after, removed]).sort("item_id")
        old = rows_of(items["item_id"], before["item_id"])
        was, contents = before[old], pl.struct(pl.exclude("listed"))
        differs = items.select(contents).to_series().ne_missing(was.select(contents).to_series())
        listed = items["listed"].to_numpy()
        was_listed = was["listed"].to_numpy() & (old >= 0)
        counts = {
            "added": int((listed & ~was_listed).sum()),
            "changed": int((differs.to_numpy() & (old >= 0)).sum()),
            "removed": int((was_listed & ~listed).sum()),
        }
        return cls(items, old, np.flatnonzero(differs.to_numpy() | (old < 0)), counts)

    @property
    def listed(self) -> np.ndarray:
        return self.items["listed"].to_numpy()

    def carry(self, values: np.ndarray, fresh: np.ndarray | None = None) -> np.ndarray:
        """The release's row for each item, zeros for a new one, and `fresh` where given."""
        carried = values[self.old]
        carried[self.old < 0] = 0
        if fresh is not None:
            carried[self.fresh] = fresh
        return carried
