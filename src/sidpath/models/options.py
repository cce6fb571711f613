"""Options of the models."""

from typing import Self

from pydantic import Field, model_validator

from sidpath.options import Options


class RecommenderOptions(Options):
    width: int = Field(128, ge=8, description="Size of item vectors and of the encoder's states.")
    layers: int = Field(2, ge=1, description="Layers of the encoder.")
    heads: int = Field(4, ge=1, description="Attention heads; must divide width.")
    max_history: int = Field(50, ge=1, le=2048, description="Most recent items that are read.")
    dropout: float = Field(0.3, ge=0, lt=1, description="Dropout inside the encoder.")
    input_dropout: float = Field(0.5, ge=0, lt=1, description="Dropout on the encoder's inputs.")
    content_dropout: float = Field(
        0.2, ge=0, lt=1, description="Dropout on an item's content vector and words."
    )
    id_dropout: float = Field(
        0.5, ge=0, lt=1, description="How often an item trains without its own id vector."
    )
    temperature: float = Field(0.07, gt=0, description="Divides the cosine in item scores.")
    negatives: int = Field(2048, ge=1, description="Random items added to each batch's own.")
    path_loss: float = Field(0.3, gt=0, description="Weight of the path loss beside the item loss.")
    beam: int = Field(128, ge=1, description="Prefixes kept at each level when decoding.")
    path_weight: float = Field(
        0.15, ge=0, le=1, description="Share of the path's log probability in an item's score."
    )

    @model_validator(mode="after")
    def _heads_divide_width(self) -> Self:
        if self.width % self.heads:
            raise ValueError(f"heads ({self.heads}) must divide width ({self.width})")
        return self
