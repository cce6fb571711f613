"""Options of the taxonomy, and of mapping labels onto it."""

from typing import Literal

from pydantic import Field

from sidpath.options import Options


class TaxonomyOptions(Options):
    source: Literal["auto", "categories", "tags", "titles"] = Field(
        "auto",
        description="Without a taxonomy file: take the items' categories, or induce it from "
        "tags or titles. auto takes categories if a tenth of the items have one, else tags if "
        "most have some, else titles.",
    )
    leaves: int | None = Field(
        None, ge=1, le=20_000, description="Clusters to induce. Unset: one per 50 items."
    )
    seed: int = Field(0, ge=0, description="Seed of the clustering.")


class MappingOptions(Options):
    label_weight: float = Field(
        0.3,
        ge=0,
        le=1,
        description="Say of the LLM's category beside the item's own text. "
        "0 maps by embeddings alone, 1 by the label alone.",
    )
    spread: bool = Field(
        True,
        description="Give each unlabelled item and query its nearest labelled neighbour's label. "
        "Otherwise the item tower picks its category.",
    )
    rounds: int = Field(
        2, ge=0, description="Times that each category moves toward the items mapped to it."
    )
    doubt: float = Field(0.3, ge=0, le=1, description="List lower confidences for review.")
