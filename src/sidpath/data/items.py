"""The catalogue."""

import math
import time

import polars as pl

from sidpath import limits
from sidpath.data.options import SnapshotOptions
from sidpath.data.table import Table
from sidpath.data.tally import Tally
from sidpath.errors import InputError

TEXT = ["title", "brand", "categories", "tags", "description"]
COLUMNS = ["item_id", *TEXT, "weight", "ended_at"]


def read_items(source: str, options: SnapshotOptions, tally: Tally) -> pl.DataFrame:
    """A row per item, sorted by id: item_id, the TEXT columns, listed, any weight or extras."""
    table = Table.read(source, COLUMNS[:2], COLUMNS[2:], options.columns)
    ids = table.ids("item_id")
    table.refuse("item_id", ids.is_null(), "is not an id")
    items = pl.DataFrame([ids, *(text_field(table, name) for name in TEXT)]).with_columns(
        listed=True
    )
    if "ended_at" in table:
        items = items.with_columns(listed=(end_times(table, options) > time.time()).fill_null(True))
        if not items["listed"].any():
            table.refuse("ended_at", ~items["listed"], "is in the past, as for every other item")
    if "weight" in table:
        items = items.with_columns(table.weights())
    items = items.with_columns(extra_columns(table, [*COLUMNS, "listed"], tally))

    if ids.is_duplicated().any():
        repeat = ~items.select(pl.struct(pl.all()).is_first_distinct()).to_series()
        table.refuse("item_id", ~ids.is_first_distinct() & ~repeat, "is also another item's id")
        items = tally.drop(items, pl.lit(repeat), "repeated item rows", "item_id")
    tally.note("items with no title, kept", items.filter(title="")["item_id"])
    tally.note("ended items, learnt from but never returned", items.filter(listed=False)["item_id"])
    for name in (name for name, dtype in items.schema.items() if dtype == pl.Array):
        tally.note(f"items with no '{name}', kept", without_vector(items, name))
    tally.counts["items"] = len(items)
    return items.sort("item_id")


def text_field(table: Table, name: str) -> pl.Series:
    if name != "categories":
        return table.text(name)
    paths = table.text(name, " > ")
    too_deep = paths.str.count_matches(">", literal=True) >= limits.DEPTH
    table.refuse(name, too_deep, f"is deeper than the limit of {limits.DEPTH} levels")
    return paths


def end_times(table: Table, options: SnapshotOptions) -> pl.Series:
    """`ended_at` in seconds since 1970; infinite where it is 0, and null where it is blank."""
    ended = table.times("ended_at", options.day_first)
    table.refuse("ended_at", ended.is_between(1e4, 1e8), "is no date, nor seconds since 1970")
    return in_seconds(ended).replace(0, math.inf)


def in_seconds(times: pl.Series) -> pl.Series:
    """From seconds or milliseconds."""
    return (times / 1000).zip_with(times > 1e11, times)


def extra_columns(table: Table, known: list[str], tally: Tally) -> list[pl.Series]:
    """The other columns that hold numbers (as Float64) or vectors (as arrays of Float32)."""
    extras = []
    for name in table.spelt:
        values = table.frame[name].drop_nulls()
        if name in known or values.is_empty():
            continue
        if values.dtype == pl.String:
            number = r"\s*([-+]?[\d.]+([eE][-+]?\d+)?|(?i:nan|inf))\s*"
            vector = values.head(20).str.contains(rf"^\[{number}([,\s]{number})+\]$").all()
            alike = values.str.contains(r"^[-+\p{Sc}\s]*\d[\d.,\uff0e\s]*([eE][-+]?\d+|\p{Sc})?$")
            numeric = len(values.filter(alike)) > len(values) / 2
        else:
            vector = isinstance(values.dtype, pl.List | pl.Array) and values.dtype.inner.is_float()
            vector = vector and values.explode().count() > 0
            numeric = values.dtype.is_numeric()
        if vector:
            extras.append(pl.Series(name, table.vectors(name, optional=True)))
        elif numeric:
            try:
                extras.append(table.numbers(name, optional=True))
            except InputError as error:  # a column that nobody asked for does not stop a run
                tally.note("columns that are not all numbers, ignored", pl.Series([str(error)]))
    return extras


def without_vector(items: pl.DataFrame, column: str) -> pl.Series:
    """The ids of the items whose vector is all zeros, as a blank one is."""
    return items["item_id"].filter((items[column].to_numpy() != 0).sum(1) == 0)


def item_texts(items: pl.DataFrame) -> pl.Series:
    """What the encoder reads of each item."""
    parts = [pl.col(name).replace("", None) for name in TEXT if name in items]
    return items.select(pl.concat_str(parts, separator=". ", ignore_nulls=True)).to_series()
