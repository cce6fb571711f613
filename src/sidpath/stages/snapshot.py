"""The snapshot stage."""

from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from sidpath.data.clicks import COLUMNS as CLICK_COLUMNS
from sidpath.data.clicks import read_clicks
from sidpath.data.interactions import COLUMNS as LOG_COLUMNS
from sidpath.data.interactions import read_events
from sidpath.data.items import COLUMNS as ITEM_COLUMNS
from sidpath.data.items import read_items
from sidpath.data.options import SnapshotOptions
from sidpath.data.tally import Tally
from sidpath.errors import InputError
from sidpath.files import write_json
from sidpath.options import unknown

COLUMNS = {*ITEM_COLUMNS, *LOG_COLUMNS, *CLICK_COLUMNS}


def snapshot(
    items_table: str,
    interactions_table: str,
    clicks_table: str,
    items: Path,
    events: Path,
    weights: Path,
    options: SnapshotOptions,
) -> dict[str, Any]:
    check_columns(options)
    tally = Tally()
    catalogue = read_items(items_table, options, tally)
    catalogue.drop("weight", strict=False).write_parquet(items / "items.parquet")
    mass: np.ndarray = np.ones(len(catalogue))
    newest = None
    if interactions_table and clicks_table:
        raise InputError("A snapshot takes interactions or clicks, not both.")
    if source := interactions_table or clicks_table:
        log = (read_clicks if clicks_table else read_events)(source, catalogue, options, tally)
        log.write_parquet(events / "events.parquet")
        train = log.filter(split="train")
        mass = np.bincount(train["item"].to_numpy(), train["weight"].to_numpy(), len(catalogue))
        newest = log.filter("final")["timestamp"].max()
    write_json(events / "snapshot.json", {**vars(tally), "newest": newest})
    table = catalogue.select(
        "item_id", weight=catalogue.get_column("weight", default=pl.Series(mass))
    )
    table.write_parquet(weights / "weights.parquet")
    rows = {"items": len(catalogue), "events": len(log) if source else 0, "dropped": tally.dropped}
    return {"events": {f"rows_{name}": count for name, count in rows.items()}}


def check_columns(options: SnapshotOptions) -> None:
    for name in {ours for ours, theirs in options.columns.items() if theirs} - COLUMNS:
        raise unknown("column", name, COLUMNS)


def load_items(folder: Path, vectors: bool = False) -> pl.DataFrame:
    """Vector columns are most of a catalogue's size, and few stages read them."""
    items = pl.scan_parquet(folder / "items.parquet", glob=False)
    return (items if vectors else items.drop(pl.selectors.array())).collect()


def load_events(folder: Path) -> pl.DataFrame:
    return pl.read_parquet(folder / "events.parquet", glob=False)
