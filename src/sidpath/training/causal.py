"""Training the default generator, from nothing or from an earlier one."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import polars as pl

from sidpath import ranks
from sidpath.decoding.recommend import RecommendDecoder
from sidpath.hardware import pick_device
from sidpath.index.sid_index import SidIndex
from sidpath.models.features import Features
from sidpath.models.marks import Marks
from sidpath.models.recommender import Batch, Recommender
from sidpath.models.saved_recommender import save_recommender
from sidpath.training import windows
from sidpath.training.loop import Task
from sidpath.training.options import TrainOptions
from sidpath.training.recommend import RecommendTrainer, own_share
from sidpath.training.warm_start import WarmStart

REPLAY = 2  # old windows in an epoch of a warm start, for each that holds a new event


class CausalTrainer(RecommendTrainer):
    model: Recommender

    def __init__(
        self,
        items: pl.DataFrame,
        vectors: np.ndarray,
        index: SidIndex,
        events: pl.LazyFrame,
        scratch: Path,
        options: TrainOptions,
        start: WarmStart | None = None,
    ) -> None:
        super().__init__(events, len(items), scratch, options)
        self.start, self.device = start, pick_device(options.device)
        self.features = start.features.extended(items) if start else Features.fit(items, vectors)
        self.marks = start.marks if start else Marks.fit(self.histories)
        catalogue = self.features.catalogue(items, vectors, self.device)
        self.model = Recommender(catalogue, len(self.features.vocabulary), index.trie, options)
        if start:
            start.hand_over(self.model, index)
        self.model.to(self.device)

    def task(self) -> Task[Recommender]:
        self.model.popularity.copy_(self.shares())
        cuts, size = (
            windows.cut(self.histories, self.options.max_history),
            self.options.batch_size or 1,
        )
        assert cuts.times is not None
        newer = cuts.times[cuts.end] > (self.start.learnt_until if self.start else -np.inf)
        new, old = np.flatnonzero(newer), np.flatnonzero(~newer)

        def chosen(rng: np.random.Generator) -> np.ndarray:
            return np.append(new, rng.permutation(old)[: REPLAY * max(len(new), size)])

        def epoch(rng: np.random.Generator, _: int) -> list[Callable[[], Batch]]:
            share = -(-size // ranks.count())
            return own_share(
                windows.batches(cuts[chosen(rng)], share, self.marks, self.device, rng)
            )

        steps = int(cuts.lengths[chosen(np.random.default_rng(0))].sum()) // size
        rounds = min(max(steps * 3, 25), 2000)
        # Settling reads every item, so a larger catalogue does it less often.
        return Task(epoch, Recommender.settle, None, rounds, max(self.items // 256, 16))

    def decoder(self, model: Recommender) -> RecommendDecoder:
        return RecommendDecoder(
            model.encoder, model.node_vectors(), self.marks, model.trie, self.trending, self.options
        )

    def save(self, folder: Path) -> None:
        save_recommender(self.model, self.features, self.marks, self.trending, folder)
