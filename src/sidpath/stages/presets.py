"""Named sets of options. What a user sets wins over them."""

from collections.abc import Mapping
from typing import Any

from sidpath.options import Options, unknown
from sidpath.stages.spec import Stage

PRESETS: dict[str, dict[str, dict[str, Any]]] = {
    "default": {},
    "paper": {
        "embed": {"model": "Qwen/Qwen3-Embedding-0.6B", "max_tokens": 512},
        "build-tree": {
            "length": 4,
            "base": 4096,
            "leaf_size": 0,
            "solver": "paper",
            "rounds": 3,
            "patience": 5,
            "sample": 2000,
            "behaviour": 0,
            "restarts": 10,
            "iterations": 50,
        },
        "train": {
            "generator": "t5",
            "width": 128,
            "layers": 6,
            "heads": 6,
            "hidden": 1024,
            "initial_scale": 0.02,
            "dropout": 0.15,
            "batch_size": 256,
            "average": 0,
            "max_history": 20,
            "learning_rate": 1e-3,
            "weight_decay": 1e-4,
            "patience": 5,
            "beam": 10,
        },
        "label": {"scope": "all"},
        "map-categories": {"label_weight": 1.0, "rounds": 0},
        "build-codebook": {"codes": 500},
        "train-ugr": {
            "facet_width": 768,
            "context_layers": 6,
            "decoder_width": 768,
            "decoder_layers": 6,
            "category_loss": 1.0,
            "codebook_loss": 1.0,
            "distill_loss": 0.5,
            "node_scores": False,
            "order": "path",
            "beam": 256,
            "epochs": 80,
            "epoch_steps": 1000,
            "patience": 80,
            "batch_size": 128,
            "synthetic": 0,
            "negatives": 0,
            "learning_rate": 1e-4,
            "average": 0,
            "frozen": 0.05,
            "refit": 0.025,
        },
    },
}


def resolve(stage: Stage, preset: str, given: Mapping[str, Any]) -> Options:
    if preset not in PRESETS:
        raise unknown("preset", preset, PRESETS)
    return stage.options.parse({**PRESETS[preset].get(stage.name, {}), **given}, stage.name)
