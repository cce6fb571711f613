"""The default generator's artifact. Answering needs only `weights.safetensors`."""

from dataclasses import asdict
from pathlib import Path

import polars as pl
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor

from sidpath.files import read_json, write_json
from sidpath.models.features import Features
from sidpath.models.history_encoder import HistoryEncoder
from sidpath.models.item_tower import ItemTower
from sidpath.models.marks import Marks
from sidpath.models.options import RecommenderOptions
from sidpath.models.recommender import Recommender


def save_options(folder: Path, options: RecommenderOptions, **more: object) -> None:
    values = options.model_dump(include=set(RecommenderOptions.model_fields))
    write_json(folder / "model.json", {"task": "recommend", "options": values, **more})


def load_options(folder: Path) -> RecommenderOptions:
    return RecommenderOptions(**read_json(folder / "model.json")["options"])


def save_recommender(
    model: Recommender, features: Features, marks: Marks, trending: Tensor, folder: Path
) -> None:
    answering = {"nodes": model.node_vectors().half(), "trending": trending}
    save_file(model.encoder.state_dict() | answering, folder / "weights.safetensors")
    tower = {name: weight.data for name, weight in model.tower.named_parameters()} | {
        "node_outputs": model.node_outputs.weight.data,
        "learnt": model.popularity > 0,
        "mean": torch.tensor(features.mean),
        "whitening": torch.tensor(features.whitening),
    }
    save_file(tower, folder / "tower.safetensors")
    features.vocabulary.to_frame().write_parquet(folder / "words.parquet")
    save_options(folder, model.options, marks=asdict(marks))


def load_encoder(folder: Path, length: int) -> tuple[HistoryEncoder, Tensor, Marks, Tensor]:
    """With each node's vector, the scales of marks, and each item's share of recent events."""
    state = load_file(folder / "weights.safetensors")
    nodes, trending = state.pop("nodes"), state.pop("trending")
    encoder = HistoryEncoder(length, load_options(folder))
    encoder.load_state_dict(state)
    return encoder.eval(), nodes, Marks(**read_json(folder / "model.json")["marks"]), trending


def load_tower(folder: Path) -> tuple[ItemTower, Features, Tensor, Tensor]:
    """With its features, each prefix's own output vector, and whether each item's id was learnt."""
    state = load_file(folder / "tower.safetensors")
    words = pl.read_parquet(folder / "words.parquet", glob=False).to_series()
    features = Features(state.pop("mean").numpy(), state.pop("whitening").numpy(), words)
    outputs, learnt = state.pop("node_outputs"), state.pop("learnt")
    tower = ItemTower(features.whitening.shape[1], len(words), 0, 0, load_options(folder))
    for name, weight in tower.named_parameters():
        weight.data = state[name]
    return tower.eval(), features, outputs, learnt
