"""Training the recommender: first with data held out, then onward with all of it."""

import logging
import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np
import polars as pl
import torch

from sidpath import ranks
from sidpath.data.histories import Histories
from sidpath.decoding.recommend import RecommendDecoder
from sidpath.evaluation.metrics import Truth
from sidpath.models.features import popularity
from sidpath.models.recommender import Batch, Recommender
from sidpath.storage.location import Location
from sidpath.training import windows
from sidpath.training.loop import Task, fit
from sidpath.training.options import TrainOptions

log = logging.getLogger(__name__)
EPOCHS_WITHOUT_VALIDATION = 20


def item_counts(events: pl.DataFrame, items: int) -> np.ndarray:
    return np.bincount(events["item"].to_numpy(), minlength=items)


def train_held_out(
    model: Recommender, events: pl.DataFrame, options: TrainOptions, file: Location
) -> list[dict[str, float]]:
    """Learn from the training events, stopping early on the validation events."""
    visible = events.filter(pl.col("split") != "test")
    valid = Histories.before(visible, pl.col("split") == "valid").sample(options.validation_sample)
    truth = Truth.single(valid.next_items())

    def validate(averaged: Recommender) -> float:
        ranking = RecommendDecoder(averaged).rank(valid, 10, beam=min(64, options.beam))
        return float(truth.ndcg(ranking, 10).mean())

    if not len(valid):
        log.info("no validation events, so no early stopping")
        epochs = min(options.epochs, EPOCHS_WITHOUT_VALIDATION)
        options = options.model_copy(update={"epochs": epochs})
    task = _task(model, events.filter(split="train"), options)
    return fit(model, replace(task, validate=validate) if len(valid) else task, options, file)


def train_final(
    model: Recommender,
    events: pl.DataFrame,
    curve: list[dict[str, float]],
    options: TrainOptions,
    file: Location,
) -> None:
    """Carry on with every event that may be learnt from."""
    events = events.filter("final")
    best = max(reversed(curve), key=lambda point: point.get("score", 0))
    epochs = math.ceil(best["epoch"] * options.refit)
    log.info("learning the held-out events too, for %d epochs", epochs)
    share = model.tower.popularity
    share.copy_(torch.from_numpy(popularity(item_counts(events, len(share)))))
    fit(model, _task(model, events, options), options.model_copy(update={"epochs": epochs}), file)


def _task(model: Recommender, events: pl.DataFrame, options: TrainOptions) -> Task[Recommender]:
    cuts = windows.cut(Histories.per_user(events), options.max_history)
    positions = int(cuts.lengths.sum())
    size = options.batch_size or min(max(positions // 64, 64), 2048)

    def epoch(rng: np.random.Generator, _: int) -> list[Callable[[], Batch]]:
        """The ranks share each step. If the last has too few batches, it borrows the first."""
        batches = windows.batches(cuts, -(-size // ranks.count()), model.beneath.device, rng)
        steps = range(ranks.own(), len(batches) + ranks.own(), ranks.count())
        return [batches[at % len(batches)] for at in steps]

    return Task(epoch, Recommender.settle, None, min(max(3 * positions // size, 25), 2000))
