"""What a release holds, and putting one together."""

import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from sidpath import artifacts
from sidpath.files import digest, read_json

PARTS = ("items", "index", "model", "tokenizer", "categories")  # one of the last two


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

    def summary(self) -> dict[str, Any]:
        """What the store's pointer says of the release."""
        rows = read_json(self.metrics)["rows"]
        listed = pl.read_parquet(
            self.parts["items"] / "items.parquet", columns=["listed"], glob=False
        )
        return {
            **{name: self.config[name] for name in ("task", "training", "catalogue_time")},
            "items": listed["listed"].sum(),
            "metrics": headline(rows),
            "build": digest({name: artifacts.hash_of(path) for name, path in self.parts.items()}),
        }

    def write(self, folder: Path) -> None:
        artifacts.require_built_from(self.parts["model"], self.parts["index"])
        artifacts.require_built_from(self.parts["model"], self.parts["items"])
        for name, path in self.parts.items():
            shutil.copytree(path, folder / name)
        shutil.copyfile(self.metrics, folder / "metrics.json")
        shutil.copyfile(self.report, folder / "report.html")
        hashes = {name: artifacts.verify(folder / name).hash for name in self.parts}
        artifacts.seal(folder, "release", self.config, hashes)


def headline(rows: list[dict[str, Any]]) -> dict[str, float]:
    return {name: mean for name, (mean, _) in rows[0]["metrics"].items()} if rows else {}
