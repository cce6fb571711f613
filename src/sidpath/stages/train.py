"""The train stage."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import polars as pl

from sidpath import artifacts, ranks
from sidpath.data.interactions import REPEATS, learnt_until
from sidpath.embedding.embeddings import Embeddings
from sidpath.files import code_digest, digest, read_json, write_json
from sidpath.index.sid_index import SidIndex
from sidpath.options import Options
from sidpath.retrieval.tasks import export_onnx
from sidpath.stages.snapshot import load_items
from sidpath.storage.location import Location, locate_cache
from sidpath.training.causal import CausalTrainer
from sidpath.training.options import TrainOptions
from sidpath.training.recommend import RecommendTrainer
from sidpath.training.warm_start import WarmStart

REPEATING = 0.05  # the share of repeated events from which users count as coming back to items


def train(
    cache: str,
    items: Path,
    events: Path,
    embeddings: Path,
    index: Path,
    model: Path,
    final_model: Path,
    options: TrainOptions,
    start: Path | None = None,
) -> dict[str, Any]:
    artifacts.require_built_from(embeddings, items)
    artifacts.require_built_from(index, embeddings)
    catalogue, sids = load_items(items), SidIndex.load(index)
    log = pl.scan_parquet(events / "events.parquet", glob=False)
    counts = read_json(events / "snapshot.json")["counts"]
    options = options.for_data(counts["train events"], len(catalogue))
    warm = WarmStart.find(start, log, sids.trie, options) if start else None
    about = {
        "started_from": warm and warm.training,
        "learnt_until": warm.learnt_until if warm else None,
        "repeats": counts[REPEATS] >= REPEATING,
    }
    log = log.with_columns(learnt_until(warm.learnt_until if warm else None))

    inputs = [items, events, embeddings, index, *([warm.folder] if warm else [])]
    with checkpoints(cache, inputs, options) as folder, TemporaryDirectory() as scratch:
        trainer: RecommendTrainer
        if options.generator == "t5":
            from sidpath.training.t5 import T5Trainer

            trainer = T5Trainer(sids, log, Path(scratch), options)
        else:
            trainer = CausalTrainer(
                catalogue,
                Embeddings.load(embeddings).vectors,
                sids,
                log,
                Path(scratch),
                options,
                warm,
            )
        curve = trainer.train_held_out(folder / "held-out.safetensors", bool(about["repeats"]))
        trainer.save(model)
        write_json(model / "curve.json", curve)
        write_json(model / "training.json", about)
        trainer.train_final(curve, folder / "final.safetensors")
        trainer.save(final_model)
        del trainer
        export_onnx(final_model, sids, catalogue)
    return {"model": {"loss": curve[-1]["loss"]}}


@contextmanager
def checkpoints(cache: str, inputs: list[Path], options: Options) -> Iterator[Location]:
    """A folder that only a rerun of the same training finds, removed once that finishes."""
    settings = [code_digest(), ranks.count(), options.model_dump()]
    folder = (
        locate_cache(cache)
        / "checkpoints"
        / digest([*settings, *map(artifacts.hash_of, inputs)])[:24]
    )
    yield folder
    if ranks.own() == 0:
        folder.delete()
