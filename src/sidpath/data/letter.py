"""LETTER's JSON files: one object, keyed by user or by item."""

import json
import re
from pathlib import Path
from string import ascii_lowercase

import polars as pl

from sidpath.data.files import ROW
from sidpath.files import replacing


def read_letter(text: str) -> pl.DataFrame | None:
    """`inter.json` as interactions, `item.json` as items, `index.json` as SIDs; or else None."""
    if not re.match(r'\s*\{\s*"[^"]*"\s*:\s*[\[{]', text):
        return None
    try:
        entries = json.loads(text)
    except json.JSONDecodeError:  # it may be lines of objects
        return None
    kinds, keys = set(map(type, entries.values())), pl.Series(list(entries))
    if kinds == {dict}:
        rows = pl.DataFrame(list(entries.values()), strict=False, infer_schema_length=None)
        return rows.with_columns(item_id=keys).with_row_index(ROW, 1)
    if kinds != {list}:
        return None
    lists = pl.Series(
        [list(map(str, values)) for values in entries.values()], dtype=pl.List(pl.String)
    )
    if lists.explode().str.contains(r"^<\w+>$").all():
        return pl.DataFrame({"item_id": keys, "sid": lists.list.join("")}).with_row_index(ROW, 1)
    users = pl.DataFrame({"user_id": keys, "item_id": lists}).with_row_index(ROW, 1)
    return users.explode("item_id").with_columns(timestamp=pl.int_range(pl.len()).over(ROW))


def write_index(sids: pl.DataFrame, file: Path) -> None:
    """`{"item": ["<a_3>", "<b_17>"]}`, from a table of item_id and sid."""
    index = {
        item: [
            f"<{level}_{token}>"
            for level, token in zip(ascii_lowercase, sid.split("-"), strict=False)
        ]
        for item, sid in sids["item_id", "sid"].iter_rows()
    }
    with replacing(file) as draft:
        draft.write_text(json.dumps(index), "utf-8")
