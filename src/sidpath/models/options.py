"""Options of the models."""

from typing import Literal, Self

import Stemmer
from pydantic import Field, field_validator, model_validator

from sidpath.options import Options


class RecommenderOptions(Options):
    generator: Literal["causal", "t5"] = Field(
        "causal", description="One position per item, or the paper's T5 with one per token."
    )
    width: int | None = Field(
        None, ge=8, description="Size of vectors and states. Unset: 64 to 256, by the log's size."
    )
    layers: int = Field(2, ge=1, description="Layers of the encoder, and of T5's decoder.")
    heads: int = Field(4, ge=1, description="Attention heads; must divide width, except in T5.")
    head_width: int = Field(64, ge=1, description="Size of each of T5's heads.")
    hidden: int | None = Field(
        None, ge=1, description="Size inside the feed-forward blocks. Unset: twice the width."
    )
    initial_scale: float = Field(1.0, gt=0, description="T5's initializer factor.")
    max_history: int = Field(50, ge=1, le=2048, description="Most recent items that are read.")
    dropout: float = Field(0.2, ge=0, lt=1, description="Dropout inside the encoder.")
    input_dropout: float = Field(0.3, ge=0, lt=1, description="Dropout on the encoder's inputs.")
    content_dropout: float = Field(
        0.2, ge=0, lt=1, description="Dropout on an item's content vector and words."
    )
    id_dropout: float = Field(
        0.5, ge=0, lt=1, description="How often an item trains without its own id vector."
    )
    temperature: float = Field(0.06, gt=0, description="Divides the cosine in item scores.")
    negatives: int = Field(2048, ge=1, description="Random items added to each batch's own.")
    path_loss: float = Field(0.3, gt=0, description="Weight of the path loss beside the item loss.")
    beam: int | None = Field(
        None, ge=1, description="Leaves kept when decoding. Unset: 128, or 256 from 200,000 items."
    )
    novelty: float = Field(
        0.75, description="Added to the score of an item that arrived after training."
    )
    decode_precision: Literal["auto", "float32", "bfloat16"] = Field(
        "auto", description="Precision of T5 when decoding."
    )

    @property
    def size(self) -> int:
        return self.width or 64

    @model_validator(mode="after")
    def _heads_divide_width(self) -> Self:
        if self.generator == "causal" and self.size % self.heads:
            raise ValueError(f"heads ({self.heads}) must divide width ({self.size})")
        return self


class SearcherOptions(Options):
    facet_width: int = Field(64, ge=4, multiple_of=4, description="Size of each of the six facets.")
    context_layers: int = Field(
        0, ge=0, description="Transformer layers over each tower's inputs and facets."
    )
    decoder_width: int = Field(64, ge=4, multiple_of=4, description="Size of the decoder's states.")
    decoder_layers: int = Field(1, ge=1, description="Layers of the decoder.")
    language: str = Field("english", description="The Snowball stemmer to use, or `none`.")
    item_vectors: bool = Field(True, description="Read the items' vector columns.")
    item_numbers: bool = Field(True, description="Read the items' numeric columns.")
    query_numbers: bool = Field(True, description="Read the clicks' numeric columns.")
    history: bool = Field(True, description="Read the user's earlier clicks.")
    category_loss: float = Field(0.05, ge=0, description="Weight of the category cross-entropy.")
    generation_loss: float = Field(0.1, ge=0, description="Weight of next-token prediction.")
    codebook_loss: float = Field(
        0.05, ge=0, description="Weight of the commitment loss. At 0 the codes do not move either."
    )
    contrast_loss: float = Field(1.0, ge=0, description="Weight of InfoNCE.")
    distill_loss: float = Field(0.02, ge=0, description="Weight of distilling the labels' vectors.")
    temperature: float = Field(0.05, gt=0, description="Divides the towers' similarity.")
    code_scale: float = Field(10, gt=0, description="Multiplies a facet's cosine with a code.")
    commitment: float = Field(0.25, ge=0, description="Pull of a facet toward its code.")
    code_decay: float = Field(0.99, ge=0, lt=1, description="Decay of the codes' moving average.")
    sinkhorn: float = Field(
        0.05, ge=0, description="Temperature of the balanced assignment. 0 takes the nearest code."
    )
    path_constraint: bool = Field(
        True, description="A category token must be a child of the one before it."
    )
    label_tokens: bool = Field(
        True, description="A labelled item's first three tokens are its label's, not the tower's."
    )
    node_scores: bool = Field(
        True,
        description="Score a token from the items beneath it as well as from its code, among "
        "the trie's children. Otherwise from its code alone, among the whole codebook.",
    )
    beam: int = Field(
        768,
        ge=1,
        description="Most SIDs kept when decoding. A call keeps 26 for each result, "
        "counting at least 10, and never fewer than k.",
    )
    order: Literal["reranked", "path"] = Field(
        "reranked",
        description="reranked steers the beam by words and reranks its items; path ranks by "
        "the SID's probability alone.",
    )
    steering: float = Field(8, ge=0, description="Weight of word overlap in choosing beams.")
    word_weight: float = Field(
        6, ge=0, description="Weight of word overlap in the reranker, before it is fitted."
    )
    decode_precision: Literal["auto", "float32", "bfloat16"] = Field(
        "float32", description="Precision of the decoder when searching."
    )

    @field_validator("language")
    @classmethod
    def _has_a_stemmer(cls, language: str) -> str:
        if language not in (choices := ["none", *Stemmer.algorithms()]):
            raise ValueError(f"choose one of {', '.join(choices)}")
        return language

    @model_validator(mode="after")
    def _learns_something(self) -> Self:
        if not (
            self.contrast_loss or self.distill_loss or self.category_loss or self.codebook_loss
        ):
            raise ValueError("some loss other than generation_loss must have a weight")
        return self
