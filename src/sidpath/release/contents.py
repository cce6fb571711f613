"""What a release holds, and putting one together."""

import shutil
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from sidpath import artifacts
from sidpath.files import digest, read_json
from sidpath.index.patch import Patch
from sidpath.index.sid_index import SidIndex

# The first three are as they were trained. `changes` holds what refreshes have done since.
PARTS = ("items", "index", "model", "tokenizer", "categories", "changes")


@dataclass(frozen=True)
class Contents:
    parts: dict[str, Path]  # artifacts
    metrics: Path
    report: Path
    # task; embed: the embedder's options; newest: the last timestamp that was learnt from;
    # training: names the training run, which refreshes keep; catalogue_time: when it was read
    config: dict[str, Any]

    @classmethod
    def of(cls, folder: Path, config: dict[str, Any]) -> "Contents":
        parts = {name: folder / name for name in PARTS if artifacts.is_artifact(folder / name)}
        return cls(parts, folder / "metrics.json", folder / "report.html", config)

    def changes(self) -> Patch:
        return Patch.load(self.parts["changes"]) if "changes" in self.parts else Patch()

    def catalogue(self) -> pl.DataFrame:
        return self.changes().over(
            pl.read_parquet(self.parts["items"] / "items.parquet", glob=False)
        )

    def sids(self, live: Iterable[Patch] = ()) -> pl.DataFrame:
        """item_id and sid of each item that can be returned."""
        table = Patch.merged([self.changes(), *live]).over_sids(
            SidIndex.load(self.parts["index"]).table()
        )
        return table.filter("listed").drop("listed").sort("item_id")

    def summary(self) -> dict[str, Any]:
        """What the store's pointer says of the release."""
        rows = read_json(self.metrics)["rows"]
        return {
            **{name: self.config[name] for name in ("task", "training", "catalogue_time")},
            "items": len(self.sids()),
            "metrics": headline(rows),
            "build": digest({name: artifacts.hash_of(path) for name, path in self.parts.items()}),
        }

    def write(self, folder: Path) -> None:
        artifacts.require_built_from(self.parts["model"], self.parts["index"])
        artifacts.require_built_from(self.parts["model"], self.parts["items"])
        if "changes" in self.parts:
            artifacts.require_built_from(self.parts["changes"], self.parts["model"])
        for name, path in self.parts.items():
            shutil.copytree(path, folder / name)
        shutil.copyfile(self.metrics, folder / "metrics.json")
        shutil.copyfile(self.report, folder / "report.html")
        hashes = {name: artifacts.verify(folder / name).hash for name in self.parts}
        artifacts.seal(folder, "release", self.config, hashes)


def task_of(model: Path) -> str:
    return read_json(model / "model.json")["task"]


def headline(rows: list[dict[str, Any]]) -> dict[str, float]:
    return {name: mean for name, (mean, _) in rows[0]["metrics"].items()} if rows else {}
