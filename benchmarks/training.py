"""What the recommender's benchmarks share: training a model while timing its validation scores."""

import sys
import time
from dataclasses import replace
from pathlib import Path
from tempfile import mkdtemp

import polars as pl
from common import SCRATCH, run_until

from sidpath.data.histories import Histories
from sidpath.embedding.embeddings import Embeddings
from sidpath.evaluation.metrics import Truth
from sidpath.index.sid_index import SidIndex
from sidpath.stages.presets import resolve
from sidpath.stages.registry import STAGES
from sidpath.stages.snapshot import load_events, load_items
from sidpath.storage.location import locate
from sidpath.training.causal import CausalTrainer
from sidpath.training.loop import fit
from sidpath.training.t5 import T5Trainer


def prepared(data: str, last: str = "build-tree", **options: object) -> dict[str, Path]:
    tables = {name: f"{data}/{name}.parquet" for name in ("items", "interactions")}
    return run_until("recommend", last, **{"store": mkdtemp(dir=SCRATCH)} | tables | options)


def new_trainer(made, preset="default", events=None, start=None, **given):
    items, index = load_items(made["items"]), SidIndex.load(made["index"])
    events = load_events(made["events"]) if events is None else events
    options = resolve(STAGES["train"], preset, given).for_data(
        len(events.filter(split="train")), len(items)
    )
    rest = events.lazy(), Path(mkdtemp(dir=SCRATCH)), options
    if options.generator == "t5":
        return T5Trainer(index, *rest)
    return CausalTrainer(items, Embeddings.load(made["embeddings"]).vectors, index, *rest, start)


def recall_curve(trainer, include_seen=False, until=1.0, round_steps=None):
    """Pairs of training seconds and validation Recall@10. The clock stops during validation."""
    valid, curve = trainer.validation(), []
    truth, task, started = Truth.single(valid.next_items()), trainer.task(), time.perf_counter()

    def validate(model):
        nonlocal started
        paused = time.perf_counter()
        ranking = trainer.decoder(model).rank(valid, 10, include_seen)
        curve.append((paused - started, float(truth.recall(ranking, 10).mean())))
        print(f"{curve[-1][0]:.0f} s: {curve[-1][1]:.2%}", file=sys.stderr)
        started += time.perf_counter() - paused
        if curve[-1][1] >= until:
            raise StopIteration
        return curve[-1][1]

    task = replace(task, validate=validate, round_steps=round_steps or task.round_steps)
    try:
        fit(trainer.model, task, trainer.options, locate(str(trainer.scratch / "checkpoint")))
    except StopIteration:
        return curve
    return curve


def best(curve):
    return max(curve, key=lambda point: point[1])


def tested(trainer, include_seen=False, rank=None):
    histories = Histories.before(trainer.events.collect(), pl.col("split") == "test")
    if rank:
        return scored(histories, rank(histories, include_seen))
    return scored(histories, trainer.decoder(trainer.model).rank(histories, 10, include_seen))


def scored(histories, ranking):
    truth = Truth.single(histories.next_items())
    metrics = {"Recall": truth.recall, "NDCG": truth.ndcg}
    return {f"test {name}@10": f"{100 * f(ranking, 10).mean():.2f}" for name, f in metrics.items()}


def reaching(curve, recall):
    """When a curve first gets there."""
    return next((seconds for seconds, found in curve if found >= recall), float("inf"))
