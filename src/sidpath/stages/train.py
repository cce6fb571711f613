"""The train stage."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import torch
from filelock import FileLock

from sidpath import artifacts
from sidpath.embedding.embeddings import Embeddings
from sidpath.files import cache_folder, code_digest, digest, write_json
from sidpath.hardware import pick_device
from sidpath.index.sid_index import SidIndex
from sidpath.models.features import Features
from sidpath.models.recommender import Recommender
from sidpath.models.saved_recommender import save_recommender
from sidpath.options import Options
from sidpath.stages.snapshot import load_events, load_items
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
) -> None:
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


@contextmanager
def checkpoints(cache: str, inputs: list[Path], options: Options) -> Iterator[Path]:
    """A folder that only a rerun of the same training finds, removed once that finishes."""
    key = digest([code_digest(), options.model_dump(), *map(artifacts.hash_of, inputs)])
    folder = cache_folder(cache) / "checkpoints" / key[:24]
    with FileLock(folder.with_suffix(".lock")):
        yield folder
        shutil.rmtree(folder)
