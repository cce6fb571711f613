"""How some items differ from a release's catalogue."""

from dataclasses import dataclass

import polars as pl

from sidpath.errors import InputError


@dataclass(frozen=True)
class Change:
    """A removed item stays, unlisted, so that histories which hold it are still read in full."""

    fresh: pl.DataFrame  # the rows that are new or whose contents changed
    listing: pl.DataFrame  # item_id and listed of those, and of others that came back or left
    counts: dict[str, int]

    @classmethod
    def between(cls, before: pl.DataFrame, after: pl.DataFrame, whole: bool = True) -> "Change":
        """If `after` is the `whole` catalogue, the items that it lacks are removed."""
        for name, dtype in before.schema.items():
            if name in after and after[name].dtype != dtype:
                raise InputError(
                    f"The column '{name}' held {dtype} before, and now {after[name].dtype}."
                )
        after = pl.concat([before.clear(), after], how="diagonal").select(before.columns)
        was = after.select("item_id").join(before, "item_id", "left", maintain_order="left")
        new, listed, was_listed = (
            was["listed"].is_null(),
            after["listed"],
            was["listed"].fill_null(False),
        )
        contents = pl.struct(pl.exclude("listed"))
        differs = after.select(contents).to_series().ne_missing(was.select(contents).to_series())
        listing = after["item_id", "listed"].filter(differs | (listed != was_listed))
        gone = (before if whole else before.clear()).filter("listed").join(after, "item_id", "anti")
        counts = {
            "added": int((listed & ~was_listed).sum()),
            "changed": int((differs & ~new).sum()),
            "removed": int((was_listed & ~listed).sum()) + len(gone),
        }
        gone = gone.select("item_id").with_columns(listed=False).sort("item_id")
        return cls(after.filter(differs), pl.concat([listing, gone]), counts)
