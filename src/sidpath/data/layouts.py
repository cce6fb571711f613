"""The columns of the field's public data sets, as ours. A rating is an event like any other."""

import re
from collections.abc import Callable

import polars as pl

from sidpath.data.files import ROW
from sidpath.data.text import name_key

REVIEWER, ASIN, RATED = r"A[0-9A-Z]{9,27}", r"[0-9A-Z]{1,10}", r"[1-5](\.0)?,\d{9,10}"
# The first line of a file that has no header -> the header
HEADERS = {
    rf"{REVIEWER},{ASIN},{RATED}": "reviewerID,asin,rating,unixReviewTime",
    rf"{ASIN},{REVIEWER},{RATED}": "asin,reviewerID,rating,unixReviewTime",
    r"\d+::\d+::[\d.]+::\d+": "userId::movieId::rating::timestamp",
    r"\d+::.+::[^:]+": "movieId::title::genres",
}


def with_header(text: str) -> str | None:
    for pattern, header in HEADERS.items():
        if re.match(rf"{pattern}(\n|$)", text[:1000]):
            return f"{header}\n{text}".replace("::", "\t")
    return None


def translated(frame: pl.DataFrame) -> pl.DataFrame:
    """Unchanged, if it is in no known layout."""
    spelt = {name_key(name): name for name in frame.columns}
    for marks, change in LAYOUTS:
        if all(name_key(mark) in spelt for mark in marks.split()):
            return change(frame.rename({spelt[name_key(mark)]: mark for mark in marks.split()}))
    return frame


def _renamed(**theirs: str) -> Callable[[pl.DataFrame], pl.DataFrame]:
    return lambda frame: frame.rename(
        {old: new for new, old in theirs.items() if new not in frame}, strict=False
    )


def _amazon_reviews(frame: pl.DataFrame) -> pl.DataFrame:
    item = pl.col("asin").cast(pl.String).str.zfill(10)  # a spreadsheet drops an ISBN's zeros
    return frame.select(ROW, user_id="reviewerID", item_id=item, timestamp="unixReviewTime")


def _movies(frame: pl.DataFrame) -> pl.DataFrame:
    genres = pl.col("genres").replace("(no genres listed)", "").str.replace_all(r"\|", ", ")
    return frame.select(ROW, "title", item_id="movieId", tags=genres)


def _recbole_movies(frame: pl.DataFrame) -> pl.DataFrame:
    genres = pl.col("^(class|genre)$").str.replace_all(" ", ", ").alias("tags")
    return frame.select(ROW, "item_id", genres, title="movie_title")


def _kuaisearch_items(frame: pl.DataFrame) -> pl.DataFrame:
    names = pl.col(f"category_level{level}_name" for level in (1, 2, 3)).replace("UNKNOWN", None)
    path = pl.concat_str(names, separator=" > ", ignore_nulls=True)
    return frame.select(ROW, "item_id", title="item_title", brand="brand_name", categories=path)


def _kuaisearch_sessions(frame: pl.DataFrame) -> pl.DataFrame:
    clicked, bought = (
        pl.col(f"{n}_item_ids").cast(pl.List(pl.Int64)) for n in ("clicked", "purchased")
    )
    rows = frame.with_columns(target_item_id=clicked.list.set_union(bought)).explode(
        "target_item_id"
    )
    item = pl.col("target_item_id")
    return _kuaisearch_impressions(
        rows.with_columns(is_clicked=item.is_not_null(), is_purchased=item.is_in(bought))
    )


def _kuaisearch_impressions(frame: pl.DataFrame) -> pl.DataFrame:
    clicked, bought = (pl.col(f"is_{name}").cast(pl.Boolean) for name in ("clicked", "purchased"))
    return frame.filter(clicked | bought).select(
        ROW,
        pl.col("^(query|user_id|split)$"),
        item_id="target_item_id",
        timestamp="time_index",
        level=pl.when(bought).then(pl.lit("purchase")).otherwise(pl.lit("click")),
    )


LAYOUTS: list[tuple[str, Callable[[pl.DataFrame], pl.DataFrame]]] = [
    ("reviewerID asin unixReviewTime", _amazon_reviews),
    ("user_id parent_asin", _renamed(item_id="parent_asin")),
    ("movieId title genres", _movies),
    ("userId movieId", _renamed(item_id="movieId")),
    ("item_id movie_title", _recbole_movies),
    ("item_id item_name", _renamed(title="item_name")),
    ("item_id item_title brand_name category_level1_name", _kuaisearch_items),
    ("clicked_item_ids purchased_item_ids time_index", _kuaisearch_sessions),
    ("target_item_id is_clicked is_purchased time_index", _kuaisearch_impressions),
]
