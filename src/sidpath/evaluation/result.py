"""The evaluation artifact."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from sidpath.files import write_json

OURS = "sidpath"


@dataclass(frozen=True)
class Evaluation:
    rows: list[dict[str, Any]]  # see `metric_rows`; the first is the headline
    samples: list[dict[str, Any]]  # requests and their results, for people to read
    scores: pl.DataFrame  # per example: example, group, timestamp, and each `system/metric`
    tables: dict[str, list[dict[str, Any]]]  # anything else to report, by title
    health: dict[str, float]  # further figures for the gate and for monitoring
    notes: list[str]  # how to read the figures

    def save(self, folder: Path) -> None:
        write_json(
            folder / "metrics.json",
            {"rows": self.rows, "tables": self.tables, "health": self.health, "notes": self.notes},
        )
        write_json(folder / "samples.json", self.samples)
        self.scores.write_parquet(folder / "scores.parquet")
