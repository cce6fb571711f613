import shutil

import polars as pl
import pytest
from conftest import run_recommend, run_search

import sidpath
from sidpath.cli.main import main
from sidpath.data.table import Table
from sidpath.errors import InputError
from sidpath.storage.location import locate


def upload(source, url):
    with locate(url).writing() as draft:
        shutil.copy(source, draft)
    return url


def test_files_folders_and_globs_follow_the_bucket(bucket, tmp_path):
    for name in ("log/a.csv", "log/day=2/b.csv", "log-old/c.csv"):
        (tmp_path / "part").write_text(f"id\n{name}\n")
        upload(tmp_path / "part", f"{bucket}/{name}")

    def read(source):
        return Table.read(f"{bucket}/{source}", ["id"]).ids("id").to_list()

    assert read("log") == read("log/**/*.csv") == ["log/a.csv", "log/day=2/b.csv"]
    assert read("log/a.csv") == read("log/*.csv") == ["log/a.csv"]
    (tmp_path / "part").write_text("id\nnew\n")
    upload(tmp_path / "part", f"{bucket}/log/a.csv")
    locate(f"{bucket}/log/day=2").delete()
    assert read("log") == ["new"]
    with pytest.raises(InputError, match=f"{bucket}/absent: no such file"):
        read("absent")


def test_recommend_and_refresh_run_on_gcs(bucket, shop, tmp_path):
    tables = {
        n: upload(shop / f"{n}.parquet", f"{bucket}/{n}.parquet") for n in ("items", "interactions")
    }
    assert run_recommend(shop, f"{bucket}/store", f"--cache={bucket}/cache", **tables) == 0
    pl.read_parquet(shop / "items.parquet").head(150).write_parquet(tmp_path / "fewer.parquet")
    upload(tmp_path / "fewer.parquet", tables["items"])
    assert main(["run", "refresh", f"--items={tables['items']}", f"--store={bucket}/store"]) == 0
    assert len(sidpath.load(f"{bucket}/store").recommend([], k=1000)) == 150
    assert main(["rollback", f"--store={bucket}/store"]) == 0
    assert len(sidpath.load(f"{bucket}/store").ids()) == 192


def test_search_runs_on_gcs_and_keeps_its_caches_there(bucket, shop, llm):
    tables = {
        n: upload(shop / f"{n}.parquet", f"{bucket}/{n}.parquet") for n in ("items", "clicks")
    }
    assert run_search(shop, f"{bucket}/store", llm, f"--cache={bucket}/cache", **tables) == 0
    assert "Tent" in sidpath.load(f"{bucket}/store").search("tent")[0].title
    assert set(dict(locate(f"{bucket}/cache").children())) == {"embeddings", "labels"}
