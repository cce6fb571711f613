"""Finding and writing table files."""

import glob
import re
from fnmatch import fnmatchcase
from pathlib import Path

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
READ_ONLY = dict.fromkeys([".inter", ".item", ".dat"], "tsv")  # RecBole's and MovieLens's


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
    """Spark and its like leave markers and unfinished parts under names that start with . or _."""
    hidden = any(part[0] in "._" for part in name.parts)
    return bool(format_of(name)) and not hidden and name.name != MANIFEST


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


def format_of(file: Path) -> str | None:
    return (FORMATS | READ_ONLY).get(Path(file.name.lower().removesuffix(".gz")).suffix)
