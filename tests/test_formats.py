"""The field's formats. The rows are made up, in each publisher's layout."""

import gzip
import json
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import polars as pl
import pytest
from test_tables import items_of

import sidpath
from sidpath.cli.main import main
from sidpath.data.clicks import read_clicks
from sidpath.data.interactions import read_log
from sidpath.data.options import SnapshotOptions
from sidpath.data.table import Table
from sidpath.data.tally import Tally

USER, ASIN = "A1234567890XYZ", "0012345678"
SOAP = (ASIN, "Soap & Dish", "Alder", "Bath > Soap", "", 5.5)
FILM = ("7", "Film: A, The", "", "", "Action, Comedy", None)
PRODUCT = {"asin": ASIN, "title": "<b>Soap</b> &amp; Dish", "brand": "Alder"}


def lines(*rows, write=json.dumps):
    return "".join(write(row) + "\n" for row in rows)


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        (
            "meta_2014.json.gz",
            lines(
                PRODUCT
                | {
                    "related": {"also": ["x"]},
                    "categories": [["Bath", "Soap"], ["Sale"]],
                    "price": 5.5,
                },
                {"asin": "B", "salesRank": {"Bath": 1}},
                write=repr,
            ),
            SOAP,
        ),
        (
            "meta_2018.json",
            lines(
                *[{"category": ["Bath", "Soap"], "rank": [], "price": "$5.50"} | PRODUCT] * 2,
                {"category": [], "rank": "3 in Bath", "asin": "B", "price": ".a-box{}"},
            ),
            SOAP,
        ),
        (
            "meta_2023.jsonl",
            lines(
                {
                    "title": SOAP[1],
                    "store": "Alder",
                    "categories": ["Bath", "Soap"],
                    "parent_asin": ASIN,
                    "price": 5.5,
                }
            ),
            SOAP,
        ),
        ("movies.csv", 'movieId,title,genres\n7,"Film: A, The",Action|Comedy\n', FILM),
        ("movies.dat", "7::Film: A, The::Action|Comedy\n", FILM),
        (
            "ml.item",
            "item_id:token\tmovie_title:token_seq\tclass:token_seq\n"
            "7\tFilm: A, The\tAction Comedy\n",
            FILM,
        ),
        ("X.item.json", json.dumps({"7": {"title": FILM[1], "tags": FILM[4]}}, indent=1), FILM),
        (
            "items.jsonl",
            lines(
                {"item_id": 3, "item_title": "大衣", "brand_id": 1, "brand_name": "兰"}
                | {
                    f"category_level{n}_name": x
                    for n, x in enumerate(["女装", "皮草", "UNKNOWN"], 1)
                }
            ),
            ("3", "大衣", "兰", "女装 > 皮草", "", None),
        ),
    ],
)
def test_catalogues(saved, name, content, expected):
    items = items_of(saved(gzip.compress(content.encode()) if ".gz" in name else content, name))
    names = ("item_id", "title", "brand", "categories", "tags", "price")
    assert tuple(map(items.row(0, named=True).get, names)) == expected


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "reviews.json",
            lines(
                *(
                    {"reviewerID": USER, "asin": ASIN, "unixReviewTime": 10**9, "style": style}
                    for style in ({"Size:": "L"}, ["x"])
                )
            ),
        ),
        (
            "2023.jsonl",
            lines({"asin": "x", "parent_asin": ASIN, "user_id": USER, "timestamp": 10**9}),
        ),
        ("2023.csv", f"user_id,parent_asin,rating,timestamp\n{USER},{ASIN},5.0,{10**9}\n"),
        ("ratings_2014.csv", f"{USER},{int(ASIN)},5,{10**9}\r\n"),
        ("ratings_2018.csv", f"{ASIN},{USER},5.0,{10**9}\n"),
        ("ratings.csv", f"userId,movieId,rating,timestamp\n{USER},{ASIN},4.5,{10**9}\n"),
        ("a.inter", f"user_id:token\titem_id:token\ttimestamp:float\n{USER}\t{ASIN}\t{10**9}\n"),
    ],
)
def test_logs(saved, name, content):
    log = read_log(saved(content, name), SnapshotOptions(), Tally())
    assert log.rows() == [(USER, ASIN, 10**9, 1)]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("X.inter.json", '{"1": [9, 4], "2": [4]}'),
        ("r.dat", "1::4::5::8\n1::9::3::7\n2::4::1::1\n"),
    ],
)
def test_sequences_keep_their_order(saved, name, content):
    log = read_log(saved(content, name), SnapshotOptions(), Tally())
    assert log["user_id", "item_id"].rows() == [("1", "9"), ("1", "4"), ("2", "4")]


def test_kuaisearch_sessions_and_impressions_agree(saved):
    asked = {"user_id": 1, "session_id": 4, "time_index": 7, "query": "大衣", "split": "train"}
    sessions = lines(
        asked | {"clicked_item_ids": [1, 2], "purchased_item_ids": [2]},
        asked | {"clicked_item_ids": [], "purchased_item_ids": []},
    )
    impressions = lines(
        *(
            asked | {"target_item_id": n, "is_clicked": int(n > 0), "is_purchased": n // 2}
            for n in range(3)
        )
    )
    for content in (sessions, impressions):
        items = pl.DataFrame({"item_id": list("012")})
        clicks = read_clicks(saved(content, "a.jsonl"), items, SnapshotOptions(), Tally())
        assert clicks["query", "item", "weight"].rows() == [("大衣", 1, 1), ("大衣", 2, 3)]


def test_sids_export_as_letters_index_and_read_back(store, tmp_path):
    assert main(["ids", f"--store={store}", f"--out={tmp_path}/Shop.index.json"]) == 0
    index, sids = json.loads((tmp_path / "Shop.index.json").read_text()), sidpath.load(store).ids()
    assert index == {
        i: "<a_{}> <b_{}> <c_{}>".format(*s.split("-")).split() for i, s in sids.rows()
    }
    table = Table.read(f"{tmp_path}/Shop.index.json", ["item_id", "sid"])
    assert table.text("sid").to_list() == list(map("".join, index.values()))


def test_fetch_prepares_the_five_core_split(tmp_path, capsys):
    events = [(f"U{u}", f"B00000000{i}", i) for u in range(5) for i in range(5)]
    events += [("U0", "B000000009", 9), *(("U9", item, time) for _, item, time in events[:4])]
    reviews = lines(*({"reviewerID": u, "asin": i, "unixReviewTime": t} for u, i, t in events))
    meta = lines(*({"asin": f"B00000000{i}", "title": f"T{i}"} for i in range(1, 10)), write=repr)
    for name, text in {"reviews_Beauty_5": reviews, "meta_Beauty": meta}.items():
        (tmp_path / f"{name}.json.gz").write_bytes(gzip.compress(text.encode()))
    (tmp_path / "reviews_Toys_and_Games_5.json.gz").write_bytes(
        gzip.compress(reviews.encode())[:-20]
    )
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        flags = [f"--source=http://127.0.0.1:{server.server_port}", f"--out={tmp_path}/out"]
        statuses = [main(["data", "fetch", name, *flags]) for name in ("Beauty", "toys", "home")]
        server.shutdown()
    assert (statuses, capsys.readouterr().err.count("error: Cannot download")) == ([0, 1, 1], 2)
    (folder,) = (tmp_path / "out").iterdir()
    assert items_of(f"{folder}/items.parquet")["title"].to_list() == ["", "T1", "T2", "T3", "T4"]
    log = pl.read_parquet(folder / "interactions.parquet")
    assert log["split"].to_list() == ["train", "train", "train", "valid", "test"] * 5
