"""The AST paper's Amazon sets (2014), from their publisher, Julian McAuley of UC San Diego."""

import gzip
import logging
import re
import shutil
from http.client import HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import urlopen

import polars as pl

from sidpath.data import amazon
from sidpath.data.files import ROW, write_table
from sidpath.data.interactions import hold_out_events, read_log
from sidpath.data.options import SnapshotOptions
from sidpath.data.tally import Tally
from sidpath.errors import InputError, SidpathError

log = logging.getLogger(__name__)
PUBLISHER = "https://snap.stanford.edu/data/amazon/productGraph/categoryFiles"
SETS = {
    "beauty": "Beauty",
    "toys": "Toys_and_Games",
    "sports": "Sports_and_Outdoors",
    "health": "Health_and_Personal_Care",
    "home": "Home_and_Kitchen",
}
CORE = 5


def fetch(name: str, out: Path, source: str) -> tuple[int, int]:
    """Write `items.parquet` and `interactions.parquet`, and return their lengths."""
    with TemporaryDirectory() as scratch:
        reviews, products = (
            _download(f"{source.rstrip('/')}/{file}.json.gz", Path(scratch) / f"{file}.json")
            for file in (f"reviews_{SETS[name]}_5", f"meta_{SETS[name]}")
        )
        events = _core(read_log(str(reviews), SnapshotOptions(), Tally()))
        wanted = set(events["item_id"])
        with products.open(
            encoding="utf-8"
        ) as lines:  # most of them are of no use, and slow to read
            text = "".join(it for it in lines if wanted & {*re.findall(r"asin.: .(\w+)", it)[:1]})
    if events.is_empty():
        raise InputError(f"{source}: no {CORE}-core is left of the {name} reviews.")
    known = amazon.read_products(text).drop(ROW).unique("item_id", keep="first")
    items = events.select("item_id").unique().join(known, "item_id", "left").sort("item_id")
    split = hold_out_events(SnapshotOptions()).cast(pl.String)
    events = events.with_columns(user="user_id").select(
        "user_id", "item_id", "timestamp", split=split
    )
    write_table(items, out / "items.parquet")
    write_table(events, out / "interactions.parquet")
    return len(items), len(events)


def _download(url: str, file: Path) -> Path:
    log.info("downloading %s", url)
    try:
        with urlopen(url, timeout=60) as reply, file.open("wb") as target:
            shutil.copyfileobj(gzip.GzipFile(fileobj=reply), target)
    except (OSError, EOFError, ValueError, HTTPException) as error:
        raise SidpathError(f"Cannot download {url}: {error}") from None
    return file


def _core(events: pl.DataFrame) -> pl.DataFrame:
    """The largest part in which every user and every item has CORE events."""
    busy = [pl.len().over(name) >= CORE for name in ("user_id", "item_id")]
    while len(kept := events.filter(*busy)) < len(events):
        events = kept
    return events
