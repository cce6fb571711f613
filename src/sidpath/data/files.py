"""Finding, opening and writing table files."""

import csv
import glob
import gzip
import io
import json
import re
from collections.abc import Collection
from fnmatch import fnmatchcase
from json import JSONDecodeError
from pathlib import Path
from typing import Any

import charset_normalizer
import polars as pl

from sidpath.artifacts import MANIFEST
from sidpath.errors import InputError
from sidpath.files import replacing

ROW = "__row"  # where each row is in its file, as an editor or spreadsheet numbers it
FORMATS = {
    ".parquet": "parquet",
    ".pq": "parquet",
    ".csv": "csv",
    ".tsv": "tsv",
    ".txt": "tsv",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".json": "jsonl",
}
ENCODINGS = ["utf_8", "utf_16", "cp1252", "gb18030"]
HEADER_LINES = 50  # how far down the header may be


def name_key(name: str) -> str:
    """`Item ID`, `itemId` and `item_id` name the same column."""
    return re.sub(r"[\W_]", "", name.casefold())


def find_parts(source: str) -> list[Path]:
    """The files of a table given as a file, a folder or a glob."""
    path = _download(source) if source.startswith("gs://") else Path(source).expanduser()
    if path.is_file():
        return [path]
    if source and path.is_dir():
        found = [file for file in path.rglob("*") if is_table(file.relative_to(path))]
    else:
        found = list(map(Path, glob.glob(str(path), recursive=True)))  # noqa: PTH207
    if not (parts := sorted(file for file in found if file.is_file())):
        raise InputError(f"{source}: no such file, or no table files there.")
    return parts


def is_table(name: Path) -> bool:
    """Spark and its like leave markers and half-written parts under names that start with . or _."""
    hidden = any(part[0] in "._" for part in name.parts)
    return bool(_format(name)) and not hidden and name.name != MANIFEST


def read_text(file: Path) -> str:
    # Bytes that are valid UTF-8 are UTF-8, however plausible they look in another encoding.
    matches = charset_normalizer.from_bytes(_read_bytes(file), threshold=9, cp_isolation=ENCODINGS)
    match = min(matches, key=lambda it: "utf_8" not in it.could_be_from_charset, default=None)
    if match is None:
        raise InputError(f"{file}: this is not text in a known encoding. Save it as UTF-8.")
    return str(match)


def read_part(file: Path, expected: Collection[str]) -> pl.DataFrame:
    """One file, with a ROW column. `expected` column names locate the header of delimited text."""
    kind = _format(file)
    try:
        if kind in ("csv", "tsv"):
            return _read_delimited(read_text(file), expected)
        if kind == "jsonl":
            return _read_json(read_text(file))
        # Spark's parts and Kubeflow's artifacts have no extension.
        if kind == "parquet" or not file.suffix:
            return pl.read_parquet(file, glob=False).with_row_index(ROW, 1)
    except (
        pl.exceptions.PolarsError,
        csv.Error,
        JSONDecodeError,
        gzip.BadGzipFile,
        EOFError,
    ) as error:
        reason = str(error).splitlines()[0]
        raise InputError(f"{file}: cannot be read as {kind or 'parquet'}: {reason}") from None
    raise InputError(f"{file}: unknown table format. Use one of {', '.join(FORMATS)}.")


def output_format(file: Path) -> str:
    if file.suffix.lower() not in FORMATS:
        raise InputError(f"{file}: unknown table format. Use one of {', '.join(FORMATS)}.")
    return FORMATS[file.suffix.lower()]


def write_table(frame: pl.DataFrame, file: Path) -> None:
    kind = output_format(file)
    with replacing(file) as draft:
        if kind == "parquet":
            frame.write_parquet(draft)
        elif kind == "jsonl":
            frame.write_ndjson(draft)
        else:
            # A spreadsheet would run these cells as formulas; an apostrophe keeps them text.
            formula = r"^([=@\t\r]|[+-].*[^\d.])"
            safe = frame.with_columns(pl.col(pl.String).str.replace(f"(?s){formula}", "'$1"))
            safe.write_csv(draft, separator="," if kind == "csv" else "\t")


