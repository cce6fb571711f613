import polars as pl

from sidpath.data.clicks import read_clicks
from sidpath.data.options import SnapshotOptions
from sidpath.data.requests import Judged
from sidpath.data.tally import Tally
from sidpath.embedding.lexicon import Lexicon


def clicks_of(tmp_path, text, **options):
    (tmp_path / "clicks.csv").write_text(text)
    items = pl.DataFrame({"item_id": list("abcd")})
    return read_clicks(str(tmp_path / "clicks.csv"), items, SnapshotOptions(**options), Tally())


def test_levels_weigh_positives(tmp_path):
    text = (
        "query,item_id,level,weight\nQ ,a,Long_View,2\nq,b,impression,\nq,c,like,\nq,d,4,\n,a,,\n"
    )
    clicks = clicks_of(tmp_path, text, levels={"Like": 5})
    assert clicks["query", "item", "weight"].sort("item").rows() == [
        ("q", 0, 4),
        ("q", 2, 5),
        ("q", 3, 4),
    ]


def test_without_times_whole_queries_are_held_out(tmp_path):
    text = "query,item_id\n" + "".join(f"q{n},{item}\n" for n in range(20) for item in "ab")
    splits = clicks_of(tmp_path, text, holdout=0.25).unique(["query", "split"])["split"]
    assert dict(splits.value_counts().rows()) == {"train": 10, "valid": 5, "test": 5}


def test_a_history_holds_only_what_came_before(tmp_path):
    text = (
        "query,item_id,user_id,timestamp,ctr\nx,a,u,1,1\ny,b,u,2,2\ny,c,u,3,4\nz,d,u,3,\nz,d,,9,\n"
    )
    clicks = clicks_of(tmp_path, text)
    judged = Judged.of(clicks, clicks)
    spans = judged.requests.histories
    histories = [spans.items[a:b].tolist() for a, b in zip(spans.start, spans.end, strict=True)]
    found = zip(judged.requests.queries, histories, judged.requests.features["ctr"], strict=True)
    assert list(found) == [("x", [], 1), ("y", [0], 3), ("z", [], None), ("z", [0, 1], None)]
    assert judged.pairs["request", "item"].rows() == [(0, 0), (1, 1), (1, 2), (2, 3), (3, 3)]


def test_queries_are_read_in_the_catalogues_spelling():
    lexicon = Lexicon.build(
        pl.Series(["Bathtub Faucets", "bathtub drain", "Water Heater 50 gal"]), "english"
    )
    queries = pl.Series(["bath tub facuet", "waterheaters 50gal", "train", "Faucet!", "zzzzzz"])
    terms, texts = lexicon.read(queries, is_word="train".__eq__)
    assert texts == ["bathtub faucets", "water heaters 50 gal", "train", "Faucet!", "zzzzzz"]
    assert (terms >= 0).sum(1).tolist() == [2, 4, 0, 1, 0]
    assert terms[0, :2].tolist() == lexicon.item_terms(pl.Series(["bathtubs, faucet"]))[0].tolist()
