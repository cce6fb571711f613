"""Options for reading and splitting tables."""

from typing import Literal

from pydantic import Field

from sidpath.options import Options


class SnapshotOptions(Options):
    columns: dict[str, str] = Field(
        {},
        description="Your name for each of our columns, such as `{item_id: sku}`. "
        "An empty name ignores any optional column.",
    )
    day_first: bool | None = Field(
        None, description="Whether 01/02/2024 is 1 February. Unset: the column must show which."
    )
    levels: dict[str, float] = Field(
        {},
        description="The weight of each of your clicks' engagement levels, such as "
        "`{like: 2}`. A row of weight 0 is not a positive.",
    )
    split: Literal["last", "time"] = Field(
        "last",
        description="For recommendation: hold out each user's last two events, or the newest "
        "of the whole log. A `split` column overrides this.",
    )
    holdout: float = Field(
        0.05,
        gt=0,
        lt=0.5,
        description="Share for test, and again for validation, by time or query.",
    )
    seed: int = Field(0, ge=0, description="Seed of the order of events with equal timestamps.")
