"""`sidpath recommend` and `sidpath search`."""

from argparse import Namespace
from pathlib import Path

import polars as pl

import sidpath
from sidpath.cli.config import pairs
from sidpath.cli.output import emit
from sidpath.data.files import output_format
from sidpath.data.interactions import read_log
from sidpath.data.options import SnapshotOptions
from sidpath.data.table import Table
from sidpath.data.tally import Tally


def recommend(arguments: Namespace) -> None:
    tally = Tally()
    log = read_log(arguments.histories, _reading(arguments), tally)
    release = sidpath.load(arguments.store, arguments.release, arguments.device)
    known = pl.col("item_id").is_in(release.retriever.ids.implode())
    users = log.group_by("user_id", maintain_order=True).agg(
        pl.col("item_id", "timestamp", "weight").filter(known)
    )
    tally.note("events on unknown items, passed over", log.filter(~known)["item_id"])
    strangers = users.filter(pl.col("item_id").list.len() == 0)["user_id"]
    tally.note("users with no known item, given what is trending", strangers)
    results = release.recommend_many(
        users["item_id"].to_list(),
        arguments.k,
        arguments.include_seen,
        arguments.beam,
        category=arguments.category,
        exclude=arguments.exclude,
        timestamps=users["timestamp"].to_list(),
        weights=users["weight"].to_list(),
    )
    _emit(users["user_id"], results, arguments.out)


def search(arguments: Namespace) -> None:
    columns = _reading(arguments).columns
    queries = pl.Series("query", arguments.query, pl.String)
    if arguments.queries:
        queries = Table.read(arguments.queries, ["query"], columns=columns).text("query")
    Tally().note("blank queries, passed over", queries.filter(queries == ""))
    queries = queries.unique(maintain_order=True)
    release = sidpath.load(arguments.store, arguments.release, arguments.device)
    results = release.search_many(
        queries, arguments.k, arguments.category, arguments.exclude, beam=arguments.beam
    )
    _emit(queries, results, arguments.out)


def _reading(arguments: Namespace) -> SnapshotOptions:
    if arguments.out:
        output_format(Path(arguments.out))
    columns = pairs(arguments.column, "--column", "ours=yours")
    return SnapshotOptions(columns=columns, day_first=getattr(arguments, "day_first", None))


def _emit(requests: pl.Series, results: pl.DataFrame, out: str | None) -> None:
    """Titles are for people, so only the terminal gets them."""
    table = results.select(requests.gather(results["request"]), pl.exclude("request", "title"))
    emit(table if out else table.with_columns(results["title"]), out)
