"""A release's contents, brought up to a newer catalogue with no training."""

from dataclasses import replace
from importlib import import_module
from pathlib import Path

import polars as pl

from sidpath import artifacts
from sidpath.embedding.encoder import Encoder
from sidpath.embedding.options import EmbedOptions
from sidpath.index.sid_index import SidIndex
from sidpath.refreshing.change import Change
from sidpath.release.contents import Contents


def change_to(contents: Contents, items: Path) -> Change:
    before, after = (
        pl.read_parquet(path / "items.parquet", glob=False)
        for path in (contents.parts["items"], items)
    )
    return Change.between(before, after)


def refreshed(contents: Contents, change: Change, time: float, scratch: Path) -> Contents:
    """`time` is when the new catalogue was read. The new parts are written under `scratch`."""
    config = {**contents.config, "catalogue_time": time}
    if not (len(change.fresh) or any(change.counts.values())):
        return replace(contents, config=config)
    parts = {name: scratch / name for name in contents.parts}
    for folder in parts.values():
        folder.mkdir(parents=True)
    encoder = Encoder(EmbedOptions(**{**config["embed"], "device": "auto"}), None)
    task = import_module(f"sidpath.refreshing.{config['task']}")
    trie = task.refresh(contents.parts, parts, change, encoder)
    change.items.write_parquet(parts["items"] / "items.parquet")
    SidIndex(change.items["item_id"], trie).save(parts["index"])
    hashes: dict[str, str] = {}
    for name in sorted(parts, key="model".__eq__):
        settings = artifacts.read_manifest(contents.parts[name]).config
        hashes[name] = artifacts.seal(parts[name], name, settings, hashes).hash
    return replace(contents, parts=parts, config=config)
