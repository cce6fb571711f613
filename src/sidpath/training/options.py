"""Options of the training loop."""

from typing import Self

from pydantic import Field

from sidpath.models.options import RecommenderOptions, SearcherOptions
from sidpath.options import PrecisionOptions


class LoopOptions(PrecisionOptions):
    epochs: int | None = Field(
        None,
        ge=1,
        description="Most passes over the data. Unset: 100, or down to 2 for a large log.",
    )
    patience: int = Field(
        3, ge=1, description="Stop after this many validations without a better score."
    )
    learning_rate: float = Field(3e-3, gt=0, description="AdamW's rate, after a short warm-up.")
    weight_decay: float = Field(0.1, ge=0, description="AdamW's decay, on matrices only.")
    average: float = Field(
        0.995, ge=0, lt=1, description="Decay per step of the averaged weights that are kept."
    )
    processes: int | None = Field(
        None, ge=1, description="Ranks on each node. Unset: 1, or a cluster pod's GPUs."
    )
    checkpoint_seconds: float = Field(
        60, ge=0, description="Time between checkpoints; longer if saving would take over 2% of it."
    )
    seed: int = Field(0, ge=0, description="Seed of the weights, the batches and dropout.")

    @property
    def most_epochs(self) -> int:
        return self.epochs or 100


class TrainOptions(RecommenderOptions, LoopOptions):
    batch_size: int | None = Field(
        None, ge=1, description="Events in a step. Unset: from the size of the log, up to 2,048."
    )
    warm_start: bool = Field(
        True, description="Unless the tree is fresh, carry on from the current release's model."
    )
    validation_sample: int = Field(
        10_000, ge=1, description="Validation events that early stopping looks at."
    )
    refit: float = Field(
        0.25,
        gt=0,
        description="The published model trains on, with the held-out events, for this share "
        "of the epochs that the evaluated one needed.",
    )

    def for_data(self, events: int, items: int) -> Self:
        """With the unset sizes filled in, and no more epochs than a large log needs."""
        sizes = {
            "width": self.width or 64 * 2 ** ((events >= 20_000) + (events >= 50_000_000)),
            "beam": self.beam or (128 if items < 200_000 else 256),
            "batch_size": self.batch_size or min(max(events // 64, 64), 2048),
            "epochs": self.epochs or min(max(6 * 10**7 // events, 2), 100),
        }
        return self.model_copy(update=sizes)


class SearchTrainOptions(SearcherOptions, LoopOptions):
    epochs: int = Field(8, ge=1, description="Most passes over the clicks while SIDs move.")
    weight_decay: float = Field(0.01, ge=0, description="AdamW's decay, on matrices only.")
    learning_rate: float = Field(1e-3, gt=0, description="AdamW's rate, after a short warm-up.")
    batch_size: int | None = Field(
        None, ge=1, description="Real queries in a step. Unset: from the data's size, up to 512."
    )
    epoch_steps: int | None = Field(
        None, ge=1, description="Steps in an epoch. Unset: from the data's size, up to 2,000."
    )
    synthetic: float = Field(
        1.0, ge=0, description="Queries made of an item's own words, for each real one."
    )
    negatives: float = Field(1.0, ge=0, description="Random items in a step, for each real query.")
    generation_start: float = Field(
        0.1875, ge=0, lt=1, description="Share of the epochs that pass before the decoder learns."
    )
    frozen: float = Field(
        0.25, gt=0, description="Further epochs with the SIDs frozen, as a share of `epochs`."
    )
    refit: float = Field(
        0.125,
        gt=0,
        description="The published model trains on, with the held-out clicks, for this share of "
        "`epochs`.",
    )
    reranker_share: float = Field(
        0.15, ge=0, lt=0.5, description="Training clicks set aside to fit the reranker on."
    )
    validation_sample: int = Field(
        2000, ge=1, description="Validation requests that early stopping looks at."
    )
