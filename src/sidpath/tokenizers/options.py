"""Options of the adaptive silhouette tree."""

from typing import Literal, Self

from pydantic import Field

from sidpath.options import DeviceOptions, Options

Method = Literal[
    "ast", "rq-kmeans", "balanced-rq-kmeans", "rq-vae", "vq-vae", "balanced-tree", "random"
]
LARGE = 200_000  # items from which the effort per node is less


class TreeOptions(DeviceOptions):
    method: Method = Field("ast", description="The adaptive silhouette tree, or a baseline.")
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
    branching: int | None = Field(
        None,
        ge=1,
        description="Children of every node, or a baseline's codes per level. Unset: by "
        "silhouette, or up to 256 codes.",
    )
    constraint: Literal["none", "v1", "v2"] = Field(
        "v2",
        description="The mass constraint: v1 repairs each split once, v2 alternates "
        "constrained assignment with mass-weighted centres.",
    )
    rho: float = Field(
        0.02, ge=0, le=0.5, description="Least share of its parent's mass that a child gets."
    )
    solver: Literal["greedy", "fast", "paper"] | None = Field(
        None,
        description="greedy takes the first split that keeps the rules, fast improves on it, and "
        "paper also solves the exact MILP. Unset: fast, or greedy from 200,000 items.",
    )
    solver_seconds: float = Field(100, gt=0, description="Deadline of one MILP.")
    rounds: int | None = Field(
        None, ge=1, description="Rounds of v2 per split. Unset: 3; or 2, and 1 if masses are equal."
    )
    restarts: int | None = Field(
        None, ge=1, description="k-means starts for each number of children. Unset: 3, or 1."
    )
    patience: int | None = Field(
        None, ge=1, description="Larger numbers of children to try after the best. Unset: 5, or 2."
    )
    sample: int | None = Field(
        None,
        ge=16,
        le=20000,
        description="Items on which a node chooses its branching. Unset: 2,000, or 256.",
    )
    iterations: int = Field(20, ge=1, description="Most passes of one k-means.")
    behaviour: float = Field(
        0, ge=0, description="Weight of co-occurrence in the training events, beside content."
    )
    most_moved: float = Field(
        0.025, ge=0, le=1, description="Share of items that a stable rebuild may move for a gain."
    )
    seed: int = Field(0, ge=0, description="Seed of the samples, the starts and the final ranks.")

    @property
    def least_share(self) -> float:
        """rho, where it applies."""
        return self.rho if self.constraint != "none" and self.method == "ast" else 0.0

    def for_catalogue(self, items: int, weighted: bool) -> Self:
        """With the unset measures of effort filled in."""
        efforts = {
            "solver": ("fast", "greedy"),
            "rounds": (3, 1 + weighted),
            "restarts": (3, 1),
            "patience": (5, 2),
            "sample": (2000, 256),
        }
        filled = {
            name: getattr(self, name) or pair[items >= LARGE] for name, pair in efforts.items()
        }
        return self.model_copy(update=filled)


class CodebookOptions(Options):
    codes: int | None = Field(
        None,
        ge=1,
        le=65536,
        description="Codes at each of the last three levels. "
        "Unset: the square root of the number of items, up to 500.",
    )
    seed: int = Field(0, ge=0, description="Seed of the first codes.")
