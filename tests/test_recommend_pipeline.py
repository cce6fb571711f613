import json
import shutil
from pathlib import Path

import polars as pl
import pytest
from conftest import run_recommend

import sidpath
from sidpath import artifacts
from sidpath.errors import InputError
from sidpath.files import cache_folder, read_json
from sidpath.kubeflow.local import LocalRun, load_pipeline
from sidpath.release.store import Store
from sidpath.retrieval.tasks import open_retriever

BAD = ["--set=train.learning_rate=1e-9", "--set=train.epochs=1"]


def test_the_release_has_learnt_and_reports(store):
    folder = Store(str(store)).open().folder
    rows = read_json(folder / "metrics.json")["rows"]
    recall = {(r["system"], r["setting"], r["slice"]): r["metrics"]["Recall@10"][0] for r in rows}
    assert {name for *_, name in recall} >= {"all", "head", "tail"}
    ours, theirs = (
        recall[name, "seen items left out", "all"] for name in ("sidpath", "popularity")
    )
    assert ours > 3 * theirs > 0
    page = (folder / "report.html").read_text()
    assert f"{100 * ours:.2f}" in page
    assert "<svg" in page
    assert "http" not in page.replace("http-equiv", "")


def test_a_rerun_reuses_stages_and_publishes_nothing_new(shop, copied, tmp_path):
    assert (
        run_recommend(shop, copied, f"--timings={tmp_path}/t.json", "--set=train.width=32.0") == 0
    )
    reused = {name for name, cost in read_json(tmp_path / "t.json").items() if cost["reused"]}
    assert reused >= {"embed", "build-tree", "train", "evaluate"}
    assert not reused & {"snapshot", "gate", "publish"}
    assert len(Store(str(copied)).pointer().releases) == 1


def test_only_unchanged_work_is_reused(shop, tmp_path):
    items = shutil.copy(shop / "items.parquet", tmp_path)
    arguments = {"items": items, "interactions": "", "embed_options": {"vector_column": "vector"}}

    def embed(code=None):
        run = LocalRun(load_pipeline("recommend"), arguments, tmp_path)
        run.code = code or run.code
        return run.run_task("snapshot") and run.run_task("embed")

    assert [embed().reused, embed().reused, embed("new code").reused] == [False, True, False]
    (embed().outputs["embeddings"] / "embeddings.parquet").write_text("damaged")
    assert not embed().reused
    pl.read_parquet(items).head(50).write_parquet(items)
    assert not embed().reused


def test_test_targets_do_not_reach_the_evaluated_model(shop, tmp_path):
    log = pl.read_parquet(shop / "interactions.parquet")
    last = pl.col("timestamp") == pl.col("timestamp").max().over("user_id")
    other = pl.when(last).then(pl.lit(log["item_id"][0])).otherwise("item_id")
    hashes = []
    for name, table in (("given", log), ("replaced", log.with_columns(item_id=other))):
        table.write_parquet(tmp_path / f"{name}.parquet")
        arguments = {
            "items": str(shop / "items.parquet"),
            "interactions": str(tmp_path / f"{name}.parquet"),
            "store": str(tmp_path / "store"),
            "embed_options": {"vector_column": "vector"},
            "train_options": {"epochs": 1, "width": 16},
        }
        run = LocalRun(load_pipeline("recommend"), arguments, cache_folder())
        tasks = [
            run.run_task(task)
            for task in ("snapshot", "embed", "current-tree", "build-tree", "train")
        ]
        hashes.append(
            {port: artifacts.hash_of(path) for t in tasks for port, path in t.outputs.items()}
        )
    assert {port for port in hashes[0] if hashes[0][port] != hashes[1][port]} == {
        "events",
        "final_model",
    }


def test_the_gate_judges_on_newer_events_and_a_refusal_changes_nothing(
    shop, copied, tmp_path, capfd
):
    log = pl.read_parquet(shop / "interactions.parquet")
    later = log.with_columns(pl.col("user_id") + "-later", pl.col("timestamp") + 10**8)
    pl.concat([log, later]).write_parquet(newer := tmp_path / "newer.parquet")
    before = artifacts.hash_of(copied)
    assert run_recommend(shop, copied, *BAD, interactions=newer) == 1
    out, err = capfd.readouterr()
    assert "Clearly worse than release" in err
    assert "on 500 test examples" in err
    assert "refused" in Path(out.split("Report:")[1].strip()).read_text()
    assert artifacts.hash_of(copied) == before

    assert run_recommend(shop, copied, *BAD, "--set=gate.force=true", interactions=newer) == 0
    first, second = Store(str(copied)).pointer().releases
    assert (sidpath.load(copied).id, second.parent) == (second.id, first.id)
    assert Store(str(copied)).rollback() == first

    ours, theirs = (copied / "releases" / entry.id for entry in (first, second))
    manifest = read_json(theirs / "index/manifest.json") | {"hash": "0123456789ab"}
    (theirs / "index/manifest.json").write_text(json.dumps(manifest))
    wanted = artifacts.hash_of(ours / "index")[:12]
    with pytest.raises(InputError, match=f"{first.id}.*{wanted}.*{second.id}.*0123456789ab"):
        open_retriever(ours / "model", theirs / "index", ours / "items", "cpu")


