"""Options of the adaptive silhouette tree."""

from typing import Literal

from pydantic import Field

from sidpath.options import Options


class TreeOptions(Options):
    length: int | None = Field(
        None,
        ge=2,
        le=16,
        description="Tokens in a SID, the final rank included. Unset: from the catalogue's size.",
    )
    base: int = Field(
        256, ge=2, le=65536, description="Most children of a node, and most items in a leaf."
    )
    leaf_size: int = Field(
        6,
        ge=0,
        description="Nodes branch at least enough to reach leaves of this mean size. "
        "0 leaves branching to silhouette and capacity alone.",
    )
    constraint: Literal["none", "v1", "v2"] = Field(
        "v2",
        description="The mass constraint: v1 repairs each split once, v2 alternates "
        "constrained assignment with mass-weighted centres.",
    )
    rho: float = Field(
        0.02, ge=0, le=0.5, description="Least share of its parent's mass that a child gets."
    )
    rounds: int = Field(3, ge=1, description="Rounds of v2 per split.")
    restarts: int = Field(3, ge=1, description="k-means starts for each number of children.")
    iterations: int = Field(20, ge=1, description="Most passes of one k-means.")
    patience: int = Field(
        5, ge=1, description="Stop adding children after this many without a better silhouette."
    )
    sample: int = Field(
        2000, ge=16, le=20000, description="Items on which a large node chooses its branching."
    )
    seed: int = Field(0, ge=0, description="Seed of the samples, the starts and the final ranks.")


class CodebookOptions(Options):
    codes: int | None = Field(
        None,
        ge=1,
        le=65536,
        description="Codes at each of the last three levels. "
        "Unset: the square root of the number of items, up to 500.",
    )
    seed: int = Field(0, ge=0, description="Seed of the first codes.")


class CurrentTreeOptions(Options):
    keep: bool = Field(
        False, description="Train on the current release's tree, so that no SID moves."
    )
