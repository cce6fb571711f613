"""Synthetic tables of any size, shaped like a real set's.

python benchmarks/enlarge.py DATA/beauty OUT --items 1000000 --events 20000000 --vectors

Each real item gets variants, whose titles borrow words from a neighbour's. Each synthetic user
follows a real user's path, and favours one line of variants.
"""

import argparse
from pathlib import Path

import numpy as np
import polars as pl
from common import log_of, run_until

from sidpath.embedding.embeddings import Embeddings, unit
from sidpath.stages.snapshot import load_events, load_items

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("data", type=Path)
parser.add_argument("out", type=Path)
parser.add_argument("--items", type=int, required=True)
parser.add_argument("--events", type=int, required=True)
parser.add_argument("--vectors", action="store_true", help="add a column, to spare embedding")
arguments, rng = parser.parse_args(), np.random.default_rng(0)
log = log_of(arguments.data)
tables = {name: f"{arguments.data}/{name}.parquet" for name in ("items", log)}
made = run_until("search" if log == "clicks" else "recommend", "embed", **tables)
real, events = load_items(made["items"]), load_events(made["events"])
vectors, count = Embeddings.load(made["embeddings"]).vectors, arguments.items

parts = np.array_split(vectors, len(vectors) // 500 + 1)
near = np.concatenate([(-part @ vectors.T).argpartition(50)[:, :50].copy() for part in parts])
source = np.arange(count) % len(real)
other = near[source, rng.integers(50, size=count)]
borrowed = real["title"].str.split(" ").list.tail(2).list.join(" ").gather(other)
items = real[source].with_columns(
    item_id=pl.int_range(count).cast(pl.String),
    title=pl.format("{} {} {}", "title", borrowed, pl.int_range(count) // len(real)),
)
if arguments.vectors:
    mixed = np.empty((count, vectors.shape[1]), np.float32)
    for at in np.array_split(np.arange(count), count // 5000 + 1):
        share = rng.random((len(at), 1), np.float32) / 2
        noise = rng.standard_normal(mixed[at].shape, np.float32) * 0.15 / vectors.shape[1] ** 0.5
        mixed[at] = unit(vectors[source[at]] * (1 - share) + vectors[other[at]] * share + noise)
    items = items.with_columns(vector=pl.Series(mixed))

copy, row = np.divmod(np.arange(arguments.events), len(events))
item, lines = events["item"].to_numpy()[row], -(-count // len(real))
line = np.where(rng.random(len(row)) < 0.7, copy % lines, rng.integers(lines, size=len(row)))
item = np.where(line * len(real) + item < count, line * len(real) + item, item)
table = pl.DataFrame({"item_id": item}).cast(pl.String)
if log == "clicks":
    query = pl.format("{} {}", events["query"].gather(row), pl.Series(copy))
    table = table.with_columns(query=query, split=events["split"].gather(row).cast(pl.String))
else:
    user = copy * (events["user"].max() + 1) + events["user"].to_numpy()[row]
    times = events["timestamp"].to_numpy()[row] + rng.integers(3600, size=len(row))
    table = table.with_columns(user_id=user, timestamp=times)
arguments.out.mkdir(parents=True, exist_ok=True)
items.drop("listed").write_parquet(arguments.out / "items.parquet")
table.write_parquet(arguments.out / f"{log}.parquet")
