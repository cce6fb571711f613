"""The training loop: averaged weights, early stopping, checkpoints and resume."""

import copy
import logging
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.parallel import DistributedDataParallel

from sidpath import ranks
from sidpath.errors import SidpathError
from sidpath.hardware import autocast
from sidpath.storage.location import Location
from sidpath.training.checkpoint import Checkpoint, Progress
from sidpath.training.optimizer import Optimizer
from sidpath.training.options import LoopOptions

log = logging.getLogger(__name__)
Model = TypeVar("Model", bound=nn.Module)


@dataclass(frozen=True)
class Task(Generic[Model]):
    """What differs between models. Calling the model on a batch returns its named losses."""

    # (random generator, epoch) -> that epoch's batches, each made on demand
    epoch: Callable[[np.random.Generator, int], Sequence[Callable[[], Any]]]
    # Refreshes whatever a model derives from its weights; also called before each validation.
    settle: Callable[[Model], None]
    # Higher is better. Without it, every epoch runs and the last weights are kept.
    validate: Callable[[Model], float] | None
    round_steps: int  # steps between validations
    settle_steps: int


def fit(
    model: Model, task: Task[Model], options: LoopOptions, file: Location
) -> list[dict[str, float]]:
    """Train `model`, leave it with its best averaged weights, and return the training curve.

    Each step seeds itself, so a run resumed from `file` ends exactly as an unbroken one would.
    """
    device = next(model.parameters()).device
    stepper: nn.Module = model
    if ranks.count() > 1:  # which also gives every rank the first one's weights
        stepper = DistributedDataParallel(
            model, forward_sync_buffers=False, find_unused_parameters=True
        )
    averaged = copy.deepcopy(model).eval().requires_grad_(False)
    optimizer = Optimizer(model, averaged, options)
    checkpoint = Checkpoint(file, model, averaged, optimizer.adam)
    progress = checkpoint.restore()
    due = time.monotonic() + options.checkpoint_seconds

    while progress.epoch < options.most_epochs and progress.stale < options.patience:
        batches = task.epoch(np.random.default_rng([options.seed, progress.epoch]), progress.epoch)
        while progress.batch < len(batches) and progress.stale < options.patience:
            if progress.step % task.settle_steps == 0:
                task.settle(model.eval())
            torch.manual_seed((options.seed * 1_000_003 + progress.step) * 1009 + ranks.own())
            with autocast(device, options.precision):
                losses = stepper.train()(batches[progress.batch]())
            torch.stack(list(losses.values())).sum().backward()
            progress.count(losses)
            optimizer.step(progress.step)

            last = progress.epoch == options.most_epochs - 1 and progress.batch == len(batches)
            if last or progress.step % task.round_steps == 0:
                optimizer.catch_up(progress.step)
                _end_round(task, averaged, checkpoint, progress, len(batches))
            if (now := time.monotonic()) >= due or not options.checkpoint_seconds:
                checkpoint.save(progress)
                due = now + max(options.checkpoint_seconds, 50 * (time.monotonic() - now))
        progress.epoch, progress.batch = progress.epoch + 1, 0

    checkpoint.save(progress)
    model.eval().load_state_dict(checkpoint.best or averaged.state_dict())
    return progress.curve


def _end_round(
    task: Task[Model], averaged: Model, checkpoint: Checkpoint, progress: Progress, batches: int
) -> None:
    point = {"epoch": progress.epoch + progress.batch / batches, **progress.mean_losses()}
    device = next(averaged.parameters()).device  # ranks must agree on when to stop
    if not ranks.total(torch.tensor(point["loss"], device=device)).isfinite():
        raise SidpathError("Training diverged: the loss is not finite. Lower train.learning_rate.")
    task.settle(averaged)
    if task.validate:
        point["score"] = ranks.first(
            torch.tensor(task.validate(averaged), dtype=torch.float64, device=device)
        ).item()
        best = max((earlier["score"] for earlier in progress.curve), default=-np.inf)
        progress.stale = 0 if point["score"] > best else progress.stale + 1
        if point["score"] >= best:
            state: dict[str, Tensor] = averaged.state_dict()
            checkpoint.best = {name: tensor.clone() for name, tensor in state.items()}
    progress.curve.append(point)
    validation = f", validation {point['score']:.4f}" if task.validate else ""
    log.info("epoch %.1f: loss %.3f%s", point["epoch"], point["loss"], validation)
