"""Options of the training loop."""

from pydantic import Field

from sidpath.models.options import RecommenderOptions
from sidpath.options import PrecisionOptions


class LoopOptions(PrecisionOptions):
    epochs: int = Field(100, ge=1, description="Most passes over the training data.")
    patience: int = Field(
        3, ge=1, description="Stop after this many validations without a better score."
    )
    learning_rate: float = Field(2e-3, gt=0, description="AdamW's rate, after a short warm-up.")
    weight_decay: float = Field(0.1, ge=0, description="AdamW's decay, on matrices only.")
    average: float = Field(
        0.995, ge=0, lt=1, description="Decay per step of the averaged weights that are kept."
    )
    checkpoint_seconds: float = Field(60, ge=0, description="Time between checkpoints.")
    seed: int = Field(0, ge=0, description="Seed of the weights, the batches and dropout.")


class TrainOptions(RecommenderOptions, LoopOptions):
    batch_size: int | None = Field(
        None, ge=1, description="Events in a step. Unset: from the size of the log, up to 2,048."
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
