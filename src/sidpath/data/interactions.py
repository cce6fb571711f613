"""The log of users' events: reading it, putting it in order, and holding some of it out."""

import math

import polars as pl

from sidpath import limits
from sidpath.data.options import SnapshotOptions
from sidpath.data.table import Table
from sidpath.data.tally import Tally
from sidpath.errors import InputError

COLUMNS = ["user_id", "item_id", "timestamp", "weight", "split"]
SPLIT = pl.Enum(["train", "valid", "test"])
REPEATS = "share of events that repeat an item"
SPELLINGS = {
    "": "train",
    "training": "train",
    "val": "valid",
    "validation": "valid",
    "dev": "valid",
}


def read_log(source: str, options: SnapshotOptions, tally: Tally) -> pl.DataFrame:
    """user_id, item_id, timestamp, weight and any split, sorted by user and time."""
    table = Table.read(source, COLUMNS[:3], COLUMNS[3:], options.columns)
    times = table.times("timestamp", options.day_first)
    table.refuse("timestamp", times.is_null(), "is not a number or a date")
    log = pl.DataFrame([table.ids("user_id"), table.ids("item_id"), times, table.weights()])
    if "split" in table:
        log = log.with_columns(read_split(table))
    log = tally.drop(log, pl.col("user_id").is_null(), "events with no user", "item_id")
    log = tally.drop(log, pl.col("item_id").is_null(), "events with no item", "user_id")
    if len(log) > limits.HISTORY:
        user, count = log.group_by("user_id").len().top_k(1, by="len").row(0)
        if count > limits.HISTORY:
            raise InputError(
                f"{source}: user '{user}' has {count:,} events; the limit is {limits.HISTORY:,}. "
                "If that id stands for anonymous visitors, leave it blank."
            )
    # Ties go by a seeded hash: the order of ids or of rows often tells an item's popularity.
    tie = pl.struct("user_id", "item_id").hash(options.seed)
    log = log.sort("user_id", "timestamp", tie, -pl.col("weight"))
    again = pl.all_horizontal(pl.col(COLUMNS[:3]).eq_missing(pl.col(COLUMNS[:3]).shift()))
    return tally.drop(log, again, "repeated events", "user_id")


def read_split(table: Table) -> pl.Series:
    names = table.text("split").str.to_lowercase().replace(SPELLINGS)
    split = names.cast(SPLIT, strict=False)
    table.refuse("split", split.is_null(), "is not train, valid or test")
    return split


def on_catalogue(log: pl.DataFrame, items: pl.DataFrame, source: str, tally: Tally) -> pl.DataFrame:
    """The rows of a log whose item is known, with its row in the catalogue as `item`."""
    rows = items.select("item_id").with_row_index("item")
    known = log.join(rows, "item_id", "left", maintain_order="left")
    if known["item"].is_null().all():
        raise InputError(
            f"{source}, column 'item_id': no row names an item of the catalogue. It has ids such "
            f"as {log['item_id'].first()!r}; the catalogue, {items['item_id'].first()!r}."
        )
    return tally.drop(known, pl.col("item").is_null(), "events on unknown items", "item_id")


def read_events(
    source: str, items: pl.DataFrame, options: SnapshotOptions, tally: Tally
) -> pl.DataFrame:
    """user, item, timestamp, weight, split and final."""
    log = on_catalogue(read_log(source, options, tally), items, source, tally)
    log = log.with_columns(user=pl.col("user_id").rle_id())
    log = with_split(log, hold_out_events(options))
    if not log.filter(split="train")["user"].is_duplicated().any():
        raise InputError(f"{source}: no user has two events to train on, so nothing can be learnt.")

    tested = log.filter(split="test")["user"].n_unique()
    tied = log.select(pl.struct("user", "timestamp").is_duplicated().mean()).item()
    repeats = log.select((~pl.struct("user", "item").is_first_distinct()).mean()).item()
    tally.counts |= {
        "users": log["user"].n_unique(),
        "users left out of the test": log["user"].n_unique() - tested,
        "events": len(log),
        **{f"{name} events": len(log.filter(split=name)) for name in SPLIT.categories},
        "share of events with tied timestamps": tied,
        REPEATS: repeats,
    }
    return log.select("user", "item", "timestamp", "weight", "split", "final")


def with_split(log: pl.DataFrame, ours: pl.Expr) -> pl.DataFrame:
    """The user's own split if there is one, and `final`: whether the published model learns it."""
    if "split" in log:
        return log.with_columns(final=pl.col("split") != "test")
    return log.with_columns(split=ours, final=True)


def learnt_until(time: float | None) -> pl.Expr:
    """The split for a model that starts from one which has learnt the events up to `time`.

    Those are no longer held out, since they could no longer judge it. A row that the user marked
    `test` still must not be learnt, so it gets no split at all.
    """
    learnt = pl.col("timestamp") <= (-math.inf if time is None else time)
    again = pl.when("final").then(pl.lit("train", SPLIT))
    return pl.when(learnt).then(again).otherwise("split").alias("split")


def by_time(share: float) -> pl.Expr:
    time = pl.col("timestamp")
    return name_splits(*(time > time.quantile(1 - n * share, "lower") for n in (1, 2)))


def name_splits(test: pl.Expr, valid: pl.Expr) -> pl.Expr:
    chosen = pl.when(test).then(pl.lit("test")).when(valid).then(pl.lit("valid"))
    return chosen.otherwise(pl.lit("train")).cast(SPLIT)


def hold_out_events(options: SnapshotOptions) -> pl.Expr:
    if options.split == "time":
        return by_time(options.holdout)
    position = pl.int_range(pl.len()).over("user")
    after = pl.len().over("user") - 1 - position
    return name_splits(*((after == n) & (position >= 2) for n in (0, 1)))
