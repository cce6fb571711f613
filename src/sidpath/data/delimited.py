"""Delimited text, as spreadsheets and people save it."""

import csv
import io
import re
from collections.abc import Collection
from itertools import islice
from typing import Any

import polars as pl

from sidpath.data.files import ROW
from sidpath.data.text import name_key

HEADER_LINES = 50  # how far down the header may be
TYPED = re.compile(r":(token|float)(_seq)?$")  # as RecBole writes its names
FOOTER = r"(?i)^((grand )?total|sum|合计|总计|```):?$"


def read_delimited(text: str, expected: Collection[str], first_row: int = 1) -> pl.DataFrame:
    """The header is the first line, and the separator the one, that shows most expected names."""
    keys = set(map(name_key, expected))
    lines = text[: 2**20].split("\n")[:HEADER_LINES]
    csv.field_size_limit(max(min(len(text), 2**31 - 1), csv.field_size_limit()))
    readings = [
        (
            number,
            separator,
            [
                TYPED.sub("", name.strip())
                for name in next(csv.reader([line], delimiter=separator), [])
            ],
        )
        for number, line in enumerate(lines)
        for separator in ",\t;|"
    ]
    above, separator, header = max(
        readings, key=lambda it: (len(keys & set(map(name_key, it[2]))), -it[0], len(it[2]))
    )
    text, first_row = text[sum(map(len, lines[: above + 1])) + above + 1 :], first_row + above + 1
    # Columns go by number, since names may be blank or repeat. A spare one catches long rows.
    schema = dict.fromkeys(map(str, range(len(header) + 1)), pl.String)
    cells = _parse_cells(text, separator, schema, first_row)
    cells = cells.select(pl.all().str.strip_chars().replace("", None))
    cells = cells.with_row_index(ROW, first_row)
    if len(long := cells.filter(pl.col(str(len(header))).is_not_null())):
        raise csv.Error(
            f"row {long[ROW][0]} has more cells than the header. "
            f"Put quotes around a cell that holds {separator!r}."
        )
    names = {str(at): name.strip() for at, name in enumerate(header) if name.strip()}
    if len(set(names.values())) < len(names):
        twice = next(name for name in names.values() if [*names.values()].count(name) > 1)
        raise csv.Error(f"two columns are named '{twice}'.")
    repeated_header = pl.all_horizontal(True, *(pl.col(c).eq_missing(n) for c, n in names.items()))
    footer = pl.col("0").str.contains(FOOTER) & pl.col("1").is_null()
    last = pl.col(ROW) == pl.col(ROW).filter(pl.col("0").is_not_null()).max()
    cells = cells.filter(~(footer & last).fill_null(False)) if len(header) > 1 else cells
    return cells.filter(~repeated_header).select(ROW, *names).rename(names)


def _parse_cells(body: str, separator: str, schema: dict, first_row: int) -> pl.DataFrame:
    width = len(schema)
    if '"' in body:
        # Python's reader, unlike polars', accepts an inch mark in a cell with no quotes around it.
        lines = io.TextIOWrapper(io.BytesIO(body.encode()), "utf-8")
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
        parts: list[pl.DataFrame] = []
        try:
            while not parts or len(parts[-1]):
                rows: list[list[str]] = []
                rows.extend((row + [""] * width)[:width] for row in islice(reader, 2**14))
                parts.append(pl.DataFrame(rows, schema, orient="row"))
            return pl.concat(parts)
        except csv.Error as error:
            if separator != "\t":  # tab-separated files are often written with no quoting at all
                row = first_row + sum(map(len, parts)) + len(rows)
                raise csv.Error(f"row {row} has a misplaced quote ({error}).") from None
    padded = separator * (width - 1) + "\n" + body
    settings: dict[str, Any] = {
        "has_header": False,
        "quote_char": None,
        "truncate_ragged_lines": True,
    }
    return pl.read_csv(padded.encode(), separator=separator, schema=schema, **settings)[1:]
