"""Training the paper's T5: one example for each prefix of each history."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl
import torch
from safetensors.torch import save_file
from torch import Tensor

from sidpath import ranks
from sidpath.data.histories import Histories
from sidpath.decoding.t5 import T5Decoder
from sidpath.hardware import pick_device
from sidpath.index.sid_index import SidIndex
from sidpath.models.saved_recommender import save_options
from sidpath.models.t5 import T5Recommender
from sidpath.training.loop import Task
from sidpath.training.options import TrainOptions
from sidpath.training.recommend import RecommendTrainer, own_share

POOL = 32  # batches whose examples are sorted by length together, which spares padding


class T5Trainer(RecommendTrainer):
    model: T5Recommender

    def __init__(
        self, index: SidIndex, events: pl.LazyFrame, scratch: Path, options: TrainOptions
    ) -> None:
        super().__init__(events, len(index.ids), scratch, options)
        self.device = pick_device(options.device)
        self.model = T5Recommender(index.trie, options).to(self.device)

    def task(self) -> Task[T5Recommender]:
        user, position = self.histories.flat()
        start = self.histories.start[user]
        examples = replace(self.histories, start=start, end=start + position)[position > 0]
        examples = examples.last(self.options.max_history)
        size = -(-(self.options.batch_size or 1) // ranks.count())

        def epoch(rng: np.random.Generator, _: int) -> list[Callable[[], tuple[Tensor, Tensor]]]:
            order = rng.permutation(len(examples))
            order = order[
                np.lexsort([examples.lengths[order], np.arange(len(order)) // (POOL * size)])
            ]
            starts = rng.permutation(np.arange(0, len(order), size))
            return own_share(
                [partial(self._batch, examples[order[at : at + size]]) for at in starts]
            )

        steps = max(-(-len(examples) // (size * ranks.count())), 25)
        return Task(epoch, lambda _: None, None, steps, steps)

    def decoder(self, model: T5Recommender) -> T5Decoder:
        return T5Decoder(model.answering_weights(), model.trie, self.trending, self.options)

    def save(self, folder: Path) -> None:
        weights = self.model.answering_weights() | {"trending": self.trending}
        save_file(weights, folder / "weights.safetensors")
        save_options(folder, self.options)

    def _batch(self, examples: Histories) -> tuple[Tensor, Tensor]:
        inputs, targets = examples.padded(), examples.next_items().astype(np.int64)
        return torch.from_numpy(inputs).to(self.device), torch.from_numpy(targets).to(self.device)
