import shutil

import polars as pl
import pytest
from conftest import run_recommend, run_search

import sidpath
from sidpath.cli.main import main
from sidpath.errors import InputError
from sidpath.files import read_json
from sidpath.release.store import Store


@pytest.fixture(scope="module")
def release(search_store):
    return sidpath.load(search_store)


def test_the_release_has_learnt_and_reports(search_store):
    folder = Store(str(search_store)).open().folder
    metrics = read_json(folder / "metrics.json")
    ndcg = {
        (r["system"], r["setting"]): r["metrics"]["NDCG@10"][0]
        for r in metrics["rows"]
        if r["slice"] == "all"
    }
    assert len(ndcg) == 5
    assert (
        ndcg["sidpath", "as published"] > 0.9 * ndcg["BM25", "stemmed"] > 5 * ndcg["popularity", ""]
    )
    page = (folder / "report.html").read_text()
    assert all(
        text in page for text in ("Codebook health", "So it says.", "Kitchen &gt; Coffee &gt;")
    )


def test_results_show_the_catalogues_category_and_their_sid(release, shop):
    results = release.search("Espreso  MACHINE", k=5)
    assert [result.rank for result in results] == [1, 2, 3, 4, 5]
    assert {result.category for result in results} == {"Kitchen > Coffee > Espresso Machine"}
    everything = release.search_many(["tent"], k=1000)
    assert set(everything["item_id", "sid"].rows()) == set(release.ids().rows())
    catalogue = pl.read_parquet(shop / "items.parquet")
    assert set(everything["item_id", "category"].rows()) == set(
        catalogue["item_id", "categories"].rows()
    )


def test_categories_confine_and_exclude(release):
    def found(**filters):
        return [result.category for result in release.search("tent", k=30, beam=1, **filters)]

    confined = found(category="kitchen>coffee", exclude=["Kitchen > Coffee > Mug"])
    assert len(confined) == 18
    assert all(path.startswith("Kitchen > Coffee") and "Mug" not in path for path in confined)
    assert len(found(exclude="Outdoors")) == 30
    assert not any(path.startswith("Outdoors") for path in found(exclude="Outdoors"))
    assert found(category="Home", exclude="Home") == []
    with pytest.raises(InputError, match="Did you mean 'Kitchen > Coffee'"):
        found(category="Kitchen > Cofee")


def test_odd_queries_and_context(release):
    assert release.search(" ") == []
    assert [len(release.search(query)) for query in ("?!", "帐篷", "tent " * 5000)] == [10] * 3
    plain = release.search("tent")
    assert release.search("tent", history=[plain[3].item_id])[0].score != plain[0].score
    with pytest.raises(InputError, match="Unknown feature 'ctr'"):
        release.search("tent", features={"ctr": 1})


def test_the_command_agrees_with_python(release, search_store, tmp_path):
    (tmp_path / "q.csv").write_text('Query\nred tent\n\n"Mug, blue"\n')
    words = (
        f"search --store {search_store} --queries {tmp_path}/q.csv --k 3 --out {tmp_path}/o.parquet"
    )
    assert main(words.split()) == 0
    table = pl.read_parquet(tmp_path / "o.parquet")
    assert table.columns == ["query", "rank", "item_id", "score", "sid", "category"]
    expected = [(q, r.item_id) for q in ("red tent", "Mug, blue") for r in release.search(q, k=3)]
    assert table["query", "item_id"].rows() == expected


def test_a_store_serves_one_task(shop, search_store, capfd):
    assert run_recommend(shop, search_store) == 1
    assert "holds search releases" in capfd.readouterr().err


def test_an_induced_taxonomy_numeric_columns_and_the_gate(shop, llm, search_store, tmp_path, capfd):
    items = pl.read_parquet(shop / "items.parquet").select(
        "item_id", "title", price=pl.int_range(192)
    )
    items.write_csv(tmp_path / "items.csv")
    clicks = pl.read_parquet(shop / "clicks.parquet").with_columns(ctr=pl.int_range(pl.len()) % 7)
    clicks.with_columns(pl.col("timestamp") + 10**8).write_csv(tmp_path / "clicks.csv")
    store = shutil.copytree(search_store, tmp_path / "store")
    options = [
        "--set=gate.least_examples=20",
        "--set=gate.tolerance=1",
        "--set=map-categories.doubt=1",
    ]
    tables = {name: tmp_path / f"{name}.csv" for name in ("items", "clicks")}
    assert run_search(shop, store, llm, *options, **tables) == 0
    assert "Not clearly worse than release" in capfd.readouterr().out

    release = sidpath.load(store)
    folder = Store(str(store)).open().folder / "categories"
    plain, featured = (release.search("tent", features=given)[0] for given in ({}, {"ctr": 6}))
    assert plain.category in (folder / "taxonomy.txt").read_text().splitlines()
    assert plain.score != featured.score
    assert pl.read_csv(folder / "review.csv")["confidence"].is_sorted()


def test_chinese_from_labels_to_report(llm, tmp_path):
    kinds, colours = ["帐篷", "咖啡机", "自行车", "连衣裙"], ["红色", "蓝色", "黑色", "白色"]
    titles = [
        f"{colour}{style}{kind}"
        for kind in kinds
        for colour in colours
        for style in ("新款", "便携")
    ]
    table = pl.DataFrame({"item_id": range(32), "title": titles})
    tables = {name: tmp_path / f"{name}.csv" for name in ("items", "clicks")}
    tables["items"].write_bytes(table.write_csv().encode("gb18030"))
    table.select("item_id", query=pl.col("title").str.slice(2)).write_csv(tables["clicks"])
    options = "--set=taxonomy.leaves=4", "--set=label.item_budget=4"
    assert run_search(None, tmp_path / "store", llm, *options, **tables) == 0
    stored, release = Store(str(tmp_path / "store")).open(), sidpath.load(tmp_path / "store")
    assert "multilingual" in stored.config["embed"]["model"]
    (best,) = release.search("红色的咖啡机", k=1)
    assert (best.title[:2], best.title[-3:]) == ("红色", "咖啡机")
    assert best.category.endswith("咖啡机")
    assert "咖啡机" in (stored.folder / "report.html").read_text("utf-8")
