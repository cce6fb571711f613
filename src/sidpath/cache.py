"""Results kept by the text they came from, so that a rerun pays only for what changed."""

import hashlib
import uuid
from collections.abc import Callable, Iterable, Iterator

import polars as pl

from sidpath.storage.location import Location

# texts -> pieces of (some of those texts, a value for each). A text left out has failed.
Compute = Callable[[list[str]], Iterable[tuple[list[str], pl.Series]]]


class TextCache:
    """A folder of Parquet parts that are never changed, so writers need no lock."""

    def __init__(self, folder: Location) -> None:
        self.folder = folder

    def values(self, texts: pl.Series, compute: Compute) -> pl.Series:
        """The value of each text, null where it failed. Each piece is saved as it arrives."""
        wanted = pl.DataFrame({"text": texts, "key": _keys(texts)})
        known = list(self._read(wanted))
        missing = wanted.join(known[0], "key", "anti", maintain_order="left") if known else wanted
        if len(missing):
            for done, values in compute(missing["text"].unique(maintain_order=True).to_list()):
                known.append(pl.DataFrame({"key": _keys(done), "value": values}))
                with (self.folder / f"{uuid.uuid4().hex}.parquet").writing() as draft:
                    known[-1].write_parquet(draft, compression="lz4")
        if not known:
            return pl.repeat(None, len(texts), eager=True)
        return wanted.join(pl.concat(known), "key", "left", maintain_order="left")["value"]

    def _read(self, wanted: pl.DataFrame) -> Iterator[pl.DataFrame]:
        if parts := sorted(self.folder.fetch().glob("*.parquet")):
            stored = pl.scan_parquet(parts, glob=False)
            found = stored.filter(pl.col("key").is_in(wanted["key"].implode())).collect()
            yield found.unique("key", keep="first")


def _keys(texts: Iterable[str]) -> pl.Series:
    keys = [hashlib.blake2b(text.encode(), digest_size=16).digest() for text in texts]
    return pl.Series(keys, dtype=pl.Binary)