def test_where_users_buy_again_the_report_says_so_and_the_model_learns_it(shop, tmp_path, capfd):
    log = pl.read_parquet(shop / "interactions.parquet")
    staple = pl.when(pl.int_range(pl.len()).over("user_id") % 2 == 0).then(
        pl.col("item_id").first().over("user_id")
    )
    log.with_columns(item_id=staple.otherwise("item_id")).write_parquet(tmp_path / "log.parquet")
    assert run_recommend(shop, tmp_path / "store", interactions=tmp_path / "log.parquet") == 0
    assert "Users come back to the same items" in capfd.readouterr().out
    rows = read_json(Store(str(tmp_path / "store")).open().folder / "metrics.json")["rows"]
    repeats = next(row for row in rows if row["slice"] == "repeats")
    assert rows[0]["setting"] == repeats["setting"] == "seen items included"
    assert repeats["metrics"]["Recall@10"][0] > 0.8


def test_a_warm_start_carries_on_and_is_judged_only_on_newer_events(shop, copied, tmp_path, capfd):
    log = pl.read_parquet(shop / "interactions.parquet")
    later = log.filter(pl.col("user_id").str.slice(1).cast(int) < 250).with_columns(
        pl.col("user_id") + "-later", pl.col("timestamp") + 10**8
    )
    pl.concat([log, later]).write_parquet(newer := tmp_path / "newer.parquet")
    before = sidpath.load(copied).metrics["NDCG@10"]
    frozen = ["--tree=stable", *BAD]  # whatever it knows, it was handed
    assert run_recommend(shop, copied, *frozen, "--set=train.warm_start=0", interactions=newer) == 1
    assert run_recommend(shop, copied, *frozen, interactions=newer) == 0
    assert "only events newer than that model were held out" in capfd.readouterr().out
    stored = Store(str(copied)).open()
    assert read_json(stored.folder / "metrics.json")["rows"][0]["examples"] == 250
    assert stored.entry.summary["metrics"]["NDCG@10"] > before


def test_five_items_and_three_users_with_the_default_encoder(tmp_path, capfd):
    from sidpath.cli.main import main

    items = "item_id,title,ended_at\n007,<script>alert(1)</script>,\nb,B,\nc,C,\nd,D,\ne,E,1\n"
    events = "user_id,item_id,timestamp\nu,007,1\nu,b,2\nu,c,3\nv,e,1\nv,d,2\nw,b,1\n"
    (tmp_path / "items.csv").write_text(items)
    (tmp_path / "interactions.csv").write_text(events)
    tables = [f"--{name}={tmp_path / name}.csv" for name in ("items", "interactions")]
    assert main(["run", "recommend", *tables, f"--store={tmp_path / 'store'}"]) == 0
    assert "Too little data" in capfd.readouterr().out
    release = sidpath.load(tmp_path / "store")
    assert {result.item_id for result in release.recommend(["b"])} == {"007", "c", "d"}
    assert len(release.recommend(["e"])) == len(release.recommend([])) == len(release.ids()) == 4
    page = (tmp_path / "store/releases" / release.id / "report.html").read_text()
    assert '<td>users left out of the test</td><td class="n">2</td>' in page
    assert "&lt;script&gt;" in page
    assert "<script" not in page


def test_bad_input_gets_one_message_and_no_store(shop, tmp_path, capfd):
    (bad := tmp_path / "bad.csv").write_text("user_id,item_id,timestamp\nu,a,1\nu,b,soon\n")
    assert run_recommend(shop, tmp_path / "store", interactions=bad) == 1
    assert capfd.readouterr().err.splitlines()[1:] == [
        f"error: {bad}, row 3, column 'timestamp': 'soon' is not a number."
    ]
    assert not (tmp_path / "store").exists()
