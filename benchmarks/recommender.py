"""The default generator's accuracy and training time.

python benchmarks/recommender.py DATA/beauty [PART ...]
"""

import sys

import numpy as np
import polars as pl
import sasrec
from common import SCRATCH, run_until, show
from training import best, new_trainer, prepared, reaching, recall_curve, scored, tested

import sidpath
from sidpath.data.histories import Histories
from sidpath.data.interactions import learnt_until
from sidpath.data.vectors import rows_of
from sidpath.files import read_json
from sidpath.index.sid_index import SidIndex
from sidpath.stages.snapshot import load_events, load_items
from sidpath.training import windows
from sidpath.training.warm_start import WarmStart

SASREC = [(64, 0.5, 3e-3), (64, 0.3, 3e-3), (128, 0.5, 2e-3)]  # width, dropout, learning rate
UNREFITTED = {"refit": 0.01}  # the published model is not measured, so it gets one epoch


def seeds(data):
    found = {}
    for seed in range(3):
        options = {
            "build_tree_options": {"seed": seed},
            "train_options": UNREFITTED | {"seed": seed},
        }
        made = prepared(data, "evaluate", **options)
        for row in read_json(made["evaluation"] / "metrics.json")["rows"]:
            if row["slice"] == "all":
                found.setdefault(f"{row['system']}, {row['setting']}", []).append(row["metrics"])
    rows = []
    for name, runs in found.items():
        values = {metric: [100 * run[metric][0] for run in runs] for metric in runs[0]}
        spreads = {m: f"{np.mean(x):.2f} ± {np.std(x, ddof=1):.2f}" for m, x in values.items()}
        rows.append({"Mean ± standard deviation": name} | spreads)
    show(rows)


def against_sasrec(data):
    ours = new_trainer(prepared(data))
    cuts, rows, curves = windows.cut(ours.histories, sasrec.LENGTH), [], []

    def add(name, curve, rank=None):
        seconds, recall = best(curve)
        figures = {"Seconds": f"{seconds:.0f}", "valid Recall@10": f"{100 * recall:.2f}"}
        rows.append({"": name} | figures | tested(ours, rank=rank))
        print(rows[-1], flush=True)

    for setting in SASREC:
        model, curve = sasrec.train(cuts, ours.validation(), ours.items, *setting)
        add("SASRec, width {}, dropout {}, rate {}".format(*setting), curve, model.rank)
        curves.append(curve)
    add("sidpath", curve := recall_curve(ours, round_steps=ours.task().round_steps // 3))
    show(rows)
    seconds, recall = best(max(curves, key=lambda curve: best(curve)[1]))
    print(
        f"The best SASRec's recall took it {seconds:.0f} s, and us {reaching(curve, recall):.0f} s"
    )


def saved(name, items, events, known):
    """A data folder with the `known` items, and the snapshot's events in their order."""
    (folder := SCRATCH / name).mkdir()
    items.filter(known).write_parquet(folder / "items.parquet")
    ids = items["item_id"].gather(events["item"])
    events.select(ids, "timestamp", "split", user_id="user").write_parquet(
        folder / "interactions.parquet"
    )
    return folder


def withheld(data):
    """The release never sees a twentieth of the items, nor any test event, before its refresh."""
    made, store = prepared(data), str(SCRATCH / "withheld-store")
    items, events = load_items(made["items"]), load_events(made["events"])
    new = np.random.default_rng(0).random(len(items)) < 0.05
    in_order = events.with_columns(pl.col("timestamp") + pl.int_range(pl.len()).over("user") / 1e3)
    prepared(saved("withheld", items, in_order, ~new), "publish", store=store)
    histories, rows = Histories.before(events, pl.col("split") == "test"), []
    for moment in ("before", "after"):
        if moment == "after":
            run_until("refresh", "refresh", items=f"{data}/items.parquet", store=store)
        retriever = sidpath.load(store).retriever
        theirs = rows_of(items["item_id"], retriever.ids)
        for name, chosen in {"withheld": new, "others": ~new}.items():
            part = histories[chosen[histories.next_items()]]
            ranking = retriever.decoder.rank(part.renumbered(theirs), 10)
            ranking.item[:] = rows_of(retriever.ids, items["item_id"])[ranking.item]
            about = {"": f"{name}, {moment} the refresh", "Examples": len(part)}
            rows.append(about | scored(part, ranking))
    show(rows)


def warm(data):
    """Both learn the same events, and are judged on those newer than the old release."""
    store, log = str(SCRATCH / "warm-store"), pl.read_parquet(f"{data}/interactions.parquet")
    # Beauty's timestamps are positions, so each user gets a day to start on, and one event a day.
    day = pl.col("timestamp").rank("ordinal").over("user_id") + pl.col("user_id").hash(0) % 100
    (log := log.with_columns(timestamp=day)).write_parquet(SCRATCH / "newer.parquet")
    older = log.filter(pl.col("timestamp") <= pl.col("timestamp").quantile(1 / 1.1))
    older.write_parquet(SCRATCH / "older.parquet")
    prepared(data, "publish", store=store, interactions=str(SCRATCH / "older.parquet"))
    made = prepared(data, store=store, tree="stable", interactions=str(SCRATCH / "newer.parquet"))
    events, trie = load_events(made["events"]), SidIndex.load(made["index"]).trie
    start = WarmStart.find(made["start"], events.lazy(), trie, new_trainer(made).options)
    events, rows, curves = events.with_columns(learnt_until(start.learnt_until)), [], []
    for name, origin in {"cold": None, "warm": start}.items():
        trainer = new_trainer(made, events=events, start=origin)
        curves.append(curve := recall_curve(trainer))
        figures = {
            "Seconds to its best": f"{best(curve)[0]:.0f}",
            "valid Recall@10": f"{100 * best(curve)[1]:.2f}",
            "Seconds to the cold start's best": f"{reaching(curve, best(curves[0])[1]):.0f}",
        }
        rows.append({"": name} | figures | tested(trainer))
        print(name, [(round(seconds), round(100 * recall, 2)) for seconds, recall in curve])
    show(rows)


PARTS = {"seeds": seeds, "sasrec": against_sasrec, "withheld": withheld, "warm": warm}
if __name__ == "__main__":
    for part in sys.argv[2:] or PARTS:
        PARTS[part](sys.argv[1])
