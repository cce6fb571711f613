"""The JSON files of Amazon Reviews 2014, 2018 and 2023."""

import ast
import html
import json
import re
from collections.abc import Collection
from typing import Any

import polars as pl

from sidpath.data.files import ROW

REVIEWS = [
    {"reviewerID": pl.String, "asin": pl.String, "unixReviewTime": pl.Float64},
    {"user_id": pl.String, "parent_asin": pl.String, "timestamp": pl.Float64},
]
PRODUCTS = dict.fromkeys(["item_id", "title", "brand", "categories", "description"], pl.String)
LEVELS = 8  # in 2018, a product's selling points may follow its categories
MARKUP = re.compile(r"<[A-Za-z/!][^>]*(>|$)|var aPageStart.*", re.DOTALL)


def review_schema(names: Collection[str]) -> Any:
    """The few fields that matter, if these are a review's. The others have no one type."""
    return next((schema for schema in REVIEWS if schema.keys() <= {*names}), None)


def is_product(names: Collection[str]) -> bool:
    return bool({"asin", "parent_asin"} & {*names}) and not review_schema(names)


def read_products(text: str) -> pl.DataFrame:
    rows = []
    for number, line in enumerate(text.split("\n"), 1):
        try:
            # 2014 has Python's literals, of which the lists of related products are the bulk.
            literal = line.startswith("{'") and re.sub(r"'related': \{[^{}]*\}", "0: 0", line)
            if line.strip():
                rows.append(
                    (number, *_product(ast.literal_eval(literal) if literal else json.loads(line)))
                )
        except (ValueError, SyntaxError, TypeError, AttributeError):
            raise pl.exceptions.ComputeError(f"line {number} is not a product.") from None
    return pl.DataFrame(rows, {ROW: pl.UInt32, **PRODUCTS, "price": pl.Float64}, orient="row")


def _product(fields: dict[str, Any]) -> tuple[Any, ...]:
    path = fields.get("categories") or fields.get("category") or [fields.get("main_category")]
    path = (
        path.split(">") if isinstance(path, str) else path[0] if isinstance(path[0], list) else path
    )
    price = re.fullmatch(r"\$?(\d[\d,]*\.?\d*)", str(fields.get("price")))
    return (
        fields.get("parent_asin") or fields.get("asin"),
        _plain(fields.get("title")),
        _plain(fields.get("brand") or fields.get("store")),
        " > ".join(filter(None, (_plain(name).replace(">", " ") for name in path[:LEVELS]))),
        _plain(fields.get("description") or fields.get("features") or fields.get("feature")),
        price and float(price[1].replace(",", "")),
    )


def _plain(value: Any) -> str:
    text = " ".join(value) if isinstance(value, list) else value or ""
    return " ".join(html.unescape(MARKUP.sub(" ", text)).split())
