"""Starting from the current release's model."""

import logging
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
import torch
from torch import Tensor
from torch.nn import functional as F

from sidpath.data.interactions import learnt_until
from sidpath.data.vectors import rows_of
from sidpath.files import read_json
from sidpath.index.sid_index import SidIndex
from sidpath.index.trie import Trie
from sidpath.models.features import Features
from sidpath.models.marks import Marks
from sidpath.models.recommender import Recommender
from sidpath.models.saved_recommender import load_encoder, load_options, load_tower
from sidpath.training.options import TrainOptions

log = logging.getLogger(__name__)
SHAPE = ("generator", "size", "layers", "heads", "hidden", "max_history")
LEAST_NEW = 200  # validation events, and test events, that the release has not learnt


@dataclass(frozen=True)
class WarmStart:
    folder: Path  # holds the release's model and index
    training: str
    learnt_until: float
    features: Features
    marks: Marks

    @classmethod
    def find(
        cls, folder: Path, events: pl.LazyFrame, trie: Trie, options: TrainOptions
    ) -> "WarmStart | None":
        """None, with the reason logged, if training must start from nothing."""
        if not (
            options.warm_start
            and options.generator == "causal"
            and (folder / "release.json").exists()
        ):
            return None
        about, theirs = read_json(folder / "release.json"), load_options(folder / "model")
        held_out = events.select(learnt_until(about["newest"]))
        counts = held_out.select(**{n: (pl.col("split") == n).sum() for n in ("valid", "test")})
        if changed := [name for name in SHAPE if getattr(theirs, name) != getattr(options, name)]:
            reason = f"its {changed[0].replace('size', 'width')} differs"
        elif SidIndex.load(folder / "index").trie.length != trie.length:
            reason = "its SIDs have another length"
        elif min(counts.collect().row(0)) < LEAST_NEW:
            reason = "too few held-out events are newer than it"
        else:
            log.info("starting from model %s, and holding out only newer events", about["training"])
            marks = load_encoder(folder / "model", trie.length)[2]
            return cls(
                folder, about["training"], about["newest"], load_tower(folder / "model")[1], marks
            )
        log.info("not starting from model %s: %s", about["training"], reason)
        return None

    @torch.no_grad()
    def hand_over(self, model: Recommender, index: SidIndex) -> None:
        """Items keep their id vectors. A prefix takes the mean of those that its items had."""
        before = SidIndex.load(self.folder / "index")
        tower, _, outputs, learnt = load_tower(self.folder / "model")
        encoder = load_encoder(self.folder / "model", index.trie.length)[0]
        model.encoder.load_state_dict(encoder.state_dict())
        model.tower.project.load_state_dict(tower.project.state_dict())
        model.tower.word_table[: len(tower.word_table)] = tower.word_table

        old = torch.from_numpy(rows_of(index.ids, before.ids))
        known, old = (old >= 0).nonzero()[:, 0], old[old >= 0]
        model.tower.id_table.weight[known] = tower.id_table.weight[old] * learnt[old, None]
        was = torch.from_numpy(before.trie.entry_path[before.trie.item_entry[np.asarray(old)], :-1])
        pairs, counts = (model.trie.path[known, :-1] << 32 | was).unique(return_counts=True)
        now, then = pairs >> 32, pairs & 0xFFFFFFFF

        def carried(table: Tensor) -> Tensor:
            shares = counts / torch.bincount(now, counts)[now]
            sums = table.new_zeros(model.trie.prefixes, table.shape[1])
            return sums.index_add_(0, now, table[then] * shares[:, None].float())

        model.tower.node_table.weight.copy_(carried(tower.node_table.weight))
        outputs = F.pad(outputs, (0, 0, 0, len(tower.node_table.weight) - len(outputs)))
        model.node_outputs.weight.copy_(carried(outputs)[: len(model.beneath)])
