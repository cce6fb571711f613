"""The log of queries and the items chosen for them."""

import polars as pl

from sidpath.data.interactions import (
    SPLIT,
    by_time,
    name_splits,
    on_catalogue,
    read_split,
    with_split,
)
from sidpath.data.items import extra_columns
from sidpath.data.options import SnapshotOptions
from sidpath.data.table import Table
from sidpath.data.tally import Tally
from sidpath.data.text import name_key
from sidpath.errors import InputError

COLUMNS = ["query", "item_id", "weight", "level", "user_id", "timestamp", "split"]
FEATURE = "feature:"  # keeps the names of users' numeric columns apart from ours
LEVELS = {
    **dict.fromkeys(["impression", "exposure", "show", "skip", "none", "negative"], 0.0),
    "click": 1.0,
    **dict.fromkeys(["long view", "cart", "add to cart"], 2.0),
    **dict.fromkeys(["purchase", "order"], 3.0),
}


def normal_queries(queries: pl.Series) -> pl.Series:
    return queries.str.to_lowercase().str.replace_all(r"\s+", " ").str.strip_chars()


def read_clicks(
    source: str, items: pl.DataFrame, options: SnapshotOptions, tally: Tally
) -> pl.DataFrame:
    """query, item, weight, user, timestamp, split, final, and a column per numeric feature."""
    table = Table.read(source, COLUMNS[:2], COLUMNS[2:], options.columns)
    nothing = pl.repeat(None, len(table), eager=True)
    log = pl.DataFrame(
        {
            "query": normal_queries(table.text("query")),
            "item_id": table.ids("item_id"),
            "weight": table.weights() * _level_weights(table, options, tally),
            "user": table.ids("user_id") if "user_id" in table else nothing.cast(pl.String),
            "timestamp": nothing.cast(pl.Float64),
        }
    )
    if "timestamp" in table:
        log = log.with_columns(table.times("timestamp", options.day_first))
        table.refuse("timestamp", log["timestamp"].is_null(), "is not a number or a date")
    numeric = [
        column for column in extra_columns(table, COLUMNS, tally) if column.dtype == pl.Float64
    ]
    log = log.with_columns(column.alias(FEATURE + column.name) for column in numeric)
    if "split" in table:
        log = log.with_columns(read_split(table))

    log = tally.drop(log, pl.col("query") == "", "clicks with no query", "item_id")
    log = tally.drop(log, pl.col("weight") == 0, "rows with no engagement", "query")
    if log.is_empty():
        raise InputError(f"{source}: no row has both a query and a weight or level above zero.")
    log = on_catalogue(log, items, source, tally)
    log = with_split(log, hold_out(log, options.holdout, options.seed))
    if log.filter(split="train").is_empty():
        raise InputError(f"{source}: no row is left to train on.")

    tally.counts["clicks"] = len(log)
    for name in SPLIT.categories:
        tally.counts[f"{name} queries"] = log.filter(split=name)["query"].n_unique()
    log = log.with_columns(pl.col("user").rank("dense")).drop("item_id")
    return log.sort(log.columns)


def hold_out(log: pl.DataFrame, share: float, seed: int) -> pl.Expr:
    """The newest clicks if the log has times, else whole queries, chosen by a seeded hash."""
    if log["timestamp"].n_unique() > 1:
        return by_time(share)
    draw = (pl.col("query").hash(seed).rank("dense") - 1) / pl.col("query").n_unique()
    return name_splits(draw >= 1 - share, draw >= 1 - 2 * share)


def _level_weights(table: Table, options: SnapshotOptions, tally: Tally) -> pl.Series:
    """A level is a name in `levels`, or its own weight as a number."""
    levels = table.text("level").str.to_lowercase()
    known = {name_key(name): weight for name, weight in (LEVELS | options.levels).items()}
    weights = levels.str.replace_all(r"[\W_]", "").replace_strict(known, default=None)
    weights = weights.fill_null(levels.cast(pl.Float64, strict=False).fill_nan(None))
    tally.note(
        "rows of an unknown level, taken as clicks",
        levels.filter(weights.is_null() & (levels != "")),
    )
    return weights.fill_null(1.0).clip(0, 1e6)
