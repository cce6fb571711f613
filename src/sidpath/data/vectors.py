"""Vectors and weights that users bring, as `.npy` files or tables."""

from pathlib import Path

import numpy as np
import polars as pl

from sidpath.data.items import extra_columns
from sidpath.data.table import Table
from sidpath.data.tally import Tally
from sidpath.errors import InputError
from sidpath.options import unknown


def read_vectors(source: str, column: str | None = None) -> tuple[pl.Series, np.ndarray]:
    """Item ids and their vectors. In a `.npy` file, an item's id is its row number."""
    if _is_npy(source):
        matrix = _read_npy(source, 2)
        return pl.int_range(len(matrix), eager=True).cast(pl.String).alias("item_id"), matrix
    table = Table.read(source, ["item_id"], [column] if column else [])
    ids = unique_ids(table)
    if column is None:
        found = [c.name for c in extra_columns(table, ["item_id"], Tally()) if c.dtype == pl.Array]
        others = [name for name in table.spelt if name != "item_id"]
        if len(candidates := found or others) != 1:
            raise InputError(
                f"{source}: say with --vector-column which column holds the vectors. "
                f"Its columns are: {', '.join(table.spelt)}."
            )
        column = candidates[0]
    if column not in table:
        raise unknown(f"column of {source}", column, table.spelt)
    return ids, table.vectors(column)


def read_weights(source: str, ids: pl.Series) -> np.ndarray:
    """The weight of each of `ids`; 0 for those that a table lacks."""
    if _is_npy(source):
        return _read_npy(source, 1)
    table = Table.read(source, ["item_id", "weight"])
    given = unique_ids(table)
    if not given.is_in(ids.implode()).any():
        raise InputError(f"{source}, column 'item_id': no row names an item that has a vector.")
    return ids.replace_strict(given, table.weights(), default=0.0).to_numpy()


def unique_ids(table: Table) -> pl.Series:
    ids = table.ids("item_id")
    table.refuse("item_id", ids.is_null(), "is not an id")
    table.refuse("item_id", ~ids.is_first_distinct(), "is also another item's id")
    return ids


def rows_of(wanted: pl.Series, ids: pl.Series) -> np.ndarray:
    """The position of each wanted id among `ids`, or -1."""
    known = ids.alias("id").to_frame().with_row_index("row")
    found = wanted.alias("id").to_frame().join(known, "id", "left", maintain_order="left")
    return found["row"].cast(pl.Int64).fill_null(-1).to_numpy(writable=True)


def _is_npy(source: str) -> bool:
    return source.lower().endswith(".npy")


def _read_npy(source: str, dimensions: int) -> np.ndarray:
    try:
        array = np.lib.format.open_memmap(Path(source).expanduser(), "r")
    except ValueError as error:
        raise InputError(f"{source}: cannot be read as an array of numbers: {error}") from None
    if array.ndim != dimensions or array.dtype.kind not in "fiu" or not array.size:
        raise InputError(
            f"{source}: expected a {dimensions}-dimensional array of numbers; "
            f"got {array.dtype} of shape {array.shape}."
        )
    return array
