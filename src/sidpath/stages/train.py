"""The train stage."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch

from sidpath import artifacts, ranks
from sidpath.embedding.embeddings import Embeddings
from sidpath.files import code_digest, digest, write_json
from sidpath.hardware import pick_device
from sidpath.index.sid_index import SidIndex
from sidpath.models.features import Features
from sidpath.models.recommender import Recommender
from sidpath.models.saved_recommender import save_recommender
from sidpath.options import Options
from sidpath.stages.snapshot import load_events, load_items
from sidpath.storage.location import Location, locate_cache
from sidpath.training.options import TrainOptions
from sidpath.training.recommend import item_counts, train_final, train_held_out


def train(
    cache: str,
    items: Path,
    events: Path,
    embeddings: Path,
    index: Path,
    model: Path,
    final_model: Path,
    options: TrainOptions,
) -> dict[str, Any]:
    artifacts.require_built_from(embeddings, items)
    artifacts.require_built_from(index, embeddings)
    catalogue, log = load_items(items), load_events(events)
    vectors = Embeddings.load(embeddings).vectors
    features = Features.fit(catalogue, vectors)
    counts = item_counts(log.filter(split="train"), len(catalogue))
    torch.manual_seed(options.seed)
    network = Recommender(
        features.catalogue(catalogue, vectors, counts),
        len(features.vocabulary),
        SidIndex.load(index).trie,
        options,
    ).to(pick_device(options.device))

    with checkpoints(cache, [items, events, embeddings, index], options) as folder:
        curve = train_held_out(network, log, options, folder / "held-out.safetensors")
        save_recommender(network, features, model)
        write_json(model / "curve.json", curve)
        train_final(network, log, curve, options, folder / "final.safetensors")
        save_recommender(network, features, final_model)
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
