"""Item events. Each field takes its newest value, so repeats and disorder change nothing."""

import math

import polars as pl

from sidpath.data.items import TEXT, end_times, in_seconds, text_field
from sidpath.data.options import SnapshotOptions
from sidpath.data.table import Table
from sidpath.errors import InputError

# What each kind says of when its item ends. Only `new` brings an ended item back.
KINDS = {
    **dict.fromkeys(["new", "added", "created", "started", "start"], math.inf),
    **dict.fromkeys(["", "changed", "updated", "update"], None),
    **dict.fromkeys(["ended", "end", "removed", "deleted"], -math.inf),
}
# time: the event's own; seen: when it was read; adopted: the catalogue time of the first release
# since then that listed its item.
TIME, SEEN, ADOPTED, ENDS = "__time", "__seen", "__adopted", "__ends"
NO_EVENTS = pl.DataFrame(
    schema={"item_id": pl.String, **dict.fromkeys([TIME, SEEN, ADOPTED, ENDS], pl.Float64)}
)
KEEP_SECONDS = 7 * 24 * 3600  # how long an ended item is remembered against late events


def read_item_events(
    file: str, written: float, now: float, schema: pl.Schema, options: SnapshotOptions
) -> pl.DataFrame:
    """With the catalogue's columns that the file has; null where a cell is blank."""
    fields = [name for name in schema if name not in ("item_id", "listed")]
    table = Table.read(
        file, ["item_id"], ["event", "timestamp", "ended_at", *fields], options.columns
    )
    ids, kinds = table.ids("item_id"), table.text("event").str.to_lowercase()
    table.refuse("item_id", ids.is_null(), "is not an id")
    table.refuse("event", ~kinds.is_in(list(KINDS)), "is not new, changed or ended")
    ends = kinds.replace_strict(KINDS, return_dtype=pl.Float64)
    if "ended_at" in table:
        ends = ends.zip_with(ends.eq_missing(-math.inf), end_times(table, options).fill_null(ends))
    times = pl.repeat(written, len(table), eager=True)
    if "timestamp" in table:
        times = in_seconds(table.times("timestamp", options.day_first)).fill_null(written)
        table.refuse("timestamp", times < 1e8, "is no date, nor seconds since 1970")
    given = [name for name in fields if name in table and table.frame[name].count()]
    events = pl.DataFrame([ids, *(_field(table, name, schema[name]) for name in given)])
    seen = pl.lit(now, pl.Float64).alias(SEEN)
    return events.with_columns(times.alias(TIME), seen, ends.alias(ENDS))


def merged(parts: list[pl.DataFrame]) -> pl.DataFrame:
    """In order of time, and only those that still give some field its value. An end wins a tie."""
    events = pl.concat([NO_EVENTS, *parts], how="diagonal")
    events = events.sort(TIME, -pl.col(ENDS), maintain_order=True)
    given = pl.exclude("item_id", TIME, SEEN, ADOPTED).is_not_null()
    return events.filter(
        pl.any_horizontal(given & (given.cum_sum(reverse=True).over("item_id") == 1))
    )


def ended(events: pl.DataFrame, now: float) -> pl.DataFrame:
    """item_id and listed, which is false."""
    ends = events.group_by("item_id", maintain_order=True).agg(pl.col(ENDS).drop_nulls().last())
    return ends.filter(pl.col(ENDS) <= now).select("item_id").with_columns(listed=False)


def under_release(
    events: pl.DataFrame, catalogue: pl.DataFrame, read_at: float, now: float
) -> pl.DataFrame:
    """Without what a release makes needless: items long ended, or taken over and since dropped."""
    listed = pl.col("item_id").is_in(catalogue.filter("listed")["item_id"].implode())
    over = pl.col("item_id").is_in(ended(events, now)["item_id"].implode())
    old = pl.col(SEEN).max().over("item_id") < now - KEEP_SECONDS
    dropped = (pl.col(ADOPTED) < read_at).fill_null(False).all().over("item_id")
    events = events.filter(listed | pl.when(over).then(~old).otherwise(~dropped))
    retyped = [n for n, dtype in events.schema.items() if catalogue.schema.get(n, dtype) != dtype]
    adopted = pl.col(ADOPTED).fill_null(pl.when(listed).then(pl.lit(read_at, pl.Float64)))
    return events.drop(retyped).with_columns(adopted)


def current_rows(events: pl.DataFrame, catalogue: pl.DataFrame, now: float) -> pl.DataFrame:
    """The catalogue's row, as the events leave it, of each item that has not ended.

    An item that is new and has no title yet waits for the event that gives it one.
    """
    newest = events.group_by("item_id", maintain_order=True).agg(pl.all().drop_nulls().last())
    newest = newest.filter((pl.col(ENDS) > now).fill_null(True))
    rows = newest.select("item_id").join(catalogue, "item_id", "left", maintain_order="left")
    given = [pl.coalesce(newest[name], name) for name in newest.columns if name in rows]
    rows = rows.with_columns(given).with_columns(
        listed=pl.col("listed").fill_null(True) | newest[ENDS].is_not_null()
    )
    blanks = [
        pl.col(name).fill_null(pl.lit([0.0] * dtype.size, dtype))
        for name, dtype in rows.schema.items()
        if isinstance(dtype, pl.Array)
    ]
    return rows.drop_nulls("title").with_columns(pl.col(TEXT).fill_null(""), *blanks)


def _field(table: Table, name: str, dtype: pl.DataType) -> pl.Series:
    if name in TEXT:
        return text_field(table, name).replace("", None)
    if not isinstance(dtype, pl.Array):
        return table.numbers(name, optional=True)
    vectors = table.vectors(name, optional=True)
    if vectors.shape[1] != dtype.size:
        raise InputError(
            f"{table.source}, column '{name}': its vectors have {vectors.shape[1]} numbers, "
            f"and the catalogue's {dtype.size}."
        )
    given = pl.Series((vectors != 0).sum(1) > 0)
    return pl.select(pl.when(given).then(pl.Series(name, vectors))).to_series()
