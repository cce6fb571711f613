"""Everything that a killed run needs to carry on, in one safetensors file."""

import json
import logging
from dataclasses import dataclass, field
from typing import Any

import torch
from safetensors import safe_open
from safetensors.torch import save_file
from torch import Tensor, nn

from sidpath import ranks
from sidpath.storage.location import Location

log = logging.getLogger(__name__)


@dataclass
class Progress:
    epoch: int = 0
    batch: int = 0
    step: int = 0
    stale: int = 0  # validations since the best one
    round_steps: int = 0
    round_losses: dict[str, Any] = field(default_factory=dict)
    curve: list[dict[str, float]] = field(default_factory=list)

    def count(self, losses: dict[str, Tensor]) -> None:
        self.batch += 1
        self.step += 1
        self.round_steps += 1
        for name, loss in losses.items():  # summed where they are, so that a GPU is not waited for
            self.round_losses[name] = self.round_losses.get(name, 0) + loss.detach().double()

    def mean_losses(self) -> dict[str, float]:
        """The losses since the last call, and their sum as `loss`."""
        means = {name: float(total) / self.round_steps for name, total in self.round_losses.items()}
        self.round_steps, self.round_losses = 0, {}
        return {"loss": sum(means.values()), **means}


@dataclass
class Checkpoint:
    file: Location
    model: nn.Module
    averaged: nn.Module
    optimizer: torch.optim.Optimizer
    best: dict[str, Tensor] = field(default_factory=dict)

    def save(self, progress: Progress) -> None:
        if ranks.own():
            return
        parts = {
            "model": self.model.state_dict(),
            "averaged": self.averaged.state_dict(),
            "best": self.best,
            **self.optimizer.state_dict()["state"],  # by the number of each weight
        }
        tensors = {
            f"{part}/{name}": tensor.contiguous()
            for part, state in parts.items()
            for name, tensor in state.items()
        }
        owners = {tensor.data_ptr(): key for key, tensor in tensors.items()}  # T5 ties weights
        tensors = {k: t if owners[t.data_ptr()] == k else t.clone() for k, t in tensors.items()}
        with self.file.writing() as draft:
            save_file(tensors, draft, {"progress": json.dumps(vars(progress), default=float)})

    def restore(self) -> Progress:
        if not (file := self.file.fetch()).is_file():
            return Progress()
        parts: dict[str, dict[str, Tensor]] = {}
        with safe_open(file, "pt") as stored:
            progress = Progress(**json.loads(stored.metadata()["progress"]))
            for key in stored.keys():  # noqa: SIM118  (not a dict)
                part, name = key.split("/")
                parts.setdefault(part, {})[name] = stored.get_tensor(key).clone()
        self.model.load_state_dict(parts.pop("model"))
        self.averaged.load_state_dict(parts.pop("averaged"))
        self.best = parts.pop("best", {})
        moments = {int(number): state for number, state in parts.items()}
        self.optimizer.load_state_dict({**self.optimizer.state_dict(), "state": moments})
        log.info("resuming from step %d", progress.step)
        return progress
