import subprocess
import sys

import numpy as np
import polars as pl
import pytest
from conftest import run_recommend

import sidpath
from sidpath.cli.config import read_options
from sidpath.cli.main import main
from sidpath.cli.parser import build_parser
from sidpath.errors import InputError


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "sidpath", "--help"]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert not [name for name in ("torch", "numpy", "pydantic", "kfp") if name in imported]


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--set=train.widht=3", "Unknown train option 'widht'. Did you mean 'width'?"),
        ("--set=trian.width=3", "Unknown stage 'trian'. Did you mean 'train'?"),
        ("--set=train.layers=3.5", "Option train.layers"),
        ("--set=train.heads=5", "heads (5) must divide width (32)"),
        ("--set=width=3", "stage.option=value"),
        ("--preset=papre", "Did you mean 'paper'?"),
        ("--config=absent.yaml", "absent.yaml"),
    ],
)
def test_bad_options_are_refused_before_any_stage(shop, tmp_path, capfd, option, message):
    assert run_recommend(shop, tmp_path, option) == 1
    (line,) = capfd.readouterr().err.splitlines()
    assert message in line


def test_set_wins_over_config(tmp_path):
    (tmp_path / "c.yaml").write_text(
        "build_tree: {rho: 0.1, base: 9.0}\nsnapshot:\n  columns: {title: t}"
    )
    words = f"run recommend --items i --interactions e --store s --config {tmp_path}/c.yaml"
    extra = ["--set", "build-tree.rho=0.2", "--column", "item_id=sku"]
    assert read_options(
        build_parser().parse_args(words.split() + extra), ["snapshot", "build-tree"]
    ) == {
        "snapshot": {"columns": {"title": "t", "item_id": "sku"}},
        "build-tree": {"rho": 0.2, "base": 9},
    }


@pytest.mark.parametrize("suffix", ["csv", "parquet", "jsonl"])
def test_recommend_agrees_with_python(shop, store, tmp_path, suffix):
    log = pl.read_parquet(shop / "interactions.parquet").filter(user_id="u3")
    stranger = pl.DataFrame({"user_id": "007", "item_id": "unknown", "timestamp": 1})
    pl.concat([log.reverse(), stranger], how="vertical_relaxed").write_csv(tmp_path / "h.csv")
    out = tmp_path / f"out.{suffix}"
    assert (
        main(f"recommend --store {store} --histories {tmp_path}/h.csv --k 4 --out {out}".split())
        == 0
    )
    read = {
        "csv": lambda f: pl.read_csv(f, infer_schema=False),
        "parquet": pl.read_parquet,
        "jsonl": pl.read_ndjson,
    }
    table = read[suffix](out)
    assert table.columns == ["user_id", "rank", "item_id", "score", "sid"]
    assert table["rank"].cast(int).to_list() == [1, 2, 3, 4] * 2
    release = sidpath.load(store)
    for user, history in (("u3", log["item_id"]), ("007", [])):
        expected = [(result.item_id, result.sid) for result in release.recommend(history, k=4)]
        assert table.filter(user_id=user)["item_id", "sid"].rows() == expected
        assert set(expected) <= set(release.ids().rows())


def test_python_calls(store):
    release = sidpath.load(store)
    history = release.ids()["item_id"][:5].to_list()
    assert len(release.recommend(history, k=10**9)) == 192 - 5
    assert len(release.recommend(history, k=192, include_seen=True)) == 192
    assert release.recommend_many([]).is_empty()
    for call, message in [
        (lambda: release.recommend("00001"), "list of item ids"),
        (lambda: release.recommend(history, k=0), "k must be"),
        (lambda: release.search("tent"), "trained to recommend"),
    ]:
        with pytest.raises(InputError, match=message):
            call()


def test_store_commands(store, tmp_path, capsys):
    assert main(["ids", f"--store={store}"]) == 0
    lines = [tuple(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert lines == [("item_id", "sid"), *sidpath.load(store).ids().rows()]
    assert main(["releases", f"--store={store}"]) == 0
    assert f"{sidpath.load(store).id}  current" in capsys.readouterr().out
    assert main(["rollback", f"--store={store}"]) == main(["ids", f"--store={tmp_path}"]) == 1
    assert "holds no release" in capsys.readouterr().err


def test_tokenize_and_keep_sids(tmp_path):
    def tokenize(source, *extra):
        assert (
            main(["tokenize", f"--embeddings={source}", f"--out={tmp_path / 'out'}", *extra]) == 0
        )
        return dict(pl.read_parquet(tmp_path / "out/ids.parquet").rows())

    vectors = np.random.default_rng(0).normal(size=(120, 8))
    np.save(tmp_path / "x.npy", vectors[:100])
    np.save(tmp_path / "w.npy", np.arange(100))
    first = tokenize(tmp_path / "x.npy", f"--weights={tmp_path}/w.npy", "--set=build-tree.length=3")
    assert list(first) == list(map(str, range(100)))

    vectors[50] *= -1
    table = pl.DataFrame({"item_id": range(10, 120), "embedding": vectors[10:]})
    table.write_parquet(tmp_path / "x.parquet")
    second = tokenize(
        tmp_path / "x.parquet", f"--previous={tmp_path / 'out'}", "--set=build-tree.most_moved=0"
    )
    changes = pl.read_parquet(tmp_path / "out/changes.parquet")
    assert (len(changes), changes.drop_nulls().rows()) == (31, [("50", first["50"], second["50"])])
    assert [item for item in first if second.get(item, first[item]) != first[item]] == ["50"]
    assert len({*first.values(), *second.values()}) == 121  # no freed SID is handed out again


def test_check_names_each_tables_fault_or_else_what_a_run_would_drop(saved, capsys):
    def check(items, events):
        status = main(["check", "--items", saved(items, "i.csv"), "--interactions", saved(events)])
        return status, *capsys.readouterr()

    events = "user_id,item_id,timestamp\nu,a,1\nu,b,2\nu,zz,3\n"
    status, out, _ = check("item_id,title\na,红茶\nb,绿茶\n", events)
    assert status == 0
    assert "events on unknown items, dropped: 1, such as ['zz']" in out
    assert "multilingual" in out
    status, _, err = check("item_id,title\na,x\na,y\n", events + "u,a,soon\n")
    assert (status, err.count("error: ")) == (1, 2)
    assert "i.csv, row 3" in err
    assert "table.csv, row 5" in err
