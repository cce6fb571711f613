"""A command's results, to a file or the terminal."""

import sys
from pathlib import Path

import polars as pl

from sidpath.data.files import write_table


def emit(table: pl.DataFrame, out: str | None) -> None:
    if out:
        write_table(table, Path(out).expanduser())
        print(f"Wrote {len(table):,} rows to {out}", file=sys.stderr)
        return
    # Control characters in users' text would be commands to the terminal.
    table = table.with_columns(pl.col(pl.Float32, pl.Float64).cast(pl.Float64).round(3))
    cells = table.select(pl.all().cast(pl.String).fill_null("").str.replace_all(r"\p{Cc}", " "))
    cells = pl.concat([pl.DataFrame({name: [name] for name in cells.columns}), cells])
    padded = pl.all().str.pad_end(pl.all().str.len_chars().max().clip(upper_bound=60))
    lines = cells.select(pl.concat_str(padded, separator="  ").str.strip_chars_end())
    print("\n".join(lines.to_series()))
