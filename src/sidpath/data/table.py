"""A user's table, whose columns are read by type, and whose faults are named by place."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from sidpath import limits
from sidpath.data.files import ROW, find_parts
from sidpath.data.parts import read_part
from sidpath.data.spellings import AmbiguousError, parse_dates, parse_numbers
from sidpath.data.text import name_key
from sidpath.errors import InputError

FILE = "__file"
MISSING = r"(?i)^(nan|n/?a|null|none|-+|#[A-Z/0]+[!?]?)$"  # the last is a spreadsheet's error


@dataclass(frozen=True)
class Table:
    source: str
    frame: pl.DataFrame  # under our column names
    spelt: dict[str, str]  # our names -> the user's

    @classmethod
    def read(
        cls,
        source: str,
        required: Sequence[str],
        optional: Sequence[str] = (),
        columns: Mapping[str, str] | None = None,
    ) -> "Table":
        """`columns` maps our names to the user's, which count where a file has them."""
        columns = columns or {}
        parts, spelt = [], {}
        for file in find_parts(source):
            needed = [{name, columns.get(name) or name} for name in required]
            part = read_part(file, needed, [*required, *optional, *columns.values()])
            names = _match(part.drop(ROW).columns, [*required, *optional], columns, str(file))
            if missing := [name for name in required if name not in names]:
                found = ", ".join(part.drop(ROW).columns)[:300] or "none"
                raise InputError(
                    f"{file}: no column '{columns.get(missing[0], missing[0])}'. Its columns are: "
                    f"{found}. Rename one, or map it with --column {missing[0]}=NAME."
                )
            spelt.update(names)
            part = part.filter(~pl.all_horizontal(pl.exclude(ROW).is_null()))
            here = pl.lit(str(file), pl.Categorical)
            parts.append(
                part.select(ROW, here.alias(FILE), **{k: part[v] for k, v in names.items()})
            )
        try:
            frame = pl.concat(parts, how="diagonal_relaxed")
        except pl.exceptions.PolarsError as error:
            raise InputError(f"{source}: its parts have unlike column types: {error}") from None
        if frame.is_empty():
            raise InputError(f"{source}: the table has a header but no rows.")
        return cls(source, frame, spelt)

    def __contains__(self, name: str) -> bool:
        return name in self.spelt

    def __len__(self) -> int:
        return len(self.frame)

    def place(self, at: int) -> str:
        return f"{self.frame[FILE][at]}, row {self.frame[ROW][at]}"

    def refuse(self, name: str, bad: pl.Series, problem: str) -> None:
        """Raise for the first row that `bad` marks, if there is one."""
        if bad.any():
            at = bad.arg_true()[0]
            value = self.frame[name].slice(at, 1).to_list()[0]
            cell = "the empty cell" if value is None else f"'{str(value)[:60]}'"
            raise InputError(f"{self.place(at)}, column '{self.spelt[name]}': {cell} {problem}.")

    def ids(self, name: str) -> pl.Series:
        """Text, exactly as given; null where blank."""
        values = self.frame[name]
        if values.dtype.is_float():  # what a blank cell makes of whole numbers in pandas
            values = values.fill_nan(None)
            inexact = (values != values.round()) | (values.abs() > 2**53)
            self.refuse(name, inexact, "is not an exact id; store ids as text")
            values = values.cast(pl.Int64)
        if values.dtype.is_nested():
            self.refuse(name, values.is_not_null(), "is not a single value")
        return self._within(values.cast(pl.String).replace("", None), limits.ID)

    def text(self, name: str, joiner: str = ", ") -> pl.Series:
        """Text, with lists joined; empty where the cell or the whole column is missing."""
        if name not in self:
            return pl.repeat("", len(self), eager=True).alias(name)
        values = self.frame[name]
        try:
            if values.dtype.is_nested():
                values = values.cast(pl.List(pl.String)).list.join(joiner)
            return self._within(values.cast(pl.String).fill_null("").str.strip_chars(), limits.TEXT)
        except pl.exceptions.PolarsError:
            self.refuse(name, values.is_not_null(), "is neither text nor a list of texts")
            raise

    def numbers(self, name: str, optional: bool = False) -> pl.Series:
        """Finite floats; null where blank or, if they are `optional`, marked as missing."""
        values = self.frame[name]
        if values.dtype.is_numeric() or values.dtype == pl.Boolean:
            numbers = values.cast(pl.Float64).fill_nan(None)
            self.refuse(name, numbers.is_infinite(), "is not a finite number")
            return numbers
        text = self.text(name).str.replace(MISSING, "") if optional else self.text(name)
        try:
            numbers = parse_numbers(text)
        except AmbiguousError as error:
            self.refuse(name, error.rows, "is ambiguous; write numbers as 1234.5")
        self.refuse(name, (text != "") & ~numbers.is_finite().fill_null(False), "is not a number")
        return numbers

    def weights(self, name: str = "weight") -> pl.Series:
        """Non-negative numbers; 1 where the cell or the whole column is missing."""
        if name not in self:
            return pl.repeat(1.0, len(self), eager=True).alias(name)
        numbers = self.numbers(name).fill_null(1.0)
        self.refuse(name, numbers < 0, "is negative")
        return numbers

    def times(self, name: str, day_first: bool | None = None) -> pl.Series:
        """Numbers as they are, and dates as seconds since 1970; null where blank."""
        values = self.frame[name]
        if values.dtype in (pl.Date, pl.Datetime):
            return values.dt.epoch("us") / 1e6
        text = self.text(name) if not values.dtype.is_numeric() else None
        if text is None or not text.str.contains(r"\d[-/: ].*[-/: ]\d|\d\.\d+\.\d|\pL{3}").any():
            return self.numbers(name)
        try:
            times = parse_dates(text, day_first)
        except AmbiguousError as error:
            self.refuse(name, error.rows, "may be day or month first; set snapshot.day_first")
        if times.is_null().all():  # numbers, then, with a word among them
            return self.numbers(name)
        self.refuse(name, (text != "") & times.is_null(), "is not a date")
        return times

    def vectors(self, name: str, optional: bool = False) -> np.ndarray:
        """[rows, dimensions] finite float32, from lists or from text such as `[0.1, 0.2]`.

        If they are `optional`, a blank cell is a row of zeros.
        """
        values = self.frame[name]
        if values.dtype == pl.String:
            values = values.str.extract_all(r"[^\s,;\[\]()]+")
        if values.dtype not in (pl.List, pl.Array):
            self.refuse(name, values.is_null() | True, "is not a vector")
        values = values.cast(pl.List(pl.Float32), strict=False)
        sizes = values.list.len().fill_null(0)
        self.refuse(name, (sizes == 0) & (not optional), "is not a vector")
        most = limits.DIMENSIONS
        self.refuse(name, sizes > most, f"has more numbers than the limit of {most:,}")
        given = sizes > 0
        size = sizes[given.arg_max() or 0]
        self.refuse(
            name, given & (sizes != size), f"does not have {size} numbers, as the first has"
        )
        matrix = np.zeros((len(self), size), np.float32)
        matrix[given.to_numpy()] = values.filter(given).explode().to_numpy().reshape(-1, size)
        self.refuse(
            name, pl.Series((~np.isfinite(matrix)).sum(1) > 0), "holds NaN, infinity or text"
        )
        return matrix

    def _within(self, texts: pl.Series, most: int) -> pl.Series:
        too_long = texts.str.len_chars() > most
        self.refuse(texts.name, too_long, f"is longer than the limit of {most:,} characters")
        return texts


def _match(
    found: Sequence[str], known: Sequence[str], columns: Mapping[str, str], file: str
) -> dict[str, str]:
    """Our name for each column of a file -> its name there. Other columns keep theirs."""
    names = {}
    for name in known:
        if columns.get(name) == "":
            continue
        for wanted in (columns.get(name, name), name):
            alike = [column for column in found if name_key(column) == name_key(wanted)]
            if len(alike) > 1 and wanted not in alike:
                raise InputError(f"{file}: both '{alike[0]}' and '{alike[1]}' could be '{name}'.")
            if alike:
                names[name] = wanted if wanted in alike else alike[0]
                break
    return names | {
        c: c for c in found if c not in names.values() and c not in known and columns.get(c) != ""
    }
