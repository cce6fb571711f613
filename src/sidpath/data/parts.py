"""One file of a table, as columns."""

import csv
import json
import re
from collections.abc import Collection
from pathlib import Path

import polars as pl

from sidpath.data import amazon, layouts
from sidpath.data.delimited import read_delimited
from sidpath.data.files import FORMATS, ROW, format_of
from sidpath.data.letter import read_letter
from sidpath.data.text import name_key, read_text
from sidpath.errors import InputError


def read_part(
    file: Path, required: Collection[Collection[str]], known: Collection[str]
) -> pl.DataFrame:
    """With a ROW column. `known` names locate the header of delimited text.

    A file that has no name of some `required` group may be in one of the field's formats.
    """

    def suffices(names: Collection[str]) -> bool:
        return all({*map(name_key, group)} & {*map(name_key, names)} for group in required)

    # Spark's parts and Kubeflow's artifacts have no extension.
    if not (kind := format_of(file) if file.suffix else "parquet"):
        raise InputError(f"{file}: unknown table format. Use one of {', '.join(FORMATS)}.")
    try:
        if kind == "parquet":
            frame = pl.read_parquet(file, glob=False).with_row_index(ROW, 1)
        elif kind == "jsonl":
            text = read_text(file)
            names = re.findall(r"""["'](\w+)["']\s*:""", text[: 2**20].lstrip().partition("\n")[0])
            frame = _read_json(text, [] if suffices(names) else names)
        else:
            text = read_text(file)
            headed = layouts.with_header(text)
            frame = read_delimited(headed or text, known, 0 if headed else 1)
        return frame if suffices(frame.columns) else layouts.translated(frame)
    except (pl.exceptions.PolarsError, csv.Error, json.JSONDecodeError, RecursionError) as error:
        reason = str(error).splitlines()[0]
        raise InputError(f"{file}: cannot be read as {kind}: {reason}") from None


def _read_json(text: str, foreign: list[str]) -> pl.DataFrame:
    """Lines of objects, or an array of them. The first line's `foreign` names may tell a format."""
    whole = text.lstrip().startswith("[")
    if (frame := read_letter(text)) is not None:
        return frame
    if not whole and amazon.is_product(foreign):
        return amazon.read_products(text)
    try:
        read = pl.read_json if whole else pl.read_ndjson
        schema = None if whole else amazon.review_schema(foreign)
        return read(text.encode(), schema=schema, infer_schema_length=None).with_row_index(ROW, 1)
    except pl.exceptions.PolarsError:
        # polars does not say where; Python does, given the lines as the rows of one array.
        rows = (f"{line}," if line.strip() else "" for line in text.split("\n"))
        document = text if whole else "[" + "\n".join(rows) + "0]"
        json.loads(re.sub(r"(?<=[\s:,\[])(NaN|-?Infinity)(?=\s*[,}\]])", "?", document))
        raise
