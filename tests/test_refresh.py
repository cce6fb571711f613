import shutil

import numpy as np
import polars as pl
import pytest
from conftest import run_recommend

import sidpath
from sidpath.cli.main import main
from sidpath.errors import StageError
from sidpath.files import cache_folder
from sidpath.kubeflow.local import LocalRun, load_pipeline
from sidpath.release.store import Store

QUICK = {
    "embed_options": {"vector_column": "vector"},
    "train_options": {"epochs": 2, "width": 16, "learning_rate": 0.01},
}


def refresh(store, items, *extra):
    items.write_parquet(file := store.parent / "new.parquet")
    return main(["run", "refresh", f"--items={file}", f"--store={store}", *extra])


def sids(store):
    return dict(sidpath.load(store).ids().rows())


def test_a_new_twin_is_recommended_a_removed_item_is_not_and_nothing_else_moves(copied, items):
    before, history = sidpath.load(copied), items["item_id"][:1].to_list()
    best, second, third = before.recommend(history, k=3)
    twin = items.filter(item_id=best.item_id).with_columns(item_id=pl.lit("00050-twin"))
    twin = twin.with_columns(vector=pl.Series(twin["vector"].to_numpy() + np.float32(0.01)))
    gone = [second.item_id, *history]
    assert refresh(copied, pl.concat([items.filter(~pl.col("item_id").is_in(gone)), twin])) == 0

    found = {result.item_id: result.score for result in sidpath.load(copied).recommend(history)}
    assert "00050-twin" in found
    assert second.item_id not in found
    assert found[third.item_id] == pytest.approx(third.score, abs=0.2)
    old, new = dict(before.ids().rows()), sids(copied)
    assert new.pop("00050-twin") not in old.values()
    assert new == {item: sid for item, sid in old.items() if item not in gone}

    assert refresh(copied, items) == refresh(copied, items.reverse()) == 0
    assert sids(copied) == old
    assert len(Store(str(copied)).pointer().releases) == 3  # the last changed nothing


def test_a_cut_off_catalogue_is_refused(copied, items, capfd):
    assert refresh(copied, items.head(3)) == 1
    assert "lacks 98% of the current items" in capfd.readouterr().err
    assert refresh(copied, items.head(3), "--set=refresh.most_removed=1") == 0
    assert len(sidpath.load(copied).recommend(items["item_id"][5:6])) == 3


def test_retraining_on_the_current_tree_moves_no_sid(shop, copied):
    before = sids(copied)
    assert (
        run_recommend(shop, copied, "--tree=keep", "--set=build-tree.seed=5", "--set=train.seed=1")
        == 0
    )
    assert len(Store(str(copied)).pointer().releases) == 2
    assert sids(copied) == before


def test_a_stable_rebuild_keeps_most_sids_and_lists_the_changes(shop, copied, items, tmp_path):
    before = sids(copied)
    pl.concat([items[5:], items[:5].with_columns(pl.col("item_id") + "-new")]).write_parquet(
        tmp_path / "new.parquet"
    )
    assert (
        run_recommend(
            shop, copied, "--tree=stable", "--set=build-tree.seed=5", items=tmp_path / "new.parquet"
        )
        == 0
    )
    after, folder = sids(copied), Store(str(copied)).open().folder
    changed = {item for item in before | after if before.get(item) != after.get(item)}
    assert set(pl.read_parquet(folder / "tokenizer/changes.parquet")["item_id"]) == changed
    assert 10 <= len(changed) <= 14


def paused_before_publish(shop, store, seed):
    tables = {name: str(shop / f"{name}.parquet") for name in ("items", "interactions")}
    arguments = {**tables, **QUICK, "store": str(store), "build_tree_options": {"seed": seed}}
    run = LocalRun(load_pipeline("recommend"), arguments, cache_folder())
    for task in [*run.order()][:-1]:
        run.run_task(task)
    return run


def test_a_slow_retrain_keeps_a_newer_refresh_but_yields_to_another_model(
    shop, copied, items, capfd
):
    slow, slower = (paused_before_publish(shop, copied, seed) for seed in (1, 2))
    newer = pl.concat([items[1:], items[:1].with_columns(item_id=pl.lit("new"))])
    assert refresh(copied, newer) == 0
    slow.run_task("publish")
    first, _, last = Store(str(copied)).pointer().releases
    assert last.summary["training"] != first.summary["training"]
    assert set(sids(copied)) == set(newer["item_id"])
    with pytest.raises(StageError):
        slower.run_task("publish")
    assert "moved to another model" in capfd.readouterr().err


def test_a_searcher_finds_new_items_by_new_words(search_store, items, tmp_path):
    store = shutil.copytree(search_store, tmp_path / "store")
    before = sids(store)
    new = items[:2].with_columns(
        item_id=pl.Series(["hammock", "kayak"]),
        title=pl.Series(["Alder Hammock", "Birch Kayak"]),
        categories=pl.Series(["outdoors > camping > tent", ""]),
    )
    renamed = items[1:2].with_columns(title=pl.lit("Zeppelin"))
    assert refresh(store, pl.concat([items[2:], renamed, new])) == 0
    release = sidpath.load(store)
    found = [release.search(query)[0] for query in ("hammock", "kayak", "zeppelin")]
    assert [result.item_id for result in found] == ["hammock", "kayak", items["item_id"][1]]
    assert found[0].category == "Outdoors > Camping > Tent"
    del before[items["item_id"][0]]
    assert {item: sid for item, sid in sids(store).items() if item.isdigit()} == before
