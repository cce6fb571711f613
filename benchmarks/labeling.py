"""Accuracy of labeling plus mapping, on a catalogue whose own categories are hidden.

python benchmarks/labeling.py DATA/beauty/items.parquet

The taxonomy is the set of hidden categories. Items with an even row number are for tuning, and
the others for reporting.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl
from common import run_until, show

from sidpath.embedding.embeddings import Embeddings
from sidpath.stages.embed import encoder_of
from sidpath.stages.taxonomy import load_taxonomy
from sidpath.taxonomy.mapping import map_items, spread_labels
from sidpath.taxonomy.options import MappingOptions
from sidpath.taxonomy.taxonomy import steps

SETTINGS = {
    "embeddings alone, names only": {"label_weight": 0, "rounds": 0},
    "embeddings alone": {"label_weight": 0},
    "LLM alone": {"label_weight": 1, "rounds": 0},
    **{
        f"combined, label_weight {weight}": {"label_weight": weight}
        for weight in (0.1, 0.2, 0.3, 0.5)
    },
    "default": {},
}

items = (
    pl.read_parquet(sys.argv[1])
    .drop_nulls(["title", "categories"])
    .filter(pl.col("categories") != "")
    .sort("item_id")
)
with TemporaryDirectory() as scratch:
    folder = Path(scratch)
    items.select("item_id", "title").write_parquet(folder / "items.parquet")
    items.select("item_id", query="title").head(1).write_parquet(folder / "clicks.parquet")
    (folder / "taxonomy.txt").write_text("\n".join(items["categories"].unique().sort()))
    tables = {name: str(folder / f"{name}.parquet") for name in ("items", "clicks")}
    made = run_until("search", "label", **tables, taxonomy=str(folder / "taxonomy.txt"))

encoder, taxonomy = encoder_of(made["embeddings"], ""), load_taxonomy(made["taxonomy"])
vectors = Embeddings.load(made["embeddings"]).vectors
labels = pl.read_parquet(made["labels"] / "labels.parquet")
table = spread_labels(items["item_id"], vectors, labels, spread=True)
hidden, odd = pl.repeat("", len(items), eager=True), np.arange(len(items)) % 2 == 1
groups = {
    "tuning half": ~odd,
    "reporting half": odd,
    "labelled by the LLM": (table["label"] == "llm").to_numpy(),
}
truth, rows = list(map(steps, items["categories"])), []
for name, options in SETTINGS.items():
    mapped, _ = map_items(
        table, vectors, hidden, None, taxonomy, encoder, MappingOptions(**options)
    )
    found = list(map(steps, mapped["category"]))
    right = np.array(
        [[a[:n] == b[:n] for n in (1, 2, 3)] for a, b in zip(found, truth, strict=True)]
    )
    row = {
        f"{group} ({chosen.sum():,})": " / ".join(f"{100 * x:.1f}" for x in right[chosen].mean(0))
        for group, chosen in groups.items()
    }
    rows.append({"Accuracy at levels 1 / 2 / 3": name, **row})
show(rows)
