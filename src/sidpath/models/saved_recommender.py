"""The recommender's artifact."""

from pathlib import Path

import polars as pl
import torch
from safetensors.torch import load_file, save_file

from sidpath.files import read_json, write_json
from sidpath.index.trie import Trie
from sidpath.models.features import Catalogue, Features
from sidpath.models.options import RecommenderOptions
from sidpath.models.recommender import Recommender


def save_recommender(model: Recommender, features: Features, folder: Path) -> None:
    weights = {name: tensor.contiguous() for name, tensor in model.state_dict().items()}
    save_file(weights, folder / "weights.safetensors")
    inputs = {name: getattr(model.tower, name) for name in Catalogue.__annotations__}
    inputs |= {"mean": torch.tensor(features.mean), "whitening": torch.tensor(features.whitening)}
    save_file(inputs, folder / "inputs.safetensors")
    features.vocabulary.to_frame().write_parquet(folder / "words.parquet")
    options = model.options.model_dump(include=set(RecommenderOptions.model_fields))
    write_json(folder / "model.json", {"task": "recommend", "options": options})


def load_recommender(folder: Path, trie: Trie) -> tuple[Recommender, Features]:
    inputs = load_file(folder / "inputs.safetensors")
    words = pl.read_parquet(folder / "words.parquet", glob=False).to_series()
    features = Features(inputs.pop("mean").numpy(), inputs.pop("whitening").numpy(), words)
    options = RecommenderOptions(**read_json(folder / "model.json")["options"])
    model = Recommender(Catalogue(**inputs), len(words), trie, options)
    model.load_state_dict(load_file(folder / "weights.safetensors"))
    return model.eval(), features
