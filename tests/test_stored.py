"""Stores written by earlier releases of sidpath, which every later one must open."""

import shutil
from pathlib import Path

import polars as pl
import pytest

import sidpath
from sidpath.cli.main import main
from sidpath.files import read_json

STORES = sorted((Path(__file__).parent / "stored").glob("format-*/*/"))


@pytest.mark.parametrize("folder", STORES, ids=lambda folder: f"{folder.parent.name}-{folder.name}")
def test_it_answers_as_it_did_and_takes_changes(folder, tmp_path):
    store = shutil.copytree(folder, tmp_path / "store")
    expected = read_json(folder / "expected.json")
    results = getattr(release := sidpath.load(store), release.task)(expected["request"], k=3)
    assert [[result.item_id, result.sid] for result in results] == expected["results"]

    items = store / "releases" / release.id / "items/items.parquet"
    renamed = pl.col("item_id").replace("00031", "new")
    pl.read_parquet(items).with_columns(renamed).write_parquet(tmp_path / "items.parquet")
    assert main(["run", "refresh", f"--items={tmp_path}/items.parquet", f"--store={store}"]) == 0
    (tmp_path / "inbox").mkdir()
    assert main(["live", f"--store={store}", f"--events={tmp_path}/inbox", "--once"]) == 0
    assert {"new", "live"} <= set(sidpath.load(store).ids()["item_id"])
