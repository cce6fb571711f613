"""Whether co-occurrence in the tree helps the recommender, on validation data.

python benchmarks/behaviour.py DATA/beauty
"""

import sys
from tempfile import TemporaryDirectory

import polars as pl
from common import run_until, show

from sidpath.data.histories import Histories
from sidpath.evaluation.metrics import Truth
from sidpath.retrieval.tasks import open_retriever
from sidpath.stages.snapshot import load_events

tables, rows = {name: f"{sys.argv[1]}/{name}.parquet" for name in ("items", "interactions")}, []
for weight in (0.0, 0.5, 1.0):
    options = {
        "build_tree_options": {"behaviour": weight},
        "train_options": {"epochs": 20, "refit": 0.01},
    }
    with TemporaryDirectory() as store:
        made = run_until("recommend", "train", store=store, **tables, **options)
    histories = Histories.before(load_events(made["events"]), pl.col("split") == "valid")
    ranking = open_retriever(made["model"], made["index"], made["items"], "auto").decoder.rank(
        histories, 10
    )
    truth = Truth.single(histories.next_items())
    metrics = {"Recall@10": truth.recall(ranking, 10), "NDCG@10": truth.ndcg(ranking, 10)}
    rows.append(
        {"behaviour": weight} | {name: f"{100 * x.mean():.2f}" for name, x in metrics.items()}
    )
show(rows)