def _download(source: str) -> Path:
    """Copy a table's objects to this machine, and return what names them there."""
    from sidpath.storage.gcs import GcsPath

    whole = GcsPath.parse(source)
    if not glob.has_magic(source):
        return whole.fetch()
    folder = re.split(r"[^/]*[*?[]", whole.name)[0]
    pattern = whole.name.replace("**/", "*")
    GcsPath.parse(f"{whole.bucket}/{folder}").fetch(lambda name: fnmatchcase(name, pattern))
    return whole.mirror


def _format(file: Path) -> str | None:
    return FORMATS.get(Path(file.name.lower().removesuffix(".gz")).suffix)


def _read_bytes(file: Path) -> bytes:
    data = file.read_bytes()
    return gzip.decompress(data) if file.suffix.lower() == ".gz" else data


def _read_json(text: str) -> pl.DataFrame:
    """Lines of objects, or one array of them."""
    whole = text.lstrip().startswith("[")
    try:
        read = pl.read_json if whole else pl.read_ndjson
        return read(text.encode(), infer_schema_length=None).with_row_index(ROW, 1)
    except pl.exceptions.PolarsError:
        # polars does not say where; Python does, given the lines as the rows of one array.
        rows = (f"{line}," if line.strip() else "" for line in text.split("\n"))
        document = text if whole else "[" + "\n".join(rows) + "0]"
        json.loads(re.sub(r"(?<=[\s:,\[])(NaN|-?Infinity)(?=\s*[,}\]])", "?", document))
        raise


def _read_delimited(text: str, expected: Collection[str]) -> pl.DataFrame:
    """The header is the first line, and the separator the one, that shows most expected names."""
    keys = set(map(name_key, expected))
    stream = io.StringIO(text, newline=None)
    lines = [stream.readline() for _ in range(HEADER_LINES)]
    readings = [
        (number, separator, next(csv.reader([line], delimiter=separator), []))
        for number, line in enumerate(lines)
        for separator in ",\t;|"
    ]
    above, separator, header = max(
        readings, key=lambda it: (len(keys & set(map(name_key, it[2]))), -it[0], len(it[2]))
    )
    body = "".join(lines[above + 1 :]) + stream.read()
    # Columns go by number, since names may be blank or repeat. A spare one catches long rows.
    schema = dict.fromkeys(map(str, range(len(header) + 1)), pl.String)
    cells = _parse_cells(body, separator, schema, above + 2)
    cells = cells.select(pl.all().str.strip_chars().replace("", None)).with_row_index(
        ROW, above + 2
    )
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
    return cells.filter(~repeated_header).select(ROW, *names).rename(names)


def _parse_cells(body: str, separator: str, schema: dict, first_row: int) -> pl.DataFrame:
    width = len(schema)
    if '"' in body:
        # Python's reader, unlike polars', accepts an inch mark in a cell with no quotes around it.
        csv.field_size_limit(max(len(body), csv.field_size_limit()))
        reader = csv.reader(
            io.StringIO(body), delimiter=separator, skipinitialspace=True, strict=True
        )
        rows: list[list[str]] = []
        try:
            rows.extend((row + [""] * width)[:width] for row in reader)
            return pl.DataFrame(rows, schema, orient="row")
        except csv.Error as error:
            if separator != "\t":  # tab-separated files are often written with no quoting at all
                raise csv.Error(
                    f"row {first_row + len(rows)} has a misplaced quote ({error})."
                ) from None
    padded = separator * (width - 1) + "\n" + body
    settings: dict[str, Any] = {
        "has_header": False,
        "quote_char": None,
        "truncate_ragged_lines": True,
    }
    return pl.read_csv(padded.encode(), separator=separator, schema=schema, **settings)[1:]
