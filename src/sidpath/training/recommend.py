"""Training a recommender: first with data held out, then onward with all of it."""

import logging
import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
import torch
from torch import Tensor

from sidpath import ranks
from sidpath.data.histories import Histories
from sidpath.decoding.histories import HistoryDecoder
from sidpath.evaluation.metrics import Truth
from sidpath.storage.location import Location
from sidpath.training.loop import Task, fit
from sidpath.training.options import TrainOptions

log = logging.getLogger(__name__)
EPOCHS_WITHOUT_VALIDATION = 20
HALVINGS = 4  # of an event's weight in what is trending, from the newest to the oldest
Curve = list[dict[str, float]]


class RecommendTrainer(ABC):
    model: Any

    def __init__(
        self, events: pl.LazyFrame, items: int, scratch: Path, options: TrainOptions
    ) -> None:
        self.events, self.items, self.scratch, self.options = events, items, scratch, options
        self.histories = Histories.mapped(events.filter(split="train"), scratch / "train")
        self.trending = self._trending()
        torch.manual_seed(options.seed)

    @abstractmethod
    def task(self) -> Task:
        """Learning from `histories`."""

    @abstractmethod
    def decoder(self, model: Any) -> HistoryDecoder: ...

    @abstractmethod
    def save(self, folder: Path) -> None: ...

    def train_held_out(self, file: Location, include_seen: bool) -> Curve:
        """Learn from the training events, stopping early on the validation events."""
        options, valid = self.options, self.validation()
        truth, beam = Truth.single(valid.next_items()), min(64, options.beam or 64)

        def validate(averaged: Any) -> float:
            return float(
                truth.ndcg(self.decoder(averaged).rank(valid, 10, include_seen, beam), 10).mean()
            )

        if len(valid):
            return fit(self.model, replace(self.task(), validate=validate), options, file)
        log.info("no validation events, so no early stopping")
        return self._fit(min(options.most_epochs, EPOCHS_WITHOUT_VALIDATION), file)

    def train_final(self, curve: Curve, file: Location) -> None:
        """Carry on with every event that may be learnt from."""
        best = max(reversed(curve), key=lambda point: point.get("score", 0))
        epochs = max(math.ceil(best["epoch"] * self.options.refit), 1)
        log.info("learning the held-out events too, for %d epochs", epochs)
        self.histories = Histories.mapped(self.events.filter("final"), self.scratch / "final")
        self.trending = self._trending()
        self._fit(epochs, file)

    def validation(self) -> Histories:
        """What preceded a sample of the validation events."""
        most, valid = self.options.validation_sample, pl.col("split") == "valid"
        users = self.events.filter(valid).select("user").unique().sort("user").collect()["user"]
        users = users.gather(np.random.default_rng(0).permutation(len(users))[:most])
        theirs = self.events.filter(
            pl.col("user").is_in(users.implode()), pl.col("split") != "test"
        )
        return Histories.before(theirs.collect(engine="streaming"), valid).sample(most)

    def shares(self, weigh: Callable[[slice], np.ndarray | None] = lambda _: None) -> Tensor:
        """Each item's share of the events in `histories`."""
        counts, items = np.zeros(self.items), self.histories.items
        for at in (slice(start, start + 2**22) for start in range(0, len(items), 2**22)):
            counts += np.bincount(items[at], weigh(at), self.items)
        return torch.from_numpy(counts / (counts.sum() or 1)).float()

    def _trending(self) -> Tensor:
        times, weights = self.histories.times, self.histories.weights
        assert times is not None and weights is not None
        ages = np.linspace(0, 1, 33)
        edges = np.quantile(times[:: len(times) // 100_000 + 1], ages)
        return self.shares(
            lambda at: weights[at] * 2 ** (HALVINGS * np.interp(times[at], edges, ages))
        )

    def _fit(self, epochs: int, file: Location) -> Curve:
        return fit(
            self.model, self.task(), self.options.model_copy(update={"epochs": epochs}), file
        )


def own_share(batches: Sequence[Callable[[], Any]]) -> list[Callable[[], Any]]:
    """The ranks share each step. If the last has too few batches, it borrows the first."""
    steps = range(ranks.own(), len(batches) + ranks.own(), ranks.count())
    return [batches[at % len(batches)] for at in steps]
